//! Passes over many cells, in scan order.

use std::cell::Cell as Shared;
use std::ops::Range;

use super::bits::{in_each_byte, nonzero_bytes};
use super::{Cell, Grid};
use crate::layout::{PASSAGES, SOLID, VISITED};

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
        // `SOLID` is the bit below `VISITED`, so one shift lines the two up.
        scan(self.bytes, |eight| !(eight | eight << 1) & in_each_byte(VISITED))
    }

    /// Every cell that has just one passage when its turn comes, in scan order.
    #[inline]
    pub fn dead_ends(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let (bytes, bits) =
            if self.is_square() { (self.bytes, PASSAGES) } else { (self.linked.passages, 0xFF) };
        scan(bytes, move |eight| {
            let passages = eight & in_each_byte(bits);
            // `n & (n - 1)` clears the lowest bit of `n`. Setting each top bit first keeps a byte of 0
            // from borrowing from the next.
            let all_but_one = passages & ((passages | in_each_byte(0x80)) - in_each_byte(1));
            nonzero_bytes(passages) & !nonzero_bytes(all_but_one)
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
        let mut index = start.index().max(self.stride);
        let end = self.stride + self.inner_len;
        let is_wanted = |&cell: &Cell| !self.is_visited(cell) && !self.visited(cell).is_empty();
        if !self.is_square() {
            std::hint::cold_path();
            return self.open_cells(index..end).chain(self.open_cells(0..index)).find(is_wanted);
        }
        let eight_from = |index: usize| {
            // SAFETY: the loop below keeps `index..index + 8` between the top and bottom rows of the
            // border, and reads at most one row to either side of that.
            u64::from_le(unsafe { self.bytes.as_ptr().add(index).cast::<u64>().read_unaligned() })
        };
        // `start` may be any number, so `index + 8` could wrap where `usize` has 32 bits.
        while index < end.saturating_sub(7) {
            let here = eight_from(index);
            let beside = eight_from(index - self.stride)
                | eight_from(index - 1)
                | eight_from(index + 1)
                | eight_from(index + self.stride);
            let found = beside & !(here | here << 1) & in_each_byte(VISITED);
            if found != 0 {
                return Some(Cell(index as u32 + found.trailing_zeros() / 8));
            }
            index += 8;
        }
        self.open_cells(index..end).find(is_wanted)
    }

    #[inline]
    fn open_cells(&self, indexes: Range<usize>) -> impl Iterator<Item = Cell> + use<'a> {
        let bytes = self.bytes.get(indexes.clone()).unwrap_or_default();
        indexes.zip(bytes).filter(|(_, byte)| byte.get() & SOLID == 0).map(|(index, _)| Cell(index as u32))
    }
}

/// The cells that pass a test, in scan order. `among_eight` tests the bytes of eight cells at once, and
/// sets some bit in the byte of each that passes. A branch for each cell would be hard to predict.
#[inline]
fn scan(bytes: &[Shared<u8>], among_eight: impl Fn(u64) -> u64) -> impl Iterator<Item = Cell> {
    let mut index = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = bytes.get(index..).filter(|rest| !rest.is_empty())?;
            let eight = match rest.first_chunk() {
                Some(eight) => eight.each_ref().map(Shared::get),
                // The last few are padded with copies of the last byte, which as border passes no test.
                None => std::array::from_fn(|at| rest[at.min(rest.len() - 1)].get()),
            };
            let found = among_eight(u64::from_le_bytes(eight));
            if found != 0 {
                index += found.trailing_zeros() as usize / 8 + 1;
                return Some(Cell(index as u32 - 1));
            }
            index += 8;
        }
    })
}
