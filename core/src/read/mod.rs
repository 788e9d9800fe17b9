//! Reads mazes that any program wrote. The format is told from the content.

mod blocks;
mod boxes;
mod drawing;
mod hex;
pub(crate) mod json;
mod json_grids;
mod marks;
mod num;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use crate::maze::{AnyMaze, Maze};
pub use crate::maze::{InputFormat, ParsedMaze};
use crate::problem::{Error, Location, Problem, Remedy, Result, look_up};
use crate::text::{decode, fill_to, fold};

/// Enough for the hex file of the largest maze.
const INPUT_LIMIT: u64 = 2 << 30;
/// This much is looked at before the rest is read, so that endless rubbish is refused at once.
const HEAD_LEN: u64 = 1 << 20;
/// How many lines may come before a maze, as a title.
const LEADING_LINES: usize = 30;

/// Given the first lines that aren't blank.
type Recognise = fn(&[&str]) -> bool;
/// Given the text, and the width if the user knows it.
type Parse = fn(&str, Option<usize>) -> Result<ParsedMaze, Problem>;

/// In the order of [`InputFormat`]. The first to recognise a file reads it.
const READERS: [(InputFormat, Recognise, Parse); 6] = [
    (InputFormat::Json, json::recognises, json::read),
    (InputFormat::Csv, boxes::recognises, boxes::read),
    (InputFormat::Num, num::recognises, num::read),
    (InputFormat::Drawing, drawing::recognises, drawing::read),
    (InputFormat::Blocks, blocks::recognises, blocks::read),
    (InputFormat::Hex, hex::recognises, hex::read),
];

impl InputFormat {
    /// The format that `text` seems to be in.
    pub fn detect(text: &str) -> Option<Self> {
        let lines: Vec<_> =
            text.lines().map(str::trim).filter(|line| !line.is_empty()).take(LEADING_LINES).collect();
        READERS
            .iter()
            .find(|(_, recognises, _)| !lines.is_empty() && recognises(&lines))
            .map(|reader| reader.0)
    }
}

impl FromStr for InputFormat {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        if ["ascii", "unicode", "micromouse"].contains(&fold(name).as_str()) {
            return Ok(Self::Drawing);
        }
        look_up("input format", name, &READERS, |reader| reader.0.name()).map(|reader| reader.0)
    }
}

/// Reads maze files, with what the user knows about them that they don't say themselves.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Reader {
    /// `None` tells it from the content.
    pub format: Option<InputFormat>,
    /// The columns, where a file doesn't make them clear.
    pub width: Option<usize>,
}

impl Reader {
    /// The bytes of a maze file.
    ///
    /// # Errors
    ///
    /// As for [`bytes`](Self::bytes).
    pub fn file_bytes(self, path: &Path) -> Result<Vec<u8>> {
        let name = path.display().to_string();
        let mut file = File::open(path).map_err(|error| Error::io(format!("read {name}"), error))?;
        if file.metadata().is_ok_and(|file| file.len() > INPUT_LIMIT) {
            return Err(too_long(&name));
        }
        self.bytes(&mut file, &name)
    }

    /// All of `input`, which is called `name` in errors.
    ///
    /// # Errors
    ///
    /// If it fails, is past the limit of 2 GiB, or is long and plainly no maze.
    pub fn bytes(self, input: &mut dyn Read, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut read_up_to = |len: u64, bytes: &mut Vec<u8>| {
            fill_to(len, &mut *input, bytes).map_err(|error| Error::io(format!("read {name}"), error))
        };
        if read_up_to(HEAD_LEN, &mut bytes)? {
            let head = decode(&bytes);
            // The head ends in the middle of something, so a problem near its end proves nothing.
            let is_certain = |problem: &Problem| {
                problem
                    .location()
                    .and_then(Location::line)
                    .is_some_and(|line| line + 2 < head.lines().count())
                    || self.format.or_else(|| InputFormat::detect(&head)).is_none()
            };
            if let Some(problem) = (Self { width: None, ..self }).parse_text(&head).err().filter(is_certain) {
                return Err(Error::input(name, problem));
            }
            if read_up_to(INPUT_LIMIT + 1, &mut bytes)? {
                return Err(too_long(name));
            }
        }
        Ok(bytes)
    }

    /// The maze as the file called `name` has it.
    ///
    /// # Errors
    ///
    /// If the file is malformed, with its line and column.
    pub fn parse(self, bytes: &[u8], name: &str) -> Result<ParsedMaze> {
        let parsed = self.parse_text(&decode(bytes)).map_err(|problem| Error::input(name, problem))?;
        Ok(ParsedMaze { name: name.into(), ..parsed })
    }

    fn parse_text(self, text: &str) -> Result<ParsedMaze, Problem> {
        // Old editors end a file with Ctrl-Z, and some tools add a second byte order mark.
        let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
        let Some(first_line) = text.lines().position(|line| !line.trim().is_empty()) else {
            return Err(Problem::malformed("it is empty, and holds no maze"));
        };
        let format = self.format.or_else(|| InputFormat::detect(text)).ok_or_else(|| {
            let what = if text.contains('\0') {
                "this is not a text file"
            } else {
                "this is no maze format that is known"
            };
            Problem::malformed_at(first_line + 1, 1, what)
                .remedy("use hex, box CSV, a line drawing, block text, .num or mazehost's JSON")
                .remedy(Remedy::set("from", "FORMAT"))
        })?;
        let parsed = READERS[format as usize].2(text, self.width)?;
        if let Some(width) = self.width.filter(|&width| width != parsed.size().width) {
            let message = format!("it is {} cells wide, and not {width}", parsed.size().width);
            return Err(Problem::conflict(message).remedy(Remedy::Unset("width")));
        }
        Ok(ParsedMaze { format, ..parsed })
    }
}

fn too_long(name: &str) -> Error {
    Error::input(name, Problem::past_limit("it is past the limit of 2 GiB for a maze file"))
}

/// The column, from 1, at which `part` starts in `line`. It must be a slice of it.
fn column_of(part: &str, line: &str) -> usize {
    line[..part.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1
}

impl Maze {
    /// Reads a maze of squares in any format that `mazehost solve` reads. A [`Reader`] has more choices.
    ///
    /// # Errors
    ///
    /// As for [`AnyMaze::read`], or if its grid is another.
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
        let (name, reader) = ("the maze", Reader::default());
        let mut parsed = reader.parse(&reader.bytes(&mut input, name)?, name)?;
        parsed.interpret();
        parsed.into_maze()
    }
}
