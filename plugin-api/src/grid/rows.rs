//! The grid as rows and columns, for algorithms that need square cells.

use super::{Cell, Grid};
use crate::layout::SOLID;

impl<'a> Grid<'a> {
    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.stride - 1
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The open cell in column `x` of row `y`, counted from the top left, if there is one.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Option<Cell> {
        if x >= self.width() || y >= self.height {
            return None;
        }
        let cell = Cell(((y + 1) * self.stride + x + 1) as u32);
        (self.byte(cell).get() & SOLID == 0).then_some(cell)
    }

    /// The column and the row of `cell`.
    #[inline]
    pub fn position(&self, cell: Cell) -> (usize, usize) {
        (cell.index() % self.stride - 1, cell.index() / self.stride - 1)
    }

    /// The open cells of row `y`, from west to east. The grid can be carved meanwhile.
    #[inline]
    pub fn row(&self, y: usize) -> impl Iterator<Item = Cell> + use<'a> {
        let start = (y.min(self.height) + 1) * self.stride;
        self.open_cells(start + 1..start + self.stride)
    }
}
