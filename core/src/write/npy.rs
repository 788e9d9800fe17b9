//! A `NumPy` array in the layout of maze-dataset's `connection_list`.

use std::io::{self, Write};

use super::subject::Subject;
use crate::maze::{Direction, Maze};

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let maze = subject.squares()?;
    write_header("|b1", &[2, maze.height() as u64, maze.width() as u64], out)?;
    write_connections(maze, out)
}

/// Writes what comes before the values of an array, which follow in row order.
pub(super) fn write_header(element: &str, dimensions: &[u64], out: &mut dyn Write) -> io::Result<()> {
    /// The bytes of the magic number, the version and the length, which come before the description.
    const PREFIX: usize = 10;
    /// The description is padded with spaces, so that the header fills whole blocks of this length.
    const BLOCK: usize = 64;
    let lengths = dimensions.iter().map(|len| format!("{len}, ")).collect::<Vec<_>>().concat();
    let description = format!("{{'descr': '{element}', 'fortran_order': False, 'shape': ({lengths}), }}");
    let len = (PREFIX + description.len() + 1).next_multiple_of(BLOCK) - PREFIX;
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&(len as u16).to_le_bytes())?;
    writeln!(out, "{description:padded$}", padded = len - 1)
}

/// Writes whether each cell opens downwards, and then whether each opens to the right.
fn write_connections(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    let cells = maze.cells_to_write();
    let mut line = Vec::new();
    for side in [Direction::South, Direction::East] {
        for row in cells.rows() {
            line.clear();
            line.extend(row.iter().map(|cell| u8::from(cell.has(side))));
            out.write_all(&line)?;
        }
    }
    Ok(())
}
