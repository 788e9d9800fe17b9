//! Micromouse `.num`: a line `X Y N E S W` for each cell, counted from the bottom left.

use std::io::{self, Write};

use super::subject::Subject;
use crate::maze::Direction;

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let maze = subject.squares()?;
    let cells = maze.cells_to_write();
    for x in 0..maze.width() {
        for up in 0..maze.height() {
            let sides = cells.row(maze.height() - 1 - up)[x];
            let [north, east, south, west] = Direction::ALL.map(|side| u8::from(!sides.has(side)));
            writeln!(out, "{x} {up} {north} {east} {south} {west}")?;
        }
    }
    Ok(())
}
