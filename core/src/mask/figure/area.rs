//! Some of the dots of a picture, and the ways to grow, shrink and combine them.

use std::ops::{BitAnd, BitOr, Not, Range};

use mazehost_plugin_api::harness::Board;

use crate::mask::regions::Regions;
use crate::mask::stencil::Stencil;
use crate::maze::{Point, Size};

#[derive(Clone)]
pub(super) struct Area {
    pub size: Size,
    /// Whether each dot belongs to it, row by row.
    pub dots: Vec<bool>,
}

/// The dots of an area that hang together, as runs along rows.
pub(super) struct Patch(Vec<Range<usize>>);

impl Patch {
    pub fn count(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }

    pub fn meets(&self, area: &Area) -> bool {
        self.0.iter().any(|run| area.dots[run.clone()].contains(&true))
    }
}

impl Area {
    pub fn from_fn(size: Size, has: impl Fn(usize) -> bool) -> Self {
        Self { size, dots: (0..size.width * size.height).map(has).collect() }
    }

    /// The outermost dots of a picture.
    pub fn border(size: Size) -> Self {
        let is_at_an_end = |place: usize, len: usize| place == 0 || place == len - 1;
        Self::from_fn(size, |at| {
            is_at_an_end(at % size.width, size.width) || is_at_an_end(at / size.width, size.height)
        })
    }

    pub fn count(&self) -> usize {
        self.dots.iter().filter(|&&dot| dot).count()
    }

    /// Whether it has at least `percent` as many dots as `whole`, and has any.
    pub fn reaches(&self, percent: usize, whole: &Self) -> bool {
        100 * self.count() >= (percent * whole.count()).max(1)
    }

    /// The width and the height of the box round it.
    fn extent(&self) -> Size {
        let mut columns = vec![false; self.size.width];
        let mut rows = Vec::new();
        for row in self.dots.chunks(self.size.width) {
            for (column, &dot) in columns.iter_mut().zip(row) {
                *column |= dot;
            }
            rows.push(row.contains(&true));
        }
        let spread = |used: &[bool]| {
            let ends = used.iter().position(|&is| is).zip(used.iter().rposition(|&is| is));
            ends.map_or(0, |(first, last)| last - first + 1)
        };
        Size { width: spread(&columns), height: spread(&rows) }
    }

    /// Whether it covers at least `percent` of the box round it.
    pub fn fills_its_box(&self, percent: usize) -> bool {
        let Size { width, height } = self.extent();
        100 * self.count() >= percent * width * height
    }

    /// The longer side of the box round it.
    pub fn length(&self) -> usize {
        let Size { width, height } = self.extent();
        width.max(height)
    }

    /// With every dot that is at most `reach` columns and rows away from it.
    pub fn grown(&self, reach: usize) -> Self {
        Self { size: self.size, dots: extremes(&self.dots, self.size, reach, bool::max) }
    }

    pub fn shrunk(&self, reach: usize) -> Self {
        Self { size: self.size, dots: extremes(&self.dots, self.size, reach, bool::min) }
    }

    /// Without its parts that are no more than twice `reach` wide.
    pub fn thick_parts(&self, reach: usize) -> Self {
        self.shrunk(reach).grown(reach)
    }

    /// Its dots that lie beside others.
    pub fn rim(&self) -> Self {
        self.without(&self.shrunk(1))
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, |own, other| own && !other)
    }

    pub fn patches(&self) -> Vec<Patch> {
        let Size { width, .. } = self.size;
        let board = Board::from_fn(self.size, |x, y| self.dots[y * width + x]);
        let mut patches: Vec<_> = board.runs().map(|_| Patch(Vec::new())).collect();
        for (run, label) in Regions::of(&board).runs() {
            let cell = Point::at(self.size, run.start);
            let start = cell.y * width + cell.x;
            patches[label].0.push(start..start + run.len());
        }
        patches.retain(|patch| !patch.0.is_empty());
        patches
    }

    /// Those of its patches that `is_kept` takes.
    pub fn keeping(&self, is_kept: impl Fn(&Patch) -> bool) -> Self {
        self.only(self.patches().into_iter().filter(is_kept))
    }

    fn only(&self, patches: impl IntoIterator<Item = Patch>) -> Self {
        let mut dots = vec![false; self.dots.len()];
        for run in patches.into_iter().flat_map(|patch| patch.0) {
            dots[run].fill(true);
        }
        Self { size: self.size, dots }
    }

    /// Its patch with the most dots.
    pub fn largest_patch(&self) -> Self {
        self.only(self.patches().into_iter().max_by_key(Patch::count))
    }

    /// The dots that it cuts off from the border of the picture.
    pub fn enclosed(&self) -> Self {
        let border = Self::border(self.size);
        (!self).keeping(|patch| !patch.meets(&border))
    }

    fn combined(&self, other: &Self, combine: impl Fn(bool, bool) -> bool) -> Self {
        let dots = self.dots.iter().zip(&other.dots).map(|(&own, &other)| combine(own, other));
        Self { size: self.size, dots: dots.collect() }
    }
}

impl BitAnd for &Area {
    type Output = Area;

    fn bitand(self, other: Self) -> Area {
        self.combined(other, bool::bitand)
    }
}

impl BitOr for &Area {
    type Output = Area;

    fn bitor(self, other: Self) -> Area {
        self.combined(other, bool::bitor)
    }
}

impl Not for &Area {
    type Output = Area;

    fn not(self) -> Area {
        Area { size: self.size, dots: self.dots.iter().map(|dot| !dot).collect() }
    }
}

impl From<Area> for Stencil {
    fn from(Area { size, dots }: Area) -> Self {
        Self { width: size.width, height: size.height, solid: dots, has_slopes: false }
    }
}

/// For each dot, the value that `pick` prefers among those at most `reach` columns and rows away.
pub(super) fn extremes<T: Copy>(values: &[T], size: Size, reach: usize, pick: impl Fn(T, T) -> T) -> Vec<T> {
    // Each value takes in the two that lie `step` before and after it.
    let take_in = |values: &mut [T], before: &[T], step: usize| {
        let step = step.min(values.len());
        for (value, &later) in values.iter_mut().zip(&before[step..]) {
            *value = pick(*value, later);
        }
        for (value, &earlier) in values[step..].iter_mut().zip(before) {
            *value = pick(*value, earlier);
        }
    };
    let mut values = values.to_vec();
    let mut reached = 0;
    // Those two have taken in their own neighbours by then, so each round doubles the reach.
    while reached < reach {
        let step = (reached + 1).min(reach - reached);
        let before = values.clone();
        for (row, row_before) in values.chunks_mut(size.width).zip(before.chunks(size.width)) {
            take_in(row, row_before, step);
        }
        let before = values.clone();
        take_in(&mut values, &before, step * size.width);
        reached += step;
    }
    values
}
