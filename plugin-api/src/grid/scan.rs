//! Passes over many cells, in scan order.

use std::ops::Range;

use super::{Cell, Grid};
use crate::layout::{SOLID, VISITED};

/// The bit of each of eight cells. `SOLID` is the bit below it, so one shift lines the two up.
const EACH_VISITED: u64 = u64::from_le_bytes([VISITED; 8]);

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

    /// Every cell that is not yet visited when its turn comes, in scan order.
    #[inline]
    pub fn unvisited_cells(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let (bytes, mut index) = (self.bytes, 0);
        std::iter::from_fn(move || {
            // Eight at a time, as a branch for each would be hard to predict.
            while let Some(eight) = bytes.get(index..).and_then(<[_]>::first_chunk::<8>) {
                let here = u64::from_le_bytes(eight.each_ref().map(std::cell::Cell::get));
                let found = !(here | here << 1) & EACH_VISITED;
                if found != 0 {
                    index += found.trailing_zeros() as usize / 8;
                    break;
                }
                index += 8;
            }
            index += 1 + bytes.get(index..)?.iter().position(|byte| byte.get() & (SOLID | VISITED) == 0)?;
            Some(Cell(index as u32 - 1))
        })
    }

    /// Every open cell from `first` to `last`, in scan order.
    pub fn cells_between(&self, first: Cell, last: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        self.open_cells(first.index()..last.index() + 1)
    }

    /// The first cell, from `start` on, that is not visited but has a visited neighbour. On other
    /// grids than squares, where [`earliest`](crate::Dirs::earliest) is a guess, it goes on from the top.
    #[inline]
    pub fn next_beside_visited(&self, start: Cell) -> Option<Cell> {
        let (mut index, end) = (start.index().max(self.stride), self.stride + self.inner_len);
        let is_prey = |&cell: &Cell| !self.is_visited(cell) && !self.visited(cell).is_empty();
        if !self.is_square() {
            std::hint::cold_path();
            return self.open_cells(index..end).chain(self.open_cells(0..index)).find(is_prey);
        }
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
            let found = beside & !(here | here << 1) & EACH_VISITED;
            if found != 0 {
                return Some(Cell(index as u32 + found.trailing_zeros() / 8));
            }
            index += 8;
        }
        self.open_cells(index..end).find(is_prey)
    }

    #[inline]
    fn open_cells(&self, indexes: Range<usize>) -> impl Iterator<Item = Cell> + use<'a> {
        let bytes = self.bytes.get(indexes.clone()).unwrap_or_default();
        indexes.zip(bytes).filter(|(_, byte)| byte.get() & SOLID == 0).map(|(index, _)| Cell(index as u32))
    }
}
