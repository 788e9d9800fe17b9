//! The hex file: one digit a cell, whose bits are its closed walls.

use std::io::{self, Write};

use crate::Maze;

/// Arithmetic and not a table, so that whole rows are encoded with vector instructions.
#[inline]
pub(crate) fn digit(passages: u8) -> u8 {
    let walls = !passages & 0xF;
    walls + if walls > 9 { b'A' - 10 } else { b'0' }
}

pub(crate) fn write(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    const CHUNK: usize = 1 << 16;
    let mut text = Vec::new();
    for row in maze.rows() {
        for part in row.chunks(CHUNK) {
            if text.len() >= CHUNK {
                out.write_all(&text)?;
                text.clear();
            }
            text.extend(part.iter().map(|&passages| digit(passages)));
        }
        text.push(b'\n');
    }
    write!(text, "\n{}\n{}\n", maze.entry(), maze.exit())?;
    for moves in maze.solution().unwrap_or_default().chunks(CHUNK) {
        out.write_all(&text)?;
        text.clear();
        text.extend(moves.iter().map(|direction| direction.letter() as u8));
    }
    text.push(b'\n');
    out.write_all(&text)
}

impl Maze {
    /// The maze as a hex file: a digit for each cell, then the entry, the exit and the solution.
    pub fn to_hex(&self) -> String {
        let mut bytes = Vec::new();
        let _ = write(self, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
