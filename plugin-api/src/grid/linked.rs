//! A grid that is not square, whose neighbours come from a table of links.
//!
//! [`Grid`](super::Grid) calls these methods where a cell fails the one bounds check of squares, as every
//! cell of such a grid does. They are never inlined, so square grids pay next to nothing for them.

use std::cell::Cell as Shared;
use std::hint::select_unpredictable;
use std::slice::from_raw_parts;

use super::bits::{MARKED, in_each_byte, nonzero_bytes, top_bits};
use super::cell::Cell;
use crate::extras::LinkTables;
use crate::job::Job;
use crate::layout::{self, SOLID, VISITED};
use crate::memory::prefetch;
use crate::stop::{cell_is_outside, demand_squares};
use crate::{Dir, Dirs, Rng};

/// The bits of the flags that hold a heading.
const HEADING: u8 = 7;
/// A byte of the border, which is what lies beyond a slot with no link.
const NOWHERE: Cell = Cell(0);

/// The buffer and the links of a grid that is not square. On a square grid all of it is empty.
#[derive(Debug, Default)]
pub(crate) struct Linked<'a> {
    flags: &'a [Shared<u8>],
    pub(super) passages: &'a [Shared<u8>],
    shapes: &'a [u32],
    offsets: &'a [[i32; 8]],
}

fn slot_of(dir: Dir) -> usize {
    if dir.is_slot() { dir.number().into() } else { demand_squares() }
}

