//! Micromouse `.num`: a line `X Y N E S W` for each cell, counted from the bottom left.

use std::io::{self, Write};

use super::subject::Subject;
use crate::maze::Direction;

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let maze = subject.squares()?;
    let mut cells = (0..maze.width()).flat_map(|x| (0..maze.height()).map(move |up| (x, up)));
    cells.try_for_each(|(x, up)| {
        let [north, east, south, west] =
            Direction::ALL.map(|side| u8::from(maze.has_wall((x, maze.height() - 1 - up), side)));
        writeln!(out, "{x} {up} {north} {east} {south} {west}")
    })
}
