//! A rectangle of pixels or of tiles.

use std::ops::Range;

use crate::maze::Point;

/// The columns and the rows of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub xs: Range<usize>,
    pub ys: Range<usize>,
}

impl Rect {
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

    pub fn contains(&self, Point { x, y }: Point) -> bool {
        self.xs.contains(&x) && self.ys.contains(&y)
    }

    /// The rectangle that lies `by` pixels inside this one, or its middle if it is too small for that.
    pub fn shrunk(&self, by: usize) -> Self {
        let inner = |range: &Range<usize>| {
            let by = by.min(range.len().saturating_sub(1) / 2);
            range.start + by..range.end - by
        };
        Self { xs: inner(&self.xs), ys: inner(&self.ys) }
    }

    /// The rectangle that reaches `by` pixels beyond this one, but not beyond `bounds`.
    pub fn grown(&self, by: usize, bounds: &Self) -> Self {
        let outer = |range: &Range<usize>, bounds: &Range<usize>| {
            range.start.saturating_sub(by).max(bounds.start)..(range.end + by).min(bounds.end)
        };
        Self { xs: outer(&self.xs, &bounds.xs), ys: outer(&self.ys, &bounds.ys) }
    }

    /// Each of its pixels, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let xs = self.xs.clone();
        self.ys.clone().flat_map(move |y| xs.clone().map(move |x| Point { x, y }))
    }

    /// Its top and its bottom row, and its left and its right column.
    pub fn sides(&self) -> [Self; 4] {
        let row = |y: usize| Self { xs: self.xs.clone(), ys: y..y + 1 };
        let column = |x: usize| Self { xs: x..x + 1, ys: self.ys.clone() };
        [row(self.ys.start), row(self.ys.end - 1), column(self.xs.start), column(self.xs.end - 1)]
    }

    /// Its outermost pixels, clockwise from the top left.
    pub fn rim(&self) -> impl Iterator<Item = Point> + use<> {
        let left = self.xs.start;
        let top = self.ys.start;
        let right = self.xs.end - 1;
        let bottom = self.ys.end - 1;
        let north = (left..right).map(move |x| (x, top));
        let east = (top..bottom).map(move |y| (right, y));
        let south = (left + 1..=right).rev().map(move |x| (x, bottom));
        let west = (top + 1..=bottom).rev().map(move |y| (left, y));
        north.chain(east).chain(south).chain(west).map(Point::from)
    }
}
