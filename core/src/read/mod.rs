//! Reads mazes that any program wrote. The format is detected from the content.

mod boxes;
mod bytes;
mod drawing;
mod foreign;
mod format;
mod hex;
pub(crate) mod json;
mod json_grids;
mod marks;
pub(crate) mod maz;
mod num;
mod outlined;
mod outside;
#[cfg(feature = "formats")]
mod picture;
#[cfg(feature = "formats")]
mod picture_note;
#[cfg(feature = "formats")]
mod pictured_items;
mod text_line;
mod tiles;
mod traced;

use std::io::Read;

pub use self::format::is_binary_maze;
use self::format::unknown_format;
#[cfg(feature = "formats")]
pub(crate) use self::picture_note::PictureNote;
#[cfg(feature = "formats")]
pub(crate) use self::pictured_items::PicturedItems;
pub use self::traced::Traced;
pub use crate::formats::InputFormat;
use crate::key;
pub use crate::maze::ParsedMaze;
use crate::maze::{AnyMaze, Maze};
use crate::problem::{Error, Location, Problem, Remedy, Result};
use crate::text::decode;

/// How many lines may come before a maze, as a title.
const LEADING_LINES: usize = 30;
/// The remedy for one of our own files that can't be read back whole.
const READ_JSON_INSTEAD: &str = "write the maze as JSON too, and read that";

/// The lines by which the format of `text` is told: the first that aren't blank, trimmed.
fn leading_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).take(LEADING_LINES)
}

/// Reads maze files, with what the user knows about them that they don't say themselves.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::read::Reader;
///
/// let mut reader = Reader::default();
/// reader.walls = Some("o".into());
/// let maze = reader.parse(b"S.o\no.o\no.E\n", "map.txt")?.into_maze()?;
/// assert_eq!(maze.stats().solution_length, Some(4));
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reader {
    /// The format of the file. With `None`, it is detected from the content.
    pub format: Option<InputFormat>,
    /// The number of columns, for a file that doesn't make it clear.
    pub width: Option<usize>,
    /// The characters that are walls, in a text of tiles. `None` takes the commonest of the usual ones.
    /// For a picture it may be `dark` or `light`, which names the colour of its walls.
    pub walls: Option<String>,
}

impl Reader {
    /// Reads the maze in `bytes` as it stands, even if it breaks rules. Messages call the file `name`.
    ///
    /// # Errors
    ///
    /// If the file is malformed, with its line and column.
    pub fn parse(&self, bytes: &[u8], name: &str) -> Result<ParsedMaze> {
        let parsed = match self.binary_format(bytes) {
            Some(InputFormat::Maz) => {
                maz::read(bytes).map(|parsed| ParsedMaze { format: InputFormat::Maz, ..parsed })
            }
            #[cfg(feature = "formats")]
            Some(_) => picture::read(bytes, self),
            #[cfg(not(feature = "formats"))]
            Some(_) => Err(Problem::malformed("this build reads no pictures")
                .remedy("build it with the feature `formats`")),
            None => self.parse_text(&decode(bytes)),
        };
        self.finish(parsed, name)
    }

    /// Calls `look` with the line number and the maze of each line of a `.jsonl` data set, until `look`
    /// fails. Returns false, and never calls it, if the file is not a data set.
    ///
    /// # Errors
    ///
    /// Those of `look`.
    pub fn each_in_data_set(
        &self,
        bytes: &[u8],
        name: &str,
        mut look: impl FnMut(usize, Result<ParsedMaze>) -> Result<()>,
    ) -> Result<bool> {
        if self.binary_format(bytes).is_some() {
            return Ok(false);
        }
        let text = decode(bytes);
        if self.text_format(&text) != Some(InputFormat::Json) || !json::is_data_set(&text) {
            return Ok(false);
        }
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let on_its_line = |problem: Problem| {
                let column =
                    if let Some(&Location::File { column, .. }) = problem.location() { column } else { None };
                problem.at(Location::File { name: name.into(), line: Some(number), column })
            };
            let parsed = json::read(line, None).map_err(on_its_line);
            look(number, self.finish(parsed, name))?;
        }
        Ok(true)
    }

    /// Gives the maze or the problem its file's name, and checks the width that the user gave.
    fn finish(&self, parsed: Result<ParsedMaze, Problem>, name: &str) -> Result<ParsedMaze> {
        let parsed = parsed.map_err(|problem| Error::input(name, problem))?;
        if let Some(width) = self.width.filter(|&width| width != parsed.size().width) {
            let message = format!("it is {} cells wide, and not {width}", parsed.size().width);
            return Err(Error::input(name, Problem::conflict(message).remedy(Remedy::Unset(key::WIDTH))));
        }
        Ok(ParsedMaze { name: name.into(), ..parsed })
    }

    fn parse_text(&self, text: &str) -> Result<ParsedMaze, Problem> {
        let text = trimmed(text);
        let Some(first_line) = text.lines().position(|line| !line.trim().is_empty()) else {
            return Err(Problem::malformed("it is empty, and holds no maze"));
        };
        let format = self.text_format(text).ok_or_else(|| unknown_format(text, first_line + 1))?;
        let is_detected = self.format.is_none() && self.walls.is_none();
        if is_detected && let Some(problem) = foreign::problem(text, Some(format)) {
            return Err(problem);
        }
        let read = match format {
            InputFormat::Json => json::read,
            InputFormat::Csv => boxes::read,
            InputFormat::Num => num::read,
            InputFormat::Drawing => drawing::read,
            InputFormat::Hex => hex::read,
            InputFormat::Tiles | InputFormat::Blocks => {
                return tiles::read(text, self.format, self.walls.as_deref());
            }
            InputFormat::Maz | InputFormat::Picture => unreachable!("{format} is read as bytes"),
        };
        if self.walls.is_some() {
            return Err(Problem::conflict(format!("{format} has no characters for walls"))
                .remedy(Remedy::Unset(key::WALL)));
        }
        Ok(ParsedMaze { format, ..read(text, self.width)? })
    }
}

/// Drops the Ctrl-Z with which old editors end a file, and the second byte order mark that some programs add.
fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}')
}

/// The column, from 1, at which `part` starts in `line`. `part` must be a slice of `line`.
fn column_of(part: &str, line: &str) -> usize {
    line[..part.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1
}

impl Maze {
    /// Reads a maze of squares in any format that `mazehost solve` reads. A [`Reader`] has more choices.
    ///
    /// # Errors
    ///
    /// As for [`AnyMaze::read`], or if the maze is not one of squares.
    pub fn read(input: impl Read) -> Result<Self> {
        let not_square = |error: Error| Error::input("the maze", error.problems()[0].clone());
        AnyMaze::read(input)?.try_into().map_err(not_square)
    }
}

impl AnyMaze {
    /// Reads a maze in any format that `mazehost solve` reads. A [`Reader`] has more choices.
    ///
    /// # Errors
    ///
    /// If the input is malformed, with its line and column, or has no entry or no exit.
    pub fn read(mut input: impl Read) -> Result<Self> {
        let name = "the maze";
        let reader = Reader::default();
        let mut parsed = reader.parse(&reader.bytes(&mut input, name)?, name)?;
        parsed.interpret();
        parsed.into_maze()
    }
}
