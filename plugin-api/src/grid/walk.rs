//! Random walks.

use super::{Cell, Grid};
use crate::layout::{SOLID, VISITED};
use crate::{Dir, Rng};

/// An endless supply of random directions, at two random bits each. See [`Grid::random_dirs`].
#[derive(Debug)]
pub struct RandomDirs<'r> {
    rng: &'r mut Rng,
    /// Directions not yet drawn, from the low end. The bit above them shows when they run out.
    word: u64,
}

impl RandomDirs<'_> {
    /// The next direction. Each is as likely as any other, even if it points at a solid cell.
    #[inline]
    pub fn draw(&mut self) -> Dir {
        if self.word == 1 {
            self.word = self.rng.bits() >> 2 | 1 << 62;
        }
        let dir = Dir::from_bits(self.word);
        self.word >>= 2;
        dir
    }
}

impl Grid<'_> {
    /// Directions for a random walk, which are cheaper than a [`Rng::pick`] for each step.
    #[inline]
    pub fn random_dirs<'r>(&self, rng: &'r mut Rng) -> RandomDirs<'r> {
        RandomDirs { rng, word: 1 }
    }

    /// Walks at random from `start`, through walls and over visited cells, until the next step
    /// would enter an unvisited cell. Returns where it stands, and the direction of that step.
    ///
    /// It never returns if no cell is unvisited.
    #[inline]
    pub fn wander(&mut self, start: Cell, rng: &mut Rng) -> (Cell, Dir) {
        self.byte(start);
        let mut index = start.index();
        loop {
            let word = rng.bits();
            for turn in 0..32 {
                let dir = Dir::from_bits(word >> (2 * turn));
                let next = index.wrapping_add_signed(self.offsets[dir.index()]);
                // SAFETY: `index` was checked above, and only moves to bytes that are not solid.
                // No method clears that bit, so it never enters the border.
                let byte = unsafe { self.bytes.get_unchecked(next) }.get();
                if byte & (SOLID | VISITED) == VISITED {
                    index = next;
                    self.show_cursor(Cell(index as u32));
                } else {
                    // As a branch, the walk doesn't wait for each load before its next step.
                    std::hint::cold_path();
                    if byte & SOLID == 0 {
                        return (Cell(index as u32), dir);
                    }
                }
            }
        }
    }
}
