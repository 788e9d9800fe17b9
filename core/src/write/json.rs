//! Our own JSON: one object on one line, which is also a record of a data set.

use std::io::{self, Write};

use super::json_lists::write_passages;
use super::subject::Subject;
use crate::maze::{Answers, AnyMaze, Maze};
use crate::read::json::{FORMAT, GRIDS_VERSION, VERSION};

pub(super) fn write(Subject { maze, style, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    let answers = style.answers();
    let mut text = Vec::new();
    if let Version::Walls(_) = Version::of(maze) {
        append(maze, None, answers, &mut text)?;
        return out.write_all(&text);
    }
    append_head(maze, None, answers, &mut text)?;
    out.write_all(&text)?;
    write_passages(maze, answers, out)
}

/// The version of the format that holds a maze.
#[derive(Clone, Copy)]
enum Version<'a> {
    /// Rows of hex digits, which hold only squares.
    Walls(&'a Maze),
    /// A list of cells and of the passages between them.
    Passages,
}

impl<'a> Version<'a> {
    fn of(maze: &'a AnyMaze) -> Self {
        maze.as_square().map_or(Self::Passages, Self::Walls)
    }
}

/// Writes a field of an object that already has one, and so starts with a comma.
fn field(text: &mut impl Write, name: &str, value: &impl serde::Serialize) -> io::Result<()> {
    for part in [",\"", name, "\":"] {
        text.write_all(part.as_bytes())?;
    }
    Ok(serde_json::to_writer(text, value)?)
}

/// Where a maze stands in a data set.
#[derive(Clone, Copy)]
pub(crate) struct DatasetPlace<'a> {
    pub index: u64,
    /// The name of its split, if the set is split.
    pub split: Option<&'a str>,
}

/// Appends `maze` to `text`, as one line.
pub(crate) fn append(
    maze: &AnyMaze,
    place: Option<DatasetPlace>,
    answers: Answers,
    text: &mut Vec<u8>,
) -> io::Result<()> {
    append_head(maze, place, answers, text)?;
    match Version::of(maze) {
        Version::Walls(squares) => append_walls(squares, answers, text),
        Version::Passages => write_passages(maze, answers, text),
    }
}

/// Opens the object, and appends the fields that both versions have.
fn append_head(
    maze: &AnyMaze,
    place: Option<DatasetPlace>,
    answers: Answers,
    text: &mut Vec<u8>,
) -> io::Result<()> {
    text.extend_from_slice(b"{\"format\":");
    serde_json::to_writer(&mut *text, FORMAT)?;
    let version = match Version::of(maze) {
        Version::Walls(_) => VERSION,
        Version::Passages => GRIDS_VERSION,
    };
    field(text, "version", &version)?;
    if let Some(DatasetPlace { index, split }) = place {
        field(text, "index", &index)?;
        if let Some(split) = split {
            field(text, "split", &split)?;
        }
    }
    // The settings go with the seed, as an option may give the answer away too, such as the word of `letters`.
    if answers == Answers::Given
        && let Some((origin, seed)) = &maze.annotations.origin
    {
        field(text, "seed", seed)?;
        text.extend_from_slice(b",\"settings\":");
        text.extend_from_slice(origin.json.as_bytes());
    }
    if maze.annotations.has_rooms {
        field(text, "rooms", &true)?;
    }
    if maze.is_tile_map() {
        field(text, "tiles", &true)?;
        let lone_floor: Vec<_> = maze.lone_floor().collect();
        if !lone_floor.is_empty() {
            field(text, "lone_floor", &lone_floor)?;
        }
    }
    // The fields of the tiling go among these, so its braces are left out.
    let tiling = serde_json::to_vec(&maze.tiling())?;
    text.push(b',');
    text.extend_from_slice(&tiling[1..tiling.len() - 1]);
    if let Some(excerpt) = maze.excerpt() {
        field(text, "corner", &excerpt.corner)?;
    }
    field(text, "entry", &maze.marked_entry())?;
    let exit = maze.marked_exit();
    field(text, "exit", &exit)?;
    if maze.exits.len() > 1 {
        let more_exits: Vec<_> = maze.exits.iter().filter(|&&other| Some(other) != exit).collect();
        field(text, "more_exits", &more_exits)?;
    }
    if let Some(outside) = &maze.annotations.outline {
        field(text, "outside", &outside.runs())?;
    }
    if !maze.items().is_empty() {
        field(text, "items", &maze.items())?;
    }
    Ok(())
}

/// Appends the fields of [`Version::Walls`], and closes the object. They bypass `serde`, as the walls and
/// the path need no escaping and are nearly all of the bytes.
fn append_walls(maze: &Maze, answers: Answers, text: &mut Vec<u8>) -> io::Result<()> {
    text.extend_from_slice(b",\"walls\":[");
    // All digits are made in one pass, as a short row is too short for vector instructions.
    let digits: Vec<_> = maze.cells_with_gaps().all().iter().map(|sides| sides.hex_digit()).collect();
    for y in 0..maze.height() {
        text.extend_from_slice(if y == 0 { b"\"" } else { b",\"" });
        text.extend_from_slice(&digits[maze.size().row(y)]);
        text.push(b'"');
    }
    text.push(b']');
    if answers == Answers::Withheld {
        text.extend_from_slice(b"}\n");
        return Ok(());
    }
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
