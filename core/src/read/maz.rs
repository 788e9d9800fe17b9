//! Binary micromouse `.maz`: a byte of walls for each cell, column by column from the bottom left.

use crate::maze::{ParsedMaze, Point, Sides};
use crate::problem::{Problem, Result};

const SIDE: usize = 16;
/// Other mazes of a byte a cell, such as the half-size contest's, are known so as to be refused by name.
const LONGEST_ALIKE: usize = 64 * 64;

/// Text has no room for so many control codes, unless it is blank.
pub(super) fn recognises(bytes: &[u8]) -> bool {
    let west_border = bytes.iter().take(SIDE);
    bytes.len() <= LONGEST_ALIKE
        && bytes.iter().all(|&byte| byte < 16)
        && !bytes.iter().all(u8::is_ascii_whitespace)
        && west_border.filter(|&&byte| byte & 8 != 0).count() > SIDE / 2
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
        parsed.cells.row_mut(SIDE - 1 - at % SIDE)[at / SIDE] = Sides::from_walls(walls);
    }
    // As in the contest: from the bottom left to the four cells in the centre.
    parsed.entry = Some(Point { x: 0, y: SIDE - 1 });
    parsed.exits = [(7, 7), (8, 7), (7, 8), (8, 8)].map(Point::from).into();
    Ok(parsed)
}
