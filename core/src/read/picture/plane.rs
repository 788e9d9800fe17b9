//! A value for each pixel, and the ways of measuring and walking them.

use std::ops::Range;

use crate::maze::Point;

#[derive(Clone)]
pub(super) struct Plane<T> {
    pub width: usize,
    pub height: usize,
    /// The values, row by row.
    pub values: Vec<T>,
}

/// The columns and the rows of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PixelRect {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

impl PixelRect {
    pub fn of(Point { x, y }: Point) -> Self {
        Self { xs: x..x + 1, ys: y..y + 1 }
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { xs: both(&self.xs, &other.xs), ys: both(&self.ys, &other.ys) }
    }

    /// Whether they overlap, or would if one grew by `reach`.
    pub fn is_near(&self, other: &Self, reach: usize) -> bool {
        let meet = |a: &Range<usize>, b: &Range<usize>| a.start < b.end + reach && b.start < a.end + reach;
        meet(&self.xs, &other.xs) && meet(&self.ys, &other.ys)
    }

    pub fn longer_side(&self) -> usize {
        self.xs.len().max(self.ys.len())
    }

    pub fn shorter_side(&self) -> usize {
        self.xs.len().min(self.ys.len())
    }

    pub fn pixels(&self) -> usize {
        self.xs.len() * self.ys.len()
    }

    pub fn middle(&self) -> Point {
        Point { x: self.xs.start + self.xs.len() / 2, y: self.ys.start + self.ys.len() / 2 }
    }
}

/// A connected set of pixels.
#[derive(Clone)]
pub(super) struct Patch {
    pub area: PixelRect,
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

    pub fn at(&self, x: usize, y: usize) -> T {
        self.values[y * self.width + x]
    }

    pub fn point(&self, index: usize) -> Point {
        Point { x: index % self.width, y: index / self.width }
    }

    pub fn rows(&self, area: &PixelRect) -> impl Iterator<Item = &[T]> {
        area.ys.clone().map(move |y| &self.values[y * self.width..][area.xs.clone()])
    }

    /// The share of `area` for which `holds` is true.
    pub fn share(&self, area: &PixelRect, holds: impl Fn(T) -> bool) -> f64 {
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
    /// Clears the patch of set pixels at `first`, and returns it. It spreads only to the indexes that
    /// `belongs` accepts, and across corners only if `diagonal`.
    pub fn take_patch(&mut self, first: usize, diagonal: bool, belongs: impl Fn(usize) -> bool) -> Patch {
        let width = self.width;
        let extra = usize::from(diagonal);
        let mut patch = Patch { area: PixelRect::of(self.point(first)), pixels: 0, first };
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
            patch.pixels += right - left;
            patch.area = patch.area.union(&PixelRect { xs: left..right, ys: y..y + 1 });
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

    /// How far each pixel is from a set one, with these costs for a straight and a diagonal step.
    pub fn distances(&self, straight: u16, diagonal: u16) -> Plane<u16> {
        let mut far = self.map(|is_set| if is_set { 0 } else { u16::MAX });
        let width = self.width;
        // A sweep carries distances down and to the right. The picture is turned round after each of the two,
        // so the second carries them the other way.
        for _ in 0..2 {
            for y in 0..self.height {
                for x in 0..width {
                    let left = x.wrapping_sub(1);
                    let up = y.wrapping_sub(1);
                    let mut least = far.at(x, y);
                    for (x, y, cost) in
                        [(left, y, straight), (x, up, straight), (left, up, diagonal), (x + 1, up, diagonal)]
                    {
                        if x < width && y < self.height {
                            least = least.min(far.at(x, y).saturating_add(cost));
                        }
                    }
                    far.values[y * width + x] = least;
                }
            }
            far.values.reverse();
        }
        far
    }

    /// How wide the stripes of `value` are in `area`. Runs along a stripe are longer than those across
    /// it, so the answer is the length that a third of all runs fall short of.
    pub fn stripe_width(&self, area: &PixelRect, value: bool) -> usize {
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
        runs.sort_unstable();
        runs.get(runs.len() / 3).copied().unwrap_or(0)
    }
}

/// A sample of up to a few hundred numbers, spread evenly over `range`. The step is odd, so that it meets
/// both kinds of row in a lattice.
pub(super) fn sample_of(range: &Range<usize>) -> impl Iterator<Item = usize> + use<> {
    range.clone().step_by((range.len() / 128) | 1)
}
