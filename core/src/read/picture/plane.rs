//! A value for each pixel, and the ways of measuring and walking them.

use std::ops::Range;

use super::rect::Rect;
use crate::maze::Point;

/// A cell is drawn as four tiles: its floor, two walls and a post.
pub(super) const TILES_PER_CELL: usize = 4;
/// What a step to the next pixel counts in [`Plane::distances`]. With the next, it stands for 1 and √2.
pub(super) const STEP: u16 = 3;
const DIAGONAL_STEP: u16 = 4;

#[derive(Clone)]
pub(super) struct Plane<T> {
    pub width: usize,
    pub height: usize,
    /// The values, row by row.
    pub values: Vec<T>,
}

/// A connected set of pixels.
#[derive(Clone)]
pub(super) struct Patch {
    pub area: Rect,
    pub pixels: usize,
    /// The index of its first pixel.
    pub first: usize,
}

impl Patch {
    /// The share of its rectangle that it covers.
    pub fn fill(&self) -> f64 {
        self.pixels as f64 / self.area.pixels() as f64
    }
}

impl<T: Copy> Plane<T> {
    pub fn filled(width: usize, height: usize, value: T) -> Self {
        Self { width, height, values: vec![value; width * height] }
    }

    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Plane<U> {
        let values = self.values.iter().copied().map(change).collect();
        Plane { width: self.width, height: self.height, values }
    }

    /// A plane of the same size, from the values of this one and of `other`.
    pub fn zip_with<U: Copy, V>(&self, other: &Plane<U>, join: impl Fn(T, U) -> V) -> Plane<V> {
        let values = self.values.iter().zip(&other.values).map(|(&one, &other)| join(one, other)).collect();
        Plane { width: self.width, height: self.height, values }
    }

    pub fn at(&self, x: usize, y: usize) -> T {
        self.values[y * self.width + x]
    }

    pub fn set(&mut self, Point { x, y }: Point, value: T) {
        self.values[y * self.width + x] = value;
    }

    pub fn whole(&self) -> Rect {
        Rect { xs: 0..self.width, ys: 0..self.height }
    }

    pub fn index(&self, Point { x, y }: Point) -> usize {
        y * self.width + x
    }

    /// Overwrites `area` with `rows`.
    pub fn paste<'a>(&mut self, area: &Rect, rows: impl Iterator<Item = &'a [T]>)
    where
        T: 'a,
    {
        for (y, row) in area.ys.clone().zip(rows) {
            self.values[y * self.width..][area.xs.clone()].copy_from_slice(row);
        }
    }

    pub fn point(&self, index: usize) -> Point {
        Point { x: index % self.width, y: index / self.width }
    }

    pub fn rows(&self, area: &Rect) -> impl Iterator<Item = &[T]> {
        area.ys.clone().map(move |y| &self.values[y * self.width..][area.xs.clone()])
    }

    /// The share of `area` for which `holds` is true.
    pub fn share(&self, area: &Rect, holds: impl Fn(T) -> bool) -> f64 {
        let count = |row: &[T]| row.iter().filter(|&&value| holds(value)).count();
        self.rows(area).map(count).sum::<usize>() as f64 / area.pixels().max(1) as f64
    }

    /// The indexes that share a side with `index`.
    pub fn beside(&self, index: usize) -> impl Iterator<Item = usize> + use<T> {
        let Point { x, y } = self.point(index);
        let width = self.width;
        let sides = [(x > 0, index.wrapping_sub(1)), (x + 1 < width, index + 1)];
        let ends = [(y > 0, index.wrapping_sub(width)), (y + 1 < self.height, index + width)];
        sides.into_iter().chain(ends).filter_map(|(exists, index)| exists.then_some(index))
    }
}

impl Plane<bool> {
    /// How many pixels are set.
    pub fn count(&self) -> usize {
        self.values.iter().filter(|&&is_set| is_set).count()
    }

    /// Clears the patch of set pixels at `first`, and returns it. It spreads only to the indexes that
    /// `belongs` accepts, and across corners only if `diagonal`.
    pub fn take_patch(&mut self, first: usize, diagonal: bool, belongs: impl Fn(usize) -> bool) -> Patch {
        self.take_patch_by_rows(first, diagonal, belongs, drop)
    }

