//! The page's beats as bytes. `core/page/data.js` is the other side.

use super::beats::Beat;
use super::grid::CellNumbers;
use crate::maze::{AnyMaze, Point, Side};

/// Where a beat happens, as seen from the beat before.
enum RelativePlace {
    /// In the same cell.
    Same,
    /// In the cell beyond the side of the beat before.
    Onward,
    /// In a neighbour. This beat has no side of its own, so the bits for one say which neighbour.
    Beside,
    /// Anywhere else. The difference between the numbers of the two cells follows.
    Far,
}

/// Packs each beat into two bytes. The first is its act. The second has its side in the low three bits,
/// and its place above those.
pub(super) fn pack(beats: &[Beat], maze: &AnyMaze, numbers: &CellNumbers) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut before = Point::default();
    let mut onward = None;
    for &Beat { act, cell, side } in beats {
        let (place, packed_side) = if cell == before {
            (RelativePlace::Same, side)
        } else if Some(cell) == onward {
            (RelativePlace::Onward, side)
        } else if side.is_none()
            && let Some(way) = (0..8).map(Side::new).find(|&way| maze.neighbour(before, way) == Some(cell))
        {
            (RelativePlace::Beside, Some(way))
        } else {
            (RelativePlace::Far, side)
        };
        let is_far = matches!(place, RelativePlace::Far);
        bytes.extend([act as u8, (place as u8) << 3 | packed_side.map_or(0, Side::number)]);
        if is_far {
            push_difference(&mut bytes, numbers.between(before, cell));
        }
        before = cell;
        onward = side.and_then(|side| maze.neighbour(cell, side));
    }
    bytes
}

/// Appends a number at seven bits a byte, the lowest first. The very lowest bit is the sign, and the top
/// bit of a byte says that another follows.
fn push_difference(bytes: &mut Vec<u8>, difference: isize) {
    let mut rest = difference.unsigned_abs() << 1 | usize::from(difference < 0);
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}
