//! The grid as rows and columns, for algorithms that need square cells.
//!
//! On other grids a column and a row are only a cell's address, and say nothing of its neighbours.

use std::cell::Cell as Shared;
use std::ops::Range;

use super::{Cell, Grid};
use crate::layout::{SOLID, VISITED};
use crate::stop::demand_squares;
use crate::{Dir, Dirs};

impl Grid<'_> {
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
    #[track_caller]
    pub fn position(&self, cell: Cell) -> (usize, usize) {
        (cell.index() % self.stride - 1, cell.index() / self.stride - 1)
    }

    /// Lets `plan` choose the passages of each row in turn, from the top, and carves them.
    ///
    /// Whole rows are carved with vector instructions, which is several times faster than
    /// [`carve`](Self::carve).
    #[inline]
    pub fn carve_rows(&mut self, mut plan: impl FnMut(&mut Row)) {
        if !self.is_square() {
            demand_squares();
        }
        let mut neighbours = vec![0; self.width()];
        let mut planned = vec![0; self.width()];
        for y in 0..self.height {
            let first = (y + 1) * self.stride + 1;
            self.find_neighbours(first, &mut neighbours);
            planned.fill(0);
            plan(&mut Row {
                neighbours: &neighbours,
                planned: &mut planned[..neighbours.len()],
                is_last: y + 1 == self.height,
            });
            planned.iter_mut().zip(&neighbours).for_each(|(planned, neighbours)| *planned &= neighbours);
            self.carve_planned(first, &planned);
        }
    }

    /// The bytes of the row that starts at `first`, moved by `offset`.
    fn shifted_row(&self, first: usize, offset: isize) -> &[Shared<u8>] {
        &self.bytes[first.wrapping_add_signed(offset)..][..self.width()]
    }

    fn find_neighbours(&self, first: usize, neighbours: &mut [u8]) {
        neighbours.fill(0);
        for dir in Dirs::COMPASS {
            let pairs =
                self.shifted_row(first, 0).iter().zip(self.shifted_row(first, self.offsets[dir.index()]));
            for (found, (here, there)) in neighbours.iter_mut().zip(pairs) {
                *found |= if (here.get() | there.get()) & SOLID == 0 { dir.bit() } else { 0 };
            }
        }
    }

    fn carve_planned(&mut self, first: usize, planned: &[u8]) {
        if self.log.is_some() {
            return self.carve_one_by_one(first, planned);
        }
        for (byte, &dirs) in self.shifted_row(first, 0).iter().zip(planned) {
            byte.update(|byte| byte | if dirs == 0 { 0 } else { dirs | VISITED });
        }
        for dir in Dirs::of_compass(planned.iter().fold(0, |all, dirs| all | dirs)) {
            for (byte, &dirs) in self.shifted_row(first, self.offsets[dir.index()]).iter().zip(planned) {
                byte.update(|byte| {
                    byte | if dirs & dir.bit() == 0 { 0 } else { dir.opposite().bit() | VISITED }
                });
            }
        }
    }

    /// Carves a row from west to east, for an animation. A way north waits for the end of the run of joined
    /// cells that it leaves, as an algorithm that works in runs can only choose it then.
    #[inline]
    fn carve_one_by_one(&mut self, first: usize, planned: &[u8]) {
        let mut going_north = Vec::new();
        for (index, &dirs) in (first..).zip(planned) {
            let cell = Cell(index as u32);
            let dirs = Dirs::of_compass(dirs);
            if dirs.contains(Dir::NORTH) {
                going_north.push(cell);
            }
            if !dirs.contains(Dir::EAST) {
                for cell in going_north.drain(..) {
                    self.carve(cell, Dir::NORTH);
                }
            }
            for dir in dirs - Dir::NORTH {
                self.carve(cell, dir);
            }
        }
    }
}

/// One row of [`Grid::carve_rows`]. Its methods take a column, and panic past the last.
#[derive(Debug)]
pub struct Row<'r> {
    neighbours: &'r [u8],
    planned: &'r mut [u8],
    is_last: bool,
}

impl Row<'_> {
    /// Every column, solid ones included, from west to east.
    #[inline]
    pub fn columns(&self) -> Range<usize> {
        0..self.neighbours.len()
    }

    /// Whether this is the bottom row.
    #[inline]
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// The directions in which column `x` can be carved: none if it is solid.
    #[inline]
    #[track_caller]
    pub fn neighbours(&self, x: usize) -> Dirs {
        Dirs::of_compass(self.neighbours[x])
    }

    /// Carves from column `x` if `wanted`, unless a solid cell is in the way.
    #[inline]
    #[track_caller]
    pub fn carve_if(&mut self, wanted: bool, x: usize, dir: Dir) {
        self.planned[x] |= u8::from(wanted) << dir.index();
    }
}