    /// As [`take_patch`](Self::take_patch), and tells `taken` the indexes of each run of pixels in it.
    pub fn take_patch_by_rows(
        &mut self,
        first: usize,
        diagonal: bool,
        belongs: impl Fn(usize) -> bool,
        mut taken: impl FnMut(Range<usize>),
    ) -> Patch {
        let width = self.width;
        let extra = usize::from(diagonal);
        let mut patch = Patch { area: Rect::of(self.point(first)), pixels: 0, first };
        let mut waiting = vec![self.point(first)];
        while let Some(Point { x, y }) = waiting.pop() {
            let has = |x: usize, y: usize| self.values[y * width + x] && belongs(y * width + x);
            if !has(x, y) {
                continue;
            }
            let left = (0..x).rfind(|&x| !has(x, y)).map_or(0, |x| x + 1);
            let right = (x..width).find(|&x| !has(x, y)).unwrap_or(width);
            for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < self.height) {
                let mut was_in = false;
                for x in left.saturating_sub(extra)..(right + extra).min(width) {
                    let is_in = has(x, y);
                    if is_in && !was_in {
                        waiting.push(Point { x, y });
                    }
                    was_in = is_in;
                }
            }
            self.values[y * width..][left..right].fill(false);
            taken(y * width + left..y * width + right);
            patch.pixels += right - left;
            patch.area = patch.area.union(&Rect { xs: left..right, ys: y..y + 1 });
        }
        patch
    }

    /// Each patch of set pixels, in reading order.
    pub fn patches(mut self, diagonal: bool) -> impl Iterator<Item = Patch> {
        let mut done = 0;
        std::iter::from_fn(move || {
            done += self.values[done..].iter().position(|&is_set| is_set)?;
            Some(self.take_patch(done, diagonal, |_| true))
        })
    }

    /// Sets what lies within `steps` of a set pixel, by way of pixels that are `open`.
    pub fn spread(&mut self, steps: usize, open: &Self) {
        let is_rim = |&at: &usize| self.values[at] && self.beside(at).any(|next| !self.values[next]);
        let mut ring: Vec<_> = (0..self.values.len()).filter(is_rim).collect();
        for _ in 0..steps {
            for at in std::mem::take(&mut ring) {
                for next in self.beside(at) {
                    if open.values[next] && !std::mem::replace(&mut self.values[next], true) {
                        ring.push(next);
                    }
                }
            }
        }
    }

    /// How far each pixel is from a set one as the crow flies, in [`STEP`]s of a pixel.
    pub fn distances(&self) -> Plane<u16> {
        self.distances_by(STEP, DIAGONAL_STEP)
    }

    /// How far each pixel is from a set one, where a diagonal step counts as one pixel too.
    pub fn square_distances(&self) -> Plane<u16> {
        self.distances_by(1, 1)
    }

    fn distances_by(&self, straight: u16, diagonal: u16) -> Plane<u16> {
        let mut far = self.map(|is_set| if is_set { 0 } else { u16::MAX });
        let width = self.width;
        // A sweep carries distances down and to the right. The picture is turned round after each of the two,
        // so the second carries them the other way.
        for _ in 0..2 {
            let mut above = vec![u16::MAX; width + 2];
            for row in far.values.chunks_mut(width) {
                let mut left = u16::MAX;
                for (own, &[up_left, up, up_right]) in row.iter_mut().zip(above.array_windows()) {
                    let by_side = up.min(left).saturating_add(straight);
                    let by_corner = up_left.min(up_right).saturating_add(diagonal);
                    left = by_side.min(by_corner).min(*own);
                    *own = left;
                }
                above[1..=width].copy_from_slice(row);
            }
            far.values.reverse();
        }
        far
    }

    /// How wide the stripes of `value` are in `area`.
    pub fn stripe_width(&self, area: &Rect, value: bool) -> usize {
        /// Runs along a stripe are longer than those across it, and at least this share of all runs are across.
        const RUNS_ACROSS: f64 = 1.0 / 3.0;

        let mut runs = Vec::new();
        let mut measure = |line: Vec<bool>| {
            let mut inner = line.chunk_by(PartialEq::eq);
            inner.next();
            inner.next_back();
            runs.extend(inner.filter(|run| run[0] == value).map(<[_]>::len));
        };
        for y in sample_of(&area.ys) {
            measure(area.xs.clone().map(|x| self.at(x, y)).collect());
        }
        for x in sample_of(&area.xs) {
            measure(area.ys.clone().map(|y| self.at(x, y)).collect());
        }
        quantile(&mut runs, RUNS_ACROSS).unwrap_or(0)
    }
}

/// A sample of up to a few hundred numbers, spread evenly over `range`. The step is odd, so that it meets
/// both kinds of row in a lattice.
pub(super) fn sample_of(range: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    const LEAST_SAMPLES: usize = 128;

    range.clone().step_by((range.len() / LEAST_SAMPLES) | 1)
}

/// The value that `share` of `values` fall short of. It reorders them.
pub(super) fn quantile<T: Ord + Copy>(values: &mut [T], share: f64) -> Option<T> {
    let last = values.len().checked_sub(1)?;
    let at = ((values.len() as f64 * share) as usize).min(last);
    Some(*values.select_nth_unstable(at).1)
}

pub(super) fn median<T: Ord + Copy>(values: &mut [T]) -> Option<T> {
    quantile(values, 0.5)
}

#[cfg(test)]
impl<T> Plane<T> {
    /// A plane with a value for each character of `rows`.
    pub fn sketch(rows: &[&str], value_of: impl Fn(char) -> T) -> Self {
        let values = rows.iter().flat_map(|row| row.chars()).map(value_of).collect();
        Self { width: rows[0].len(), height: rows.len(), values }
    }
}
