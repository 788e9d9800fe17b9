//! The hex file: one digit a cell, whose bits are its closed walls.

use std::io::{self, Write};

use crate::maze::Maze;

/// Whether a file has the solution of its maze, and the seed from which that could be had.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Answers {
    Given,
    Withheld,
}

impl Maze {
    pub(crate) fn write_hex(&self, answers: Answers, out: &mut dyn Write) -> io::Result<()> {
        /// About so many bytes are written at a time, so that a huge maze is never held as text.
        const CHUNK: usize = 1 << 16;
        // The file has no keys, so a path that fetched them would not be a shortest one.
        if self.has_locks() {
            return Self(self.without_items()).write_hex(answers, out);
        }
        let mut text = Vec::new();
        for row in self.cells_to_write().rows() {
            for part in row.chunks(CHUNK) {
                if text.len() >= CHUNK {
                    out.write_all(&text)?;
                    text.clear();
                }
                text.extend(part.iter().map(|sides| sides.hex_digit()));
            }
            text.push(b'\n');
        }
        if self.excerpt().is_some() {
            return out.write_all(&text);
        }
        write!(text, "\n{}\n{}\n", self.entry(), self.exit())?;
        if answers == Answers::Withheld {
            return out.write_all(&text);
        }
        for moves in self.solution().unwrap_or_default().chunks(CHUNK) {
            out.write_all(&text)?;
            text.clear();
            text.extend(moves.iter().map(|direction| direction.letter() as u8));
        }
        text.push(b'\n');
        out.write_all(&text)
    }

    /// The maze as a hex file: a digit for each cell, then the entry, the exit and the solution. It has
    /// no place for items, so its path is the direct one, whatever locks there are.
    pub fn to_hex(&self) -> String {
        let mut bytes = Vec::new();
        // Writing to memory can't fail.
        let _ = self.write_hex(Answers::Given, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
