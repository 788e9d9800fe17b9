//! A `NumPy` array in the layout of maze-dataset's `connection_list`.

use std::io::{self, Write};

use npyz::{DType, WriteOptions, WriterBuilder};

use super::Subject;
use crate::{Direction, Maze};

pub(super) const BOOL: &str = "|b1";

pub(super) fn write(Subject { maze, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    write_header(BOOL, &[2, maze.height() as u64, maze.width() as u64], out)?;
    write_connections(maze, out)
}

/// What comes before the values of an array, which follow in row order.
pub(super) fn write_header(element: &str, dimensions: &[u64], out: &mut dyn Write) -> io::Result<()> {
    let element = DType::Plain(element.parse().map_err(io::Error::other)?);
    WriteOptions::new_header_only().dtype(element).shape(dimensions).writer(out).write_header_only().map(drop)
}

/// Whether each cell opens downwards, and then whether each opens to the right.
pub(super) fn write_connections(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    for side in [Direction::South, Direction::East] {
        for row in maze.rows() {
            line.clear();
            line.extend(row.iter().map(|cell| cell >> side as u8 & 1));
            out.write_all(&line)?;
        }
    }
    Ok(())
}
