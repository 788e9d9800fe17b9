//! Our own JSON: one object on one line, which is also a record of a data set.

use std::io::{self, Write};

use super::Subject;
use crate::maze::{Maze, Point};
use crate::read::json::{FORMAT, VERSION};

pub(super) fn write(Subject { maze, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    let mut text = Vec::new();
    append(maze, None, &mut text)?;
    out.write_all(&text)
}

/// `place` is the index and the split of a maze in a data set.
///
/// Written by hand, as the walls and the path need no escaping and are nearly all of the bytes.
pub(crate) fn append(maze: &Maze, place: Option<(u64, Option<&str>)>, text: &mut Vec<u8>) -> io::Result<()> {
    fn field(text: &mut Vec<u8>, name: &str, value: &impl serde::Serialize) -> io::Result<()> {
        for part in [",\"", name, "\":"] {
            text.extend_from_slice(part.as_bytes());
        }
        Ok(serde_json::to_writer(text, value)?)
    }
    text.extend_from_slice(b"{\"format\":");
    serde_json::to_writer(&mut *text, FORMAT)?;
    field(text, "version", &VERSION)?;
    if let Some((index, split)) = place {
        field(text, "index", &index)?;
        split.iter().try_for_each(|split| field(text, "split", split))?;
    }
    if let Some((origin, seed)) = &maze.origin {
        field(text, "seed", seed)?;
        text.extend_from_slice(b",\"settings\":");
        text.extend_from_slice(origin.json.as_bytes());
    }
    if maze.has_rooms {
        field(text, "rooms", &true)?;
    }
    field(text, "width", &maze.width())?;
    field(text, "height", &maze.height())?;
    field(text, "entry", &maze.entry())?;
    let exit = maze.exit();
    field(text, "exit", &exit)?;
    if maze.exits.len() > 1 {
        field(
            text,
            "more_exits",
            &maze.exits.iter().filter(|&&other| other != exit).collect::<Vec<&Point>>(),
        )?;
    }

    text.extend_from_slice(b",\"walls\":[");
    // All digits are made in one pass, as a short row is too short for vector instructions.
    let digits: Vec<_> = maze.cells_with_gaps().all().iter().map(|sides| sides.hex_digit()).collect();
    for y in 0..maze.height() {
        text.extend_from_slice(if y == 0 { b"\"" } else { b",\"" });
        text.extend_from_slice(&digits[maze.size().row(y)]);
        text.push(b'"');
    }
    text.push(b']');
    field(text, "length", &maze.solution().map(<[_]>::len))?;
    match maze.solution() {
        Some(path) => {
            text.extend_from_slice(b",\"solution\":\"");
            text.extend(path.iter().map(|direction| direction.letter() as u8));
            text.extend_from_slice(b"\"}\n");
        }
        None => text.extend_from_slice(b",\"solution\":null}\n"),
    }
    Ok(())
}
