//! The mark in a cell's byte, and arithmetic on the bytes of eight cells at once.

use crate::layout::SPARE_SHIFT;

/// The bit that [`Grid::set_mark`](crate::Grid::set_mark) sets.
pub(super) const MARKED: u8 = 1 << SPARE_SHIFT;

/// A word with `byte` in each of its eight bytes.
#[inline]
pub(super) fn in_each_byte(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// A word with the top bit set in each byte that is not 0 in `eight`, and with no other bit.
#[inline]
pub(super) fn nonzero_bytes(eight: u64) -> u64 {
    // Adding 0x7F carries into a byte's top bit exactly when one of its low seven bits is set.
    let carried = (eight & in_each_byte(0x7F)) + in_each_byte(0x7F);
    (carried | eight) & in_each_byte(0x80)
}

/// The top bits of the eight bytes, as one byte. All the other bits of `eight` must be clear.
#[inline]
pub(super) fn top_bits(eight: u64) -> u8 {
    // The product moves the top bit of byte `n` to bit `56 + n`.
    (eight.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

/// The two lowest bits of each of the eight bytes, side by side. All the other bits of `eight` must be clear.
#[inline]
pub(super) fn low_pairs(eight: u64) -> u64 {
    let fours = (eight | eight >> 6) & 0x000F_000F_000F_000F;
    let eights = (fours | fours >> 12) & 0x0000_00FF_0000_00FF;
    (eights | eights >> 24) & 0xFFFF
}
