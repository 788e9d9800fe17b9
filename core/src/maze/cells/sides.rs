//! Sets of sides.

use crate::maze::Side;

/// The sides on which a cell is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Sides(pub(super) u8);

impl Sides {
    pub const NONE: Self = Self(0);
    /// The four sides of a square.
    pub const ALL: Self = Self(0xF);

    /// From a number whose bits are the open sides.
    #[inline]
    pub fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The number whose bits are the open sides.
    #[inline]
    pub fn bits(self) -> u8 {
        self.0
    }

    /// From a number whose bits are the closed sides: north 1, east 2, south 4, west 8.
    #[inline]
    pub fn from_walls(walls: u8) -> Self {
        Self(!walls & Self::ALL.0)
    }

    /// The number whose bits are the closed sides.
    #[inline]
    pub fn walls(self) -> u8 {
        !self.0 & Self::ALL.0
    }

    /// The digit of this cell in a hex file. It is worked out and not looked up, so that whole rows are
    /// encoded with vector instructions.
    #[inline]
    pub fn hex_digit(self) -> u8 {
        self.walls() + if self.walls() > 9 { b'A' - 10 } else { b'0' }
    }

    #[inline]
    pub fn has(self, side: impl Into<Side>) -> bool {
        self.0 & 1 << side.into().number() != 0
    }

    #[inline]
    pub fn set(&mut self, side: impl Into<Side>, is_open: bool) {
        let number = side.into().number();
        self.0 = self.0 & !(1 << number) | u8::from(is_open) << number;
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The one side of a dead end.
    #[inline]
    pub fn only(self) -> Option<Side> {
        self.0.is_power_of_two().then(|| Side::new(self.0.trailing_zeros() as u8))
    }

    /// Each side, by rising number.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Side> + Clone {
        std::iter::from_fn(move || {
            let side = Side::new(self.0.trailing_zeros() as u8);
            // This clears the lowest bit, or ends the iterator if no bit is left.
            self.0 &= self.0.checked_sub(1)?;
            Some(side)
        })
    }
}

impl<S: Into<Side>> FromIterator<S> for Sides {
    #[inline]
    fn from_iter<I: IntoIterator<Item = S>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |all, side| all | 1 << side.into().number()))
    }
}
