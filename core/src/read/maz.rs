//! Binary micromouse `.maz`: a byte of walls for each cell, column by column from the bottom left.

use crate::maze::Direction::{East, North, South, West};
use crate::maze::{ParsedMaze, Sides};
use crate::problem::{Problem, Result};

/// The width and the height of every such maze, in cells.
pub(crate) const SIDE: usize = 16;
/// The bit of a cell's byte that is set if it has a wall to the west.
const WEST_WALL: u8 = 8;
/// Files of up to this many bytes are recognised, though only one size is read. So a maze of another size,
/// such as the half-size contest's, gets a message that says what is wrong with it.
const LONGEST_ALIKE: usize = 64 * 64;

pub(super) fn recognises(bytes: &[u8]) -> bool {
    has_only_walls(bytes) || has_closed_border(bytes)
}

/// Some robots keep marks of their own in the high bits. No text has a wall in each of the 64 places by chance.
fn has_closed_border(bytes: &[u8]) -> bool {
    let is_closed = |x: usize, y: usize, side| !Sides::from_walls(bytes[x * SIDE + y]).has(side);
    let last = SIDE - 1;
    bytes.len() == SIDE * SIDE
        && !bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
        && (0..SIDE).all(|at| {
            is_closed(0, at, West)
                && is_closed(last, at, East)
                && is_closed(at, 0, South)
                && is_closed(at, last, North)
        })
}

/// Whether every byte could be a set of walls, and most of the west border is closed. As text, such bytes
/// would all be control codes, which only a blank file is made of.
fn has_only_walls(bytes: &[u8]) -> bool {
    let west_border = bytes.iter().take(SIDE);
    bytes.len() <= LONGEST_ALIKE
        && bytes.iter().all(|&byte| byte < 16)
        && !bytes.iter().all(u8::is_ascii_whitespace)
        && west_border.filter(|&&byte| byte & WEST_WALL != 0).count() > SIDE / 2
}

pub(super) fn read(bytes: &[u8]) -> Result<ParsedMaze, Problem> {
    if bytes.len() != SIDE * SIDE {
        return Err(Problem::malformed(format!(
            "a binary .maz file has 256 bytes, and this has {}",
            bytes.len()
        ))
        .remedy("use a whole maze of 16x16 cells, or a drawing of it"));
    }
    let mut parsed = ParsedMaze::new(SIDE, SIDE)?;
    for (at, &walls) in bytes.iter().enumerate() {
        let x = at / SIDE;
        let y = SIDE - 1 - at % SIDE;
        parsed.cells.row_mut(y)[x] = Sides::from_walls(walls);
    }
    // The file has no endpoints, as those of a contest are always the same.
    parsed.assume_mouse_ends();
    Ok(parsed)
}
