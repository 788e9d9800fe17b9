//! Reads mazes that any program wrote. The format is told from the content.

mod boxes;
mod drawing;
mod hex;
pub(crate) mod json;
mod json_grids;
mod marks;
mod maz;
mod num;
mod outlined;
#[cfg(feature = "formats")]
mod picture;
mod tiles;
mod traced;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

pub use self::traced::Traced;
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

/// The first to recognise a text reads it.
const TEXT_FORMATS: [(InputFormat, Recognise); 6] = [
    (InputFormat::Json, json::recognises),
    (InputFormat::Csv, boxes::recognises),
    (InputFormat::Num, num::recognises),
    (InputFormat::Drawing, drawing::recognises),
    (InputFormat::Tiles, tiles::recognises),
    (InputFormat::Hex, hex::recognises),
];

impl InputFormat {
    /// The format that `text` seems to be in. Whether tiles are [blocks](Self::Blocks) shows only when they are read.
    pub fn detect(text: &str) -> Option<Self> {
        let lines: Vec<_> =
            text.lines().map(str::trim).filter(|line| !line.is_empty()).take(LEADING_LINES).collect();
        TEXT_FORMATS.iter().find(|(_, recognises)| !lines.is_empty() && recognises(&lines)).map(|row| row.0)
    }
}

impl FromStr for InputFormat {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        if ["ascii", "unicode", "micromouse"].contains(&fold(name).as_str()) {
            return Ok(Self::Drawing);
        }
        look_up("input format", name, &Self::ALL, |format| format.name()).copied()
    }
}

/// Reads maze files, with what the user knows about them that they don't say themselves.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reader {
    /// `None` tells it from the content.
    pub format: Option<InputFormat>,
    /// The columns, where a file doesn't make them clear.
    pub width: Option<usize>,
    /// The characters that are walls, in a text of tiles. `None` takes the commonest of the usual ones.
    pub walls: Option<String>,
}

impl Reader {
    /// The bytes of a maze file.
    ///
    /// # Errors
    ///
    /// As for [`bytes`](Self::bytes).
    pub fn file_bytes(&self, path: &Path) -> Result<Vec<u8>> {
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
    pub fn bytes(&self, input: &mut dyn Read, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut read_up_to = |len: u64, bytes: &mut Vec<u8>| {
            fill_to(len, &mut *input, bytes).map_err(|error| Error::io(format!("read {name}"), error))
        };
        if read_up_to(HEAD_LEN, &mut bytes)? {
            if let Some(problem) = self.problem_in_head(&bytes) {
                return Err(Error::input(name, problem));
            }
            if read_up_to(INPUT_LIMIT + 1, &mut bytes)? {
                return Err(too_long(name));
            }
        }
        Ok(bytes)
    }

    /// What is surely wrong with a file that starts with these bytes.
    fn problem_in_head(&self, bytes: &[u8]) -> Option<Problem> {
        let head = decode(bytes);
        if self.binary_format(bytes).is_some() || json::is_data_set(&head) {
            return None;
        }
        // The head ends in the middle of something, so a problem near its end proves nothing.
        let is_certain = |problem: &Problem| match self.text_format(&head) {
            Some(InputFormat::Tiles | InputFormat::Blocks) => false,
            Some(_) => problem
                .location()
                .and_then(Location::line)
                .is_some_and(|line| line + 2 < head.lines().count()),
            None => true,
        };
        Self { width: None, ..self.clone() }.parse_text(&head).err().filter(is_certain)
    }

    /// The maze as the file called `name` has it.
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
            Some(_) => picture::read(bytes, self.format),
            #[cfg(not(feature = "formats"))]
            Some(_) => Err(Problem::malformed("this build reads no pictures")
                .remedy("build it with the feature `formats`")),
            None => self.parse_text(&decode(bytes)),
        };
        self.finish(parsed, name)
    }

    /// Shows `look` each maze of a `.jsonl` data set with its line, until it fails. Returns false,
    /// having shown none, if the file is no data set.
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
        let text = decode(if self.binary_format(bytes).is_some() { &[] } else { bytes });
        let is_data_set = self.text_format(&text) == Some(InputFormat::Json) && json::is_data_set(&text);
        for (number, line) in
            (1..).zip(text.lines()).take_while(|_| is_data_set).filter(|(_, line)| !line.trim().is_empty())
        {
            let on_its_line = |problem: Problem| {
                let column =
                    if let Some(&Location::File { column, .. }) = problem.location() { column } else { None };
                problem.at(Location::File { name: name.into(), line: Some(number), column })
            };
            look(number, self.finish(json::read(line, None).map_err(on_its_line), name))?;
        }
        Ok(is_data_set)
    }

    fn finish(&self, parsed: Result<ParsedMaze, Problem>, name: &str) -> Result<ParsedMaze> {
        let parsed = parsed.map_err(|problem| Error::input(name, problem))?;
        if let Some(width) = self.width.filter(|&width| width != parsed.size().width) {
            let message = format!("it is {} cells wide, and not {width}", parsed.size().width);
            return Err(Error::input(name, Problem::conflict(message).remedy(Remedy::Unset("width"))));
        }
        Ok(ParsedMaze { name: name.into(), ..parsed })
    }

    fn binary_format(&self, bytes: &[u8]) -> Option<InputFormat> {
        match self.format {
            Some(InputFormat::Maz | InputFormat::Picture) => self.format,
            None | Some(InputFormat::Tiles | InputFormat::Blocks) if is_picture(bytes) => {
                Some(InputFormat::Picture)
            }
            None if maz::recognises(bytes) => Some(InputFormat::Maz),
            _ => None,
        }
    }

    fn text_format(&self, text: &str) -> Option<InputFormat> {
        // Drawings are no text mazes, whatever their lines look like.
        let is_drawing = text.starts_with("%PDF-")
            || text.trim_start().starts_with("<?xml")
            || text.trim_start().starts_with("<svg")
            || only_written(text).is_some();
        self.format
            .or(self.walls.as_ref().map(|_| InputFormat::Tiles))
            .or_else(|| InputFormat::detect(text).filter(|_| !is_drawing))
    }

    fn parse_text(&self, text: &str) -> Result<ParsedMaze, Problem> {
        let text = trimmed(text);
        let Some(first_line) = text.lines().position(|line| !line.trim().is_empty()) else {
            return Err(Problem::malformed("it is empty, and holds no maze"));
        };
        let format = self.text_format(text).ok_or_else(|| unknown_format(text, first_line + 1))?;
        let read = match format {
            InputFormat::Json => json::read,
            InputFormat::Csv => boxes::read,
            InputFormat::Num => num::read,
            InputFormat::Drawing => drawing::read,
            InputFormat::Hex => hex::read,
            _ => return tiles::read(text, self.format, self.walls.as_deref()),
        };
        if self.walls.is_some() {
            return Err(Problem::conflict(format!("{format} has no characters for walls"))
                .remedy(Remedy::Unset("wall")));
        }
        Ok(ParsedMaze { format, ..read(text, self.width)? })
    }
}

