//! Directions, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

/// A way out of a cell.
///
/// An algorithm that takes its directions from the [`Grid`](crate::Grid), and never names one,
/// does not depend on the cells being square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dir(u8);

/// The compass has the numbers 0 to 3. The eight slots of a linked grid start here, so that the grid
/// can tell when an algorithm names a direction.
const FIRST_SLOT: u8 = 8;

impl Dir {
    /// Towards the row above.
    pub const NORTH: Self = Self(0);
    /// Towards the next cell of the row.
    pub const EAST: Self = Self(1);
    /// Towards the row below.
    pub const SOUTH: Self = Self(2);
    /// Towards the previous cell of the row.
    pub const WEST: Self = Self(3);

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// Reads the two lowest bits.
    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self((bits & 3) as u8)
    }

    /// Reads the three lowest bits, as a slot of a linked grid.
    #[inline]
    pub(crate) const fn from_slot(bits: u8) -> Self {
        Self(FIRST_SLOT | bits & 7)
    }

    /// Its place on the compass.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize & 3
    }

    /// Its bit in the byte of a square cell.
    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self.index()
    }

    /// Its number in a log: a place on the compass, or a slot.
    #[inline]
    pub(crate) const fn number(self) -> u8 {
        self.0 & 7
    }

    #[inline]
    pub(crate) const fn is_slot(self) -> bool {
        self.0 >= FIRST_SLOT
    }
}

/// A set of directions. [`Rng::pick`](crate::Rng::pick) draws one, and `for` visits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dirs(u16);

impl Dirs {
    pub(crate) const COMPASS: Self = Self(0xF);

    /// From the passage bits of a square cell, and no others.
    #[inline]
    pub(crate) const fn of_compass(bits: u8) -> Self {
        Self(bits as u16)
    }

    /// From a bit for each slot of a linked cell.
    #[inline]
    pub(crate) const fn of_slots(bits: u8) -> Self {
        Self((bits as u16) << FIRST_SLOT)
    }

    #[inline]
    pub(crate) const fn compass_bits(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub(crate) const fn slot_bits(self) -> u8 {
        (self.0 >> FIRST_SLOT) as u8
    }

    /// How many directions the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `dir`.
    #[inline]
    pub const fn contains(self, dir: Dir) -> bool {
        self.0 & 1 << dir.0 != 0
    }

    /// The direction whose neighbour comes first in [`Grid::cells`](crate::Grid::cells). That is
    /// exact on squares, and a good guess on other grids.
    #[inline]
    pub fn earliest(self) -> Option<Dir> {
        // The answer for each set of the compass, in the form that `look_up` reads.
        const EARLIEST: u32 = {
            let scan_order = [Dir::NORTH, Dir::WEST, Dir::EAST, Dir::SOUTH];
            let mut table = 0;
            let mut set = 1;
            while set < 16 {
                let mut rank = 0;
                while !Dirs(set).contains(scan_order[rank]) {
                    rank += 1;
                }
                table |= (scan_order[rank].0 as u32) << (2 * set);
                set += 1;
            }
            table
        };
        if self.slot_bits() != 0 {
            std::hint::cold_path();
            let slots_in_scan_order = [4, 0, 5, 3, 1, 7, 2, 6].map(Dir::from_slot);
            return slots_in_scan_order.into_iter().find(|&dir| self.contains(dir));
        }
        self.look_up(EARLIEST)
    }

    /// Reads this set's entry in a table of two bits for each of the 16 sets of the compass.
    #[inline]
    pub(crate) fn look_up(self, table: u32) -> Option<Dir> {
        (!self.is_empty()).then(|| Dir::from_bits((table >> (2 * self.0)).into()))
    }
}

impl From<Dir> for Dirs {
    #[inline]
    fn from(dir: Dir) -> Self {
        Self(1 << dir.0)
    }
}

impl BitOr for Dir {
    type Output = Dirs;

    #[inline]
    fn bitor(self, other: Self) -> Dirs {
        Dirs::from(self) | other
    }
}

impl<T: Into<Self>> BitOr<T> for Dirs {
    type Output = Self;

    #[inline]
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitAnd<T> for Dirs {
    type Output = Self;

    #[inline]
    fn bitand(self, other: T) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl<T: Into<Self>> Sub<T> for Dirs {
    type Output = Self;

    #[inline]
    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl IntoIterator for Dirs {
    type Item = Dir;
    type IntoIter = DirsIter;

    #[inline]
    fn into_iter(self) -> DirsIter {
        DirsIter(self.0)
    }
}

/// The directions of a [`Dirs`], which on squares go clockwise from north.
#[derive(Clone, Debug)]
pub struct DirsIter(u16);

impl Iterator for DirsIter {
    type Item = Dir;

    #[inline]
    fn next(&mut self) -> Option<Dir> {
        (self.0 != 0).then(|| {
            let dir = Dir(self.0.trailing_zeros() as u8);
            self.0 &= self.0 - 1;
            dir
        })
    }
}
