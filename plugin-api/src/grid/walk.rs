//! Random walks.

use std::collections::HashSet;

use super::{Cell, Grid};
use crate::layout::{SOLID, SPARE_SHIFT, VISITED};
use crate::{Dir, Rng};

/// A walk with its loops erased, kept only to be shown.
#[derive(Default)]
struct Trail {
    in_order: Vec<Cell>,
    cells: HashSet<Cell>,
}

impl Trail {
    fn enter(&mut self, grid: &mut Grid, cell: Cell) {
        if self.cells.insert(cell) {
            self.in_order.push(cell);
            return grid.show_trail(cell);
        }
        while let Some(erased) = self.in_order.pop_if(|last| *last != cell) {
            self.cells.remove(&erased);
            grid.show_erased(erased);
        }
        grid.show_cursor(cell);
    }
}

impl Grid<'_> {
    /// Walks at random from `start`, through walls and over unvisited cells, until it steps into a
    /// visited one, which it returns. Each cell keeps, as its [`heading`](Self::heading), the way by
    /// which it was last left. An animation shows its [trail](Self::show_trail), with each loop erased.
    ///
    /// It never returns if no cell is visited. Unvisited cells must still have all their walls, so
    /// it is of no use after [`open_all`](Self::open_all).
    #[inline]
    #[track_caller]
    pub fn explore(&mut self, start: Cell, rng: &mut Rng) -> Cell {
        if self.byte(start).get() & (SOLID | VISITED) != 0 {
            return start;
        }
        // An unvisited cell's byte holds only its heading, so it is overwritten whole. Reading it first
        // would make each step wait for the one before.
        let leave = |dir: Dir| Some((dir.index() as u8) << SPARE_SHIFT);
        let (last, dir) = if self.is_animated() {
            let mut trail = Trail::default();
            trail.enter(self, start);
            self.walk(start, rng, 0, leave, |grid, cell| trail.enter(grid, cell))
        } else {
            self.walk(start, rng, 0, leave, |_, _| {})
        };
        self.step(last, dir)
    }

    /// Walks at random from `start`, through walls and over visited cells, until the next step
    /// would enter an unvisited cell. Returns where it stands, and the direction of that step.
    ///
    /// It never returns if no cell is unvisited.
    #[inline]
    #[track_caller]
    pub fn wander(&mut self, start: Cell, rng: &mut Rng) -> (Cell, Dir) {
        self.walk(start, rng, VISITED, |_| None, Grid::show_cursor)
    }

    /// Walks over open cells whose visited bit is `over`, until the next step would enter another
    /// open cell. `leave` may give a new byte for the cell being left. If it does, `start` must not
    /// be solid, or the walk could make a hole in the border.
    #[inline]
    #[track_caller]
    fn walk(
        &mut self,
        start: Cell,
        rng: &mut Rng,
        over: u8,
        leave: impl Fn(Dir) -> Option<u8>,
        mut enter: impl FnMut(&mut Self, Cell),
    ) -> (Cell, Dir) {
        if self.square(start).is_none() {
            let linked = self.linked;
            return linked.walk(start, rng, over, |cell| enter(self, cell));
        }
        let mut index = start.index();
        loop {
            let word = rng.bits();
            for turn in 0..32 {
                let dir = Dir::from_bits(word >> (2 * turn));
                let next = index.wrapping_add_signed(self.offsets[dir.index()]);
                // SAFETY: `index` starts between the top and bottom rows of the border, as `square` has
                // checked, and moves only to bytes that are not solid. The job promises a solid border,
                // and no method clears that bit, so `index` stays there and `next` is in the buffer.
                let (here, there) =
                    unsafe { (self.bytes.get_unchecked(index), self.bytes.get_unchecked(next).get()) };
                if let Some(byte) = leave(dir) {
                    here.set(byte);
                }
                if there & (SOLID | VISITED) == over {
                    index = next;
                    enter(self, Cell(index as u32));
                } else {
                    // This keeps the test a branch. The processor predicts it, and so can take the next
                    // step before this byte has loaded.
                    std::hint::cold_path();
                    if there & SOLID == 0 {
                        return (Cell(index as u32), dir);
                    }
                }
            }
        }
    }
}
