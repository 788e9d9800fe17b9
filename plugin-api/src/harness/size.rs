//! The size of a grid, and where each of its cells lies in the shared buffer.

use std::ops::Range;

use super::Malformed;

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

    /// As [`buffer_len`](Self::buffer_len), for a size that may be any two numbers. If this succeeds,
    /// every index of the buffer, and the difference of any two, fits an `i32`.
    ///
    /// # Errors
    ///
    /// If the buffer is too long for that.
    pub fn checked_buffer_len(self) -> Result<usize, Malformed> {
        let rows = self.height.saturating_add(2);
        let stride = self.width.saturating_add(1);
        let len = rows.saturating_mul(stride).saturating_add(1);
        if i32::try_from(len).is_ok() { Ok(len) } else { Err(Malformed::TooLarge) }
    }

    /// Where the cell in column `x` of row `y` lies.
    #[inline]
    pub const fn index(self, x: usize, y: usize) -> usize {
        (y + 1) * self.stride() + x + 1
    }

    /// The column and the row of the cell at `index`. The border counts as the cell nearest to it.
    #[inline]
    pub fn position(self, index: usize) -> (usize, usize) {
        let x = (index % self.stride()).max(1) - 1;
        let y = (index / self.stride()).clamp(1, self.height) - 1;
        (x, y)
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
