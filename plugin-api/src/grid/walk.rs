//! Random walks.

use super::{Cell, Grid};
use crate::layout::{SOLID, SPARE_SHIFT, VISITED};
use crate::{Dir, Rng};

impl Grid<'_> {
    /// Walks at random from `start`, through walls and over unvisited cells, until it steps into a
    /// visited one, which it returns. Each cell keeps, as its [`heading`](Self::heading), the way by
    /// which it was last left.
    ///
    /// It never returns if no cell is visited. Unvisited cells must still have all their walls, so
    /// it is of no use after [`open_all`](Self::open_all).
    #[inline]
    pub fn explore(&mut self, start: Cell, rng: &mut Rng) -> Cell {
        if self.byte(start).get() & (SOLID | VISITED) != 0 {
            return start;
        }
        self.show_cursor(start);
        // A plain store, as reading the byte first would chain each step to the one before.
        let (last, dir) = self.walk(start, rng, 0, |dir| Some((dir.index() as u8) << SPARE_SHIFT));
        self.step(last, dir)
    }

    /// Walks at random from `start`, through walls and over visited cells, until the next step
    /// would enter an unvisited cell. Returns where it stands, and the direction of that step.
    ///
    /// It never returns if no cell is unvisited.
    #[inline]
    pub fn wander(&mut self, start: Cell, rng: &mut Rng) -> (Cell, Dir) {
        self.walk(start, rng, VISITED, |_| None)
    }

    /// Walks over open cells whose visited bit is `over`, until the next step would enter another
    /// open cell. `leave` may give a new byte for the cell being left, if `start` is not solid.
    #[inline]
    fn walk(
        &mut self,
        start: Cell,
        rng: &mut Rng,
        over: u8,
        leave: impl Fn(Dir) -> Option<u8>,
    ) -> (Cell, Dir) {
        self.byte(start);
        let mut index = start.index();
        loop {
            let word = rng.bits();
            for turn in 0..32 {
                let dir = Dir::from_bits(word >> (2 * turn));
                let next = index.wrapping_add_signed(self.offsets[dir.index()]);
                // SAFETY: `index` was checked above, and only moves to bytes that are not solid.
                // Nothing clears that bit, so it never enters the border.
                let (here, there) =
                    unsafe { (self.bytes.get_unchecked(index), self.bytes.get_unchecked(next).get()) };
                if let Some(byte) = leave(dir) {
                    here.set(byte);
                }
                if there & (SOLID | VISITED) == over {
                    index = next;
                    self.show_cursor(Cell(index as u32));
                } else {
                    // As a branch, the walk doesn't wait for each load before its next step.
                    std::hint::cold_path();
                    if there & SOLID == 0 {
                        return (Cell(index as u32), dir);
                    }
                }
            }
        }
    }
}
