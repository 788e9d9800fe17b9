//! Passes over many cells, in scan order.

use std::ops::Range;

use super::{Cell, Grid};
use crate::layout::{SOLID, VISITED};

impl<'a> Grid<'a> {
    /// Every open cell, in scan order. The grid can be carved meanwhile.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<'a> {
        self.open_cells(self.stride..self.stride + self.inner_len)
    }

    /// An open cell at the middle of the grid, or as soon after it in scan order as there is one.
    pub fn central_cell(&self) -> Cell {
        let middle = (self.height / 2 + 1) * self.stride + self.stride / 2;
        self.open_cells(middle..self.stride + self.inner_len).next().unwrap_or(self.entry)
    }

    /// The first cell, from `start` on, that is not visited but has a visited neighbour.
    #[inline]
    pub fn next_beside_visited(&self, start: Cell) -> Option<Cell> {
        const EACH: u64 = u64::from_le_bytes([VISITED; 8]);
        let (mut index, end) = (start.index().max(self.stride), self.stride + self.inner_len);
        let eight_from = |index: usize| {
            // SAFETY: the loop below keeps these eight bytes inside the buffer.
            u64::from_le(unsafe { self.bytes.as_ptr().add(index).cast::<u64>().read_unaligned() })
        };
        while index + 8 <= end {
            let here = eight_from(index);
            let beside = eight_from(index - self.stride)
                | eight_from(index - 1)
                | eight_from(index + 1)
                | eight_from(index + self.stride);
            // SOLID is the bit below VISITED.
            let found = beside & !(here | here << 1) & EACH;
            if found != 0 {
                return Some(Cell(index as u32 + found.trailing_zeros() / 8));
            }
            index += 8;
        }
        self.open_cells(index..end).find(|&cell| !self.is_visited(cell) && !self.visited(cell).is_empty())
    }

    #[inline]
    fn open_cells(&self, indexes: Range<usize>) -> impl Iterator<Item = Cell> + use<'a> {
        let bytes = self.bytes.get(indexes.clone()).unwrap_or_default();
        indexes.zip(bytes).filter(|(_, byte)| byte.get() & SOLID == 0).map(|(index, _)| Cell(index as u32))
    }
}
