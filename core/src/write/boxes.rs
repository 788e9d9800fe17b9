//! Box CSV: a row for each cell, with its four walls and whether it is the start or an end.

use std::collections::HashSet;
use std::io::{self, Write};

use super::subject::Subject;
use crate::maze::Direction::{East, North, South, West};

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let maze = subject.squares()?;
    let cells = maze.cells_with_gaps();
    let size = maze.size();
    let exits: HashSet<_> = maze.marked_exits().iter().map(|exit| exit.index(size)).collect();
    writeln!(out, "left, top, right, bottom, start, end")?;
    for cell in (0..size.height).flat_map(|y| size.row(y)) {
        let [left, top, right, bottom] =
            [West, North, East, South].map(|side| u8::from(!cells[cell].has(side)));
        let is_start = Some(cell) == maze.marked_entry().map(|entry| entry.index(size));
        let is_end = exits.contains(&cell);
        writeln!(out, "{left}, {top}, {right}, {bottom}, {is_start}, {is_end}")?;
    }
    Ok(())
}
