//! A map as one bit for each tile. A hard maze takes some 80,000 draws, and with bits each is scattered and
//! searched 64 tiles at a time.
//!
//! A tile's bit is at its cell's index. A solid byte lies between any two rows of a grid, so a step to either
//! side never leads into the next row.

use mazehost_plugin_api::{Cell, Grid, Rng};

/// The chance of a wall is first rounded to a fraction with this many binary digits.
const CHANCE_BITS: u32 = 4;

pub struct Tiles {
    /// The bits from one row to the next.
    stride: usize,
    /// The empty words at each end of a set, so that a step up or down needs no test for the edge.
    margin: usize,
    /// The place of each tile that the mask leaves open.
    places: Vec<usize>,
    open: Vec<u64>,
    floor: Vec<u64>,
    reached: Vec<u64>,
    reached_next: Vec<u64>,
    work: u64,
}

fn has(set: &[u64], place: usize) -> bool {
    set[place / 64] >> (place % 64) & 1 != 0
}

fn flip(set: &mut [u64], place: usize) {
    set[place / 64] ^= 1 << (place % 64);
}

impl Tiles {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width() + 1;
        let margin = stride / 64 + 1;
        let places: Vec<_> = grid.cells().map(|cell| 64 * margin + cell.index()).collect();
        let empty = vec![0; places[places.len() - 1] / 64 + 1 + margin];
        let mut open = empty.clone();
        for &place in &places {
            flip(&mut open, place);
        }
        Self {
            stride,
            margin,
            places,
            open,
            floor: empty.clone(),
            reached: empty.clone(),
            reached_next: empty,
            work: 0,
        }
    }

    fn place(&self, cell: Cell) -> usize {
        64 * self.margin + cell.index()
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        has(&self.floor, self.place(cell))
    }

    /// About how many words it has worked out so far. Unlike time, that is the same on every computer.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Makes walls of `count` tiles other than `ends`, each such set of tiles as likely as the next.
    ///
    /// Every tile first becomes a wall by the same chance, which gives about the right count. Tiles that are
    /// drawn at random then make up the difference. Neither step favours any tile, so no set is favoured.
    pub fn scatter(&mut self, rng: &mut Rng, count: usize, ends: &[Cell]) {
        let tiles = self.places.len();
        let chance = (((count << CHANCE_BITS) + tiles / 2) / tiles).min((1 << CHANCE_BITS) - 1);
        for (floor, open) in self.floor.iter_mut().zip(&self.open) {
            // Each binary digit of the chance, from the lowest, halves the chance so far or its opposite.
            let with_digit = |walls: u64, digit| {
                if chance >> digit & 1 == 1 { walls | rng.bits() } else { walls & rng.bits() }
            };
            *floor = open & !(0..CHANCE_BITS).fold(0, with_digit);
        }
        // The ends stay out of it, as if they were masked.
        for &end in ends {
            let place = self.place(end);
            flip(&mut self.open, place);
            self.floor[place / 64] |= 1 << (place % 64);
        }
        let walls = tiles - self.floor.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let needs_walls = walls < count;
        let mut left = walls.abs_diff(count);
        while left > 0 {
            let place = self.places[rng.below(tiles)];
            // This is arithmetic and no branch, as the processor could not predict one.
            let changes = has(&self.open, place) & (has(&self.floor, place) == needs_walls);
            self.floor[place / 64] ^= u64::from(changes) << (place % 64);
            left -= usize::from(changes);
        }
        for &end in ends {
            let place = self.place(end);
            flip(&mut self.open, place);
        }
        self.work += 10 * self.floor.len() as u64;
    }

    /// Whether each of `goals` can be reached from `start`, and none in fewer moves than `distance`. If there
    /// are no goals, some tile must lie that far.
    pub fn are_far_apart(&mut self, start: Cell, goals: &[Cell], distance: usize) -> bool {
        let start = self.place(start);
        self.reached.fill(0);
        self.reached_next.fill(0);
        flip(&mut self.reached, start);
        let mut moves = 0;
        while self.spread(start, moves + 1) {
            moves += 1;
            let found = goals.iter().filter(|&&goal| has(&self.reached, self.place(goal))).count();
            if moves < distance && found > 0 {
                return false;
            }
            if moves >= distance && found == goals.len() {
                return true;
            }
        }
        false
    }

    /// Reaches the floor that is one move further, which is `moves` from `start`. Returns whether there was any.
    fn spread(&mut self, start: usize, moves: usize) -> bool {
        let reach = moves * self.stride;
        let first = (start.saturating_sub(reach) / 64).max(self.margin);
        let end = ((start + reach) / 64 + 1).min(self.floor.len() - self.margin);
        let len = end - first;
        // A step up or down moves a bit by so many whole words, and then so many places.
        let words = self.stride / 64;
        let bits = self.stride % 64;
        let from = |start: usize| &self.reached[start..][..len];
        let [here, before, after] = [first, first - 1, first + 1].map(from);
        let [above, far_above] = [first - words, first - words - 1].map(from);
        let [below, far_below] = [first + words, first + words + 1].map(from);
        let floor = &self.floor[first..][..len];
        let next = &mut self.reached_next[first..][..len];
        let mut new = 0;
        for at in 0..len {
            let sideways = here[at] << 1 | before[at] >> 63 | here[at] >> 1 | after[at] << 63;
            // The second shift is made in two, as `bits` may be 0 and no word can be shifted by 64.
            let down = above[at] << bits | far_above[at] >> 1 >> (63 - bits);
            let up = below[at] >> bits | far_below[at] << 1 << (63 - bits);
            next[at] = (here[at] | sideways | down | up) & floor[at];
            new |= next[at] ^ here[at];
        }
        std::mem::swap(&mut self.reached, &mut self.reached_next);
        self.work += len as u64;
        new != 0
    }
}
