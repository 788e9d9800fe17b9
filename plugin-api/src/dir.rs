//! Directions, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

/// A way out of a cell.
///
/// An algorithm that takes its directions from the [`Grid`](crate::Grid), and never names one,
/// does not depend on the cells being square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dir(u8);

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

    #[inline]
    pub(crate) const fn index(self) -> usize {
        // SAFETY: every constructor keeps the value below 4.
        unsafe { std::hint::assert_unchecked(self.0 < 4) };
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self.0
    }
}

/// A set of directions. [`Rng::pick`](crate::Rng::pick) draws one, and `for` visits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dirs(pub(crate) u8);

impl Dirs {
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
        self.0 & dir.bit() != 0
    }

    /// The direction whose neighbour comes first in [`Grid::cells`](crate::Grid::cells).
    #[inline]
    pub fn earliest(self) -> Option<Dir> {
        const EARLIEST: u32 = {
            let scan_order = [Dir::NORTH, Dir::WEST, Dir::EAST, Dir::SOUTH];
            let (mut table, mut set) = (0, 1);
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
        self.look_up(EARLIEST)
    }

    /// Reads this set's entry in a table of two bits for each of the 16 sets.
    #[inline]
    pub(crate) fn look_up(self, table: u32) -> Option<Dir> {
        (!self.is_empty()).then(|| Dir::from_bits((table >> (2 * self.0)).into()))
    }
}

impl From<Dir> for Dirs {
    #[inline]
    fn from(dir: Dir) -> Self {
        Self(dir.bit())
    }
}

impl BitOr for Dir {
    type Output = Dirs;

    #[inline]
    fn bitor(self, other: Self) -> Dirs {
        Dirs(self.bit() | other.bit())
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

/// The directions of a [`Dirs`], clockwise from north.
#[derive(Clone, Debug)]
pub struct DirsIter(u8);

impl Iterator for DirsIter {
    type Item = Dir;

    #[inline]
    fn next(&mut self) -> Option<Dir> {
        (self.0 != 0).then(|| {
            let dir = Dir::from_bits(self.0.trailing_zeros().into());
            self.0 &= self.0 - 1;
            dir
        })
    }
}
