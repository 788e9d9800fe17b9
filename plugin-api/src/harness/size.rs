//! The size of a grid, and where each of its cells lies in the shared buffer.

use std::ops::Range;

/// The size of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

/// The arithmetic of [the buffer](crate::layout).
#[doc(hidden)]
impl Size {
    /// The bytes from one row to the next.
    #[inline]
    pub const fn stride(self) -> usize {
        self.width + 1
    }

    /// The bytes in the whole buffer.
    #[inline]
    pub const fn buffer_len(self) -> usize {
        (self.height + 2) * self.stride() + 1
    }

    /// Where the cell in column `x` of row `y` lies.
    #[inline]
    pub const fn index(self, x: usize, y: usize) -> usize {
        (y + 1) * self.stride() + x + 1
    }

    /// The column and the row of the cell at `index`. The border counts as the cell nearest to it.
    #[inline]
    pub fn position(self, index: usize) -> (usize, usize) {
        ((index % self.stride()).max(1) - 1, (index / self.stride()).clamp(1, self.height) - 1)
    }

    /// Where the cells of row `y` lie.
    #[inline]
    pub const fn row(self, y: usize) -> Range<usize> {
        self.index(0, y)..self.index(self.width, y)
    }

    /// From a cell to its neighbour, clockwise from north.
    #[inline]
    pub const fn offsets(self) -> [isize; 4] {
        let stride = self.stride().cast_signed();
        [-stride, 1, stride, -1]
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
