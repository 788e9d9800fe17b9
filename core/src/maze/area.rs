//! A rectangle of cells.

use std::fmt;
use std::ops::Range;

use crate::maze::{Point, Size, points};

/// A rectangle of cells in a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Area {
    /// Its top left cell.
    pub corner: Point,
    /// Its columns and rows.
    pub size: Size,
}

impl Area {
    /// How many cells it has, which may be more than memory has addresses.
    pub fn cell_count(self) -> u64 {
        (self.size.width as u64).saturating_mul(self.size.height as u64)
    }

    pub(crate) fn of_cell(cell: Point) -> Self {
        Self { corner: cell, size: Size { width: 1, height: 1 } }
    }

    pub(crate) fn columns(self) -> Range<usize> {
        self.corner.x..self.corner.x.saturating_add(self.size.width)
    }

    pub(crate) fn rows(self) -> Range<usize> {
        self.corner.y..self.corner.y.saturating_add(self.size.height)
    }

    /// Its cells, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        points(self.size).map(move |local| self.global(local))
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let overlap = |a: Range<usize>, b: Range<usize>| a.start < b.end && b.start < a.end;
        overlap(self.columns(), other.columns()) && overlap(self.rows(), other.rows())
    }

    /// `cell` as it is counted from the corner, if it lies in this area.
    pub(crate) fn local(self, cell: Point) -> Option<Point> {
        let local = Point { x: cell.x.checked_sub(self.corner.x)?, y: cell.y.checked_sub(self.corner.y)? };
        local.is_in(self.size).then_some(local)
    }

    /// The cell of the maze that is at `local` when counted from the corner.
    pub(crate) fn global(self, local: Point) -> Point {
        Point { x: self.corner.x + local.x, y: self.corner.y + local.y }
    }
}

impl From<Size> for Area {
    /// The whole of a maze of this size.
    fn from(size: Size) -> Self {
        Self { corner: Point::default(), size }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.corner, self.size)
    }
}
