//! The range of a grid's addresses.

use crate::maze::{Point, Size};

/// The columns and the rows that hold every address of a grid, and how many floors share them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    /// The columns of all floors together, as they lie side by side.
    pub size: Size,
    pub floors: usize,
}

impl Bounds {
    /// The bounds of a grid with one floor.
    pub fn flat(width: usize, height: usize) -> Self {
        Self { size: Size { width, height }, floors: 1 }
    }

    pub fn floor_size(self) -> Size {
        Size { width: self.size.width / self.floors.max(1), height: self.size.height }
    }

    #[inline]
    pub fn floor_of(self, cell: Point) -> usize {
        if self.floors > 1 { cell.x / self.floor_size().width } else { 0 }
    }
}