/// Whether a file that starts so is a PNG or a JPEG.
fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG\r\n\x1a\n") || bytes.starts_with(b"\xFF\xD8\xFF")
}

/// Whether a file that starts with these bytes is a maze that is not text.
pub fn is_binary_maze(bytes: &[u8]) -> bool {
    Reader::default().binary_format(bytes).is_some()
}

/// Old editors end a file with Ctrl-Z, and some tools add a second byte order mark.
fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}')
}

/// What `text` is, if it is in a format that is written and has no way back, not even as a picture.
fn only_written(text: &str) -> Option<&'static str> {
    let head = &text[..text.floor_char_boundary(256)];
    let kinds = [
        (head.split_whitespace().take(2).eq(["0", "SECTION"]), "a DXF"),
        (head.starts_with("mazehost maze, in millimetres\0"), "an STL"),
        (head.starts_with("<?xml") && head.contains("<map "), "a Tiled map"),
        (head.starts_with("<!doctype html>"), "a web page"),
        (head.contains("NUMPY\u{1}\0"), "a NumPy file"),
    ];
    kinds.into_iter().find_map(|(is_it, kind)| is_it.then_some(kind))
}

fn unknown_format(text: &str, line: usize) -> Problem {
    if let Some(kind) = only_written(text) {
        return Problem::malformed(format!("it is {kind}, which is not read"))
            .remedy("write the maze as JSON too, and read that");
    }
    let head = &text[..text.floor_char_boundary(4096)];
    let kinds = [("<svg", "an SVG"), ("%PDF-", "a PDF"), ("GIF8", "a GIF"), ("WEBPVP8", "a WebP picture")];
    if let Some((_, kind)) = kinds.into_iter().find(|(mark, _)| head.contains(mark)) {
        return Problem::malformed(format!("it is {kind}, which is not read"))
            .remedy("export it as a PNG, or take a screenshot of it");
    }
    let what = if text.contains('\0') {
        "this is not a text file, a PNG, a JPEG or a .maz"
    } else {
        "this is no maze format that is known"
    };
    Problem::malformed_at(line, 1, what)
        .remedy(
            "use a map of tiles, a matrix, a line drawing, hex, box CSV, .num, a picture or mazehost's JSON",
        )
        .remedy(Remedy::set("wall", "CHARS"))
        .remedy(Remedy::set("from", "FORMAT"))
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