impl Linked<'_> {
    /// # Safety
    ///
    /// `job` and `tables` must keep the promises on their fields for as long as this lives.
    pub unsafe fn of(job: &Job, tables: Option<LinkTables>) -> Self {
        let Some(tables) = tables.filter(|_| job.layout == layout::LINKED) else { return Self::default() };
        let len = (job.height as usize + 2) * (job.width as usize + 1) + 1;
        // SAFETY: the caller's promise, and `Shared<u8>` has the layout of `u8`.
        unsafe {
            let (flags, passages) = from_raw_parts(job.cells.cast(), 2 * len).split_at(len);
            Self { flags, passages, shapes: from_raw_parts(tables.shapes, len), offsets: &*tables.offsets }
        }
    }

    #[inline]
    #[track_caller]
    fn checked(&self, cell: Cell) -> usize {
        if cell != NOWHERE && cell.index() < self.flags.len() { cell.index() } else { cell_is_outside() }
    }

    #[inline]
    #[track_caller]
    fn offsets_of(&self, cell: Cell) -> &[i32; 8] {
        &self.offsets[self.shapes[self.checked(cell)] as usize]
    }

    #[inline(never)]
    #[track_caller]
    pub(super) fn flags(&self, cell: Cell) -> &Shared<u8> {
        &self.flags[self.checked(cell)]
    }

    #[inline(never)]
    #[track_caller]
    pub(super) fn neighbours_where(&self, cell: Cell, mask: u8, wanted: u8) -> Dirs {
        let around = self.offsets_of(cell).iter().rev().fold(0, |around, &offset| {
            let beyond = select_unpredictable(offset == 0, NOWHERE.0, cell.0.wrapping_add_signed(offset));
            // SAFETY: the extras promise that each offset leads to a cell of the buffer.
            around << 8 | u64::from(unsafe { self.flags.get_unchecked(beyond as usize) }.get())
        });
        let differing = nonzero_bytes((around & in_each_byte(mask)) ^ in_each_byte(wanted));
        Dirs::of_slots(!top_bits(differing))
    }

    #[inline(never)]
    #[track_caller]
    pub(super) fn passages(&self, cell: Cell) -> Dirs {
        Dirs::of_slots(self.passages[self.checked(cell)].get())
    }

    #[inline(never)]
    #[track_caller]
    pub(super) fn step(&self, cell: Cell, dir: Dir) -> Cell {
        self.beyond(cell, dir)
    }

    #[inline]
    #[track_caller]
    pub(super) fn beyond(&self, cell: Cell, dir: Dir) -> Cell {
        match self.offsets_of(cell)[slot_of(dir)] {
            0 => NOWHERE,
            offset => Cell(cell.0.wrapping_add_signed(offset)),
        }
    }

    #[inline(never)]
    #[track_caller]
    pub(super) fn neighbour(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        Some(self.beyond(cell, dir)).filter(|next| self.flags[next.index()].get() & SOLID == 0)
    }

    /// Opens or closes a wall from both sides, and returns the neighbour. Opening visits both cells.
    #[inline(never)]
    #[track_caller]
    pub(super) fn set_wall(&self, cell: Cell, dir: Dir, is_open: bool) -> Cell {
        let next = self.beyond(cell, dir);
        for (cell, slot) in [(cell, dir.number()), (next, dir.opposite().number())] {
            self.passages[cell.index()].update(|bits| bits & !(1 << slot) | u8::from(is_open) << slot);
            self.flags[cell.index()].update(|flags| flags | if is_open { VISITED } else { 0 });
        }
        next
    }

    pub(super) fn open_around(&self, cell: Cell) {
        self.passages[cell.index()].set(self.neighbours_where(cell, SOLID, 0).slot_bits());
    }

    #[inline(never)]
    #[track_caller]
    pub(super) fn set_heading(&self, cell: Cell, dir: Dir) {
        self.flags[self.checked(cell)].update(|flags| flags & !(HEADING | MARKED) | slot_of(dir) as u8);
    }

    #[inline(never)]
    #[track_caller]
    pub(super) fn heading(&self, cell: Cell) -> Dir {
        Dir::from_slot(self.flags[self.checked(cell)].get())
    }

    #[inline(never)]
    #[track_caller]
    pub(super) fn extend_frontier(&self, cell: Cell, frontier: &mut Vec<Cell>) {
        for dir in self.neighbours_where(cell, SOLID | VISITED | MARKED, 0) {
            let next = self.beyond(cell, dir);
            self.flags[next.index()].update(|flags| flags | MARKED);
            frontier.push(next);
        }
    }

    /// Walks over open cells whose visited bit is `over`, until the next step would enter another open
    /// cell. Unvisited cells keep the way by which they were left.
    #[inline(never)]
    #[track_caller]
    pub(super) fn walk(
        &self,
        mut cell: Cell,
        rng: &mut Rng,
        over: u8,
        mut enter: impl FnMut(Cell),
    ) -> (Cell, Dir) {
        loop {
            let word = rng.bits();
            // Each turn takes three of the word's bits.
            for turn in 0..21 {
                // Any of the eight slots is drawn, and the turn is skipped if no open cell lies that way.
                // That makes all neighbours equally likely.
                let dir = Dir::from_slot((word >> (3 * turn)) as u8);
                let next = Cell(cell.0.wrapping_add_signed(self.offsets_of(cell)[slot_of(dir)]));
                let there = self.flags[next.index()].get();
                if next == cell || there & SOLID != 0 {
                    continue;
                }
                if over == 0 {
                    self.flags[cell.index()].set(dir.number());
                }
                if there & VISITED != over {
                    return (cell, dir);
                }
                cell = next;
                enter(cell);
            }
        }
    }

    /// Starts to fetch what carving from the cell at `index` will need.
    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        prefetch(self.shapes.as_ptr().wrapping_add(index));
        prefetch(self.passages.as_ptr().wrapping_add(index));
    }

    /// Each link between two open cells, once: eight times the earlier cell's index, plus the slot.
    #[inline(never)]
    pub(super) fn shuffled_walls(&self, rng: &mut Rng) -> Vec<u32> {
        let mut walls = Vec::new();
        for cell in (0..self.flags.len() as u32).map(Cell) {
            if self.flags[cell.index()].get() & SOLID == 0 {
                for (slot, &offset) in (0..).zip(self.offsets_of(cell)) {
                    if offset > 0 && self.flags[cell.index() + offset as usize].get() & SOLID == 0 {
                        walls.push(8 * cell.0 + slot);
                    }
                }
            }
        }
        rng.shuffle(&mut walls);
        walls
    }
}
