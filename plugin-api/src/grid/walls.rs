//! Every wall of a grid, in random order.

use std::cell::Cell as Shared;

use super::bits::{in_each_byte, low_pairs};
use super::{Cell, Grid, Linked};
use crate::layout::SOLID;
use crate::memory::{CACHED_BYTES, LOOKAHEAD, prefer_huge_pages, prefetch};
use crate::{Dir, Rng};

/// There are two to the power of this many rounds.
const ROUND_BITS: u32 = 3;

/// The iterator of [`Grid::shuffled_walls`].
///
/// Each wall is dealt at random into one of eight rounds, and each round is shuffled when its turn
/// comes. That is as fair as one big shuffle, with an eighth of the memory and the cache misses.
#[derive(Debug)]
pub struct ShuffledWalls<'a> {
    bytes: &'a [Shared<u8>],
    stride: usize,
    /// Replayed for each round, so that a wall is always dealt the same way.
    dealer: Rng,
    shuffler: Rng,
    next_round: u32,
    /// A bit for each wall from the first row on, which is set if it lies between two open cells.
    inner_walls: Vec<u64>,
    /// The round's remaining walls: twice the cell's index, plus 1 for its south wall.
    walls: Vec<u32>,
    /// On other grids than squares, all the remaining walls, which are shuffled at once.
    linked_walls: Vec<u32>,
    linked: &'a Linked<'a>,
}

impl<'a> Grid<'a> {
    /// Each boundary between two open cells, once, in random order, whether or not it is carved.
    #[inline]
    pub fn shuffled_walls(&self, rng: &mut Rng) -> ShuffledWalls<'a> {
        let linked_walls = self.linked.shuffled_walls(rng);
        ShuffledWalls {
            bytes: self.bytes,
            stride: self.stride,
            dealer: Rng::new(rng.bits()),
            shuffler: Rng::new(rng.bits()),
            next_round: if self.is_square() { 0 } else { 1 << ROUND_BITS },
            inner_walls: if self.is_square() { self.inner_walls() } else { Vec::new() },
            walls: Vec::new(),
            linked_walls,
            linked: self.linked,
        }
    }

    /// Two bits for each square from the first row on, for its east wall and its south wall.
    #[inline(never)]
    fn inner_walls(&self) -> Vec<u64> {
        let end = self.bytes.len() - self.stride;
        // Past the end of the buffer, all counts as solid.
        let eight_at = |first: usize| match self.bytes.get(first..).and_then(<[_]>::first_chunk) {
            Some(eight) => u64::from_le_bytes(eight.each_ref().map(Shared::get)),
            None => u64::from_le_bytes(std::array::from_fn(|at| {
                self.bytes.get(first + at).map_or(SOLID, Shared::get)
            })),
        };
        let sixteen_walls = |first: usize| {
            let here = eight_at(first);
            let is_inner =
                |offset: usize| (!(here | eight_at(first + offset)) & in_each_byte(SOLID)) / u64::from(SOLID);
            low_pairs(is_inner(1) | is_inner(self.stride) << 1)
        };
        let word =
            |first: usize| (0..4).fold(0, |word, part| word | sixteen_walls(first + 8 * part) << (16 * part));
        (self.stride..end).step_by(32).map(word).collect()
    }
}

impl ShuffledWalls<'_> {
    /// The cells on both sides of the wall that is `ahead` places away, to prefetch their data.
    #[inline]
    pub(crate) fn upcoming(&self, ahead: usize) -> [Cell; 2] {
        if !self.linked_walls.is_empty() {
            std::hint::cold_path();
            return self.upcoming_linked(ahead / 4);
        }
        let wall = self.walls.get(self.walls.len().wrapping_sub(ahead)).copied().unwrap_or(0) as usize;
        [Cell((wall / 2) as u32), Cell(self.far_side(wall) as u32)]
    }

    /// Each wall of another grid takes longer, so fewer places ahead will do.
    #[inline(never)]
    fn upcoming_linked(&self, ahead: usize) -> [Cell; 2] {
        let wall = self.linked_walls[self.linked_walls.len().saturating_sub(ahead)];
        [Cell(wall / 8), self.linked.beyond(Cell(wall / 8), Dir::from_slot(wall as u8))]
    }

    /// The index of the cell to the east or the south of `wall`.
    #[inline]
    fn far_side(&self, wall: usize) -> usize {
        // Arithmetic, as the compiler turns even an unpredictable select into a branch here.
        wall / 2 + 1 + (wall & 1) * (self.stride - 1)
    }

    #[inline(never)]
    fn deal_round(&mut self) {
        let mut dealer = self.dealer.clone();
        let mut walls = std::mem::take(&mut self.walls);
        let most = 64 * self.inner_walls.len();
        walls.reserve((most >> ROUND_BITS) + most / 64 + 64);
        prefer_huge_pages(&mut walls);
        for (first, &inner) in (2 * self.stride as u32..).step_by(64).zip(&self.inner_walls) {
            // Each of these 64 walls takes one bit from each of three random words, and those bits name
            // its round. `dealt` keeps the walls whose bits all name this round.
            let mut dealt = inner;
            for bit in 0..ROUND_BITS {
                let flips = u64::from(self.next_round >> bit & 1).wrapping_neg();
                dealt &= dealer.bits() ^ flips;
            }
            // Twelve are written however many there are, as the processor can't foresee the end of a loop.
            let len = walls.len() + dealt.count_ones() as usize;
            while dealt != 0 {
                walls.extend([(); 12].map(|()| {
                    let wall = first + dealt.trailing_zeros();
                    dealt &= dealt.wrapping_sub(1);
                    wall
                }));
            }
            walls.truncate(len);
        }
        self.shuffler.shuffle(&mut walls);
        self.walls = walls;
        self.next_round += 1;
    }
}

impl Iterator for ShuffledWalls<'_> {
    type Item = (Cell, Dir);

    #[inline]
    fn next(&mut self) -> Option<(Cell, Dir)> {
        while self.walls.is_empty() && self.next_round < 1 << ROUND_BITS {
            self.deal_round();
        }
        let Some(wall) = self.walls.pop() else {
            std::hint::cold_path();
            let upcoming = self.linked_walls.get(self.linked_walls.len().wrapping_sub(LOOKAHEAD / 2));
            self.linked.prefetch(upcoming.map_or(0, |&wall| wall as usize / 8));
            return self.linked_walls.pop().map(|wall| (Cell(wall / 8), Dir::from_slot(wall as u8)));
        };
        if self.bytes.len() > CACHED_BYTES {
            for cell in self.upcoming(LOOKAHEAD) {
                prefetch(self.bytes.as_ptr().wrapping_add(cell.index()));
            }
        }
        Some((Cell(wall / 2), Dir::from_bits(u64::from(wall & 1) + 1)))
    }
}
