//! Reads mazes that any program wrote. The format is told from the content.

mod blocks;
mod boxes;
mod causes;
mod drawing;
mod hex;
pub(crate) mod json;
mod marks;
mod num;
mod parsed;

use std::io::Read;

pub(crate) use self::parsed::ParsedMaze;
use crate::error::Cause;
use crate::text::{decode, fill_to, fold, look_up, printable};
use crate::{Error, Maze, Result};

/// Enough for the hex file of the largest maze.
pub(crate) const INPUT_LIMIT: u64 = 2 << 30;
/// This much is looked at before the rest is read, so that endless rubbish is refused at once.
const HEAD_LEN: usize = 1 << 20;
/// How many lines may come before a maze, as a title.
const LEADING_LINES: usize = 30;

pub(crate) struct Reader {
    pub name: &'static str,
    /// The formats written that this reads.
    reads: &'static [&'static str],
    /// Given the first lines that aren't blank.
    recognises: fn(&[&str]) -> bool,
    /// Given the text, and the width if the user knows it.
    read: fn(&str, Option<usize>) -> Result<ParsedMaze, Flaw>,
}

/// The first to recognise a file reads it.
static READERS: [Reader; 6] = [
    Reader { name: "json", reads: &[], recognises: json::recognises, read: json::read },
    Reader { name: "csv", reads: &[], recognises: boxes::recognises, read: boxes::read },
    Reader { name: "num", reads: &[], recognises: num::recognises, read: num::read },
    Reader {
        name: "drawing",
        reads: &["ascii", "unicode", "micromouse"],
        recognises: drawing::recognises,
        read: drawing::read,
    },
    Reader { name: "blocks", reads: &[], recognises: blocks::recognises, read: blocks::read },
    Reader { name: "hex", reads: &[], recognises: hex::recognises, read: hex::read },
];

impl Reader {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let by_format = READERS.iter().find(|reader| reader.reads.contains(&fold(name).as_str()));
        by_format.map_or_else(|| look_up("input format", name, &READERS, |reader| reader.name), Ok)
    }

    pub fn detect(text: &str) -> Option<&'static Self> {
        let lines: Vec<_> =
            text.lines().map(str::trim).filter(|line| !line.is_empty()).take(LEADING_LINES).collect();
        READERS.iter().find(|reader| !lines.is_empty() && (reader.recognises)(&lines))
    }
}

/// What the user knows about a file that it doesn't say itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    pub reader: Option<&'static Reader>,
    pub width: Option<usize>,
}

/// Why a file could not be read.
#[derive(Debug)]
pub(crate) struct Flaw {
    /// The line and the column, from 1.
    place: Option<(usize, usize)>,
    message: String,
}

impl Flaw {
    fn at(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self { place: Some((line, column)), message: message.into() }
    }

    fn in_file(&self, name: &str) -> Error {
        let place = self.place.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
        Cause::Input(format!("{}{place}: {}", printable(name), self.message)).into()
    }
}

impl From<String> for Flaw {
    fn from(message: String) -> Self {
        Self { place: None, message }
    }
}

/// All of `input`, which is called `name` in errors.
pub(crate) fn slurp(mut input: impl Read, name: &str, hints: Hints) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read_up_to = |len: u64, bytes: &mut Vec<u8>| {
        fill_to(len, &mut input, bytes).map_err(|error| Error::io(format!("read {name}"), error))
    };
    if read_up_to(HEAD_LEN as u64, &mut bytes)? {
        let head = decode(&bytes);
        // The head ends in the middle of something, so a flaw near its end proves nothing.
        let is_certain = |flaw: &Flaw| {
            flaw.place.is_some_and(|(line, _)| line + 2 < head.lines().count())
                || hints.reader.or_else(|| Reader::detect(&head)).is_none()
        };
        if let Some(flaw) = parse_text(&head, Hints { width: None, ..hints }).err().filter(is_certain) {
            return Err(flaw.in_file(name));
        }
        if read_up_to(INPUT_LIMIT + 1, &mut bytes)? {
            return Err(too_long(name));
        }
    }
    Ok(bytes)
}

pub(crate) fn too_long(name: &str) -> Error {
    Flaw::from("it is past the limit of 2 GiB for a maze file".to_owned()).in_file(name)
}

pub(crate) fn parse(bytes: &[u8], name: &str, hints: Hints) -> Result<ParsedMaze> {
    let mut parsed = parse_text(&decode(bytes), hints).map_err(|flaw| flaw.in_file(name))?;
    parsed.name = name.into();
    Ok(parsed)
}

fn parse_text(text: &str, hints: Hints) -> Result<ParsedMaze, Flaw> {
    // Old editors end a file with Ctrl-Z, and some tools add a second byte order mark.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    let Some(first_line) = text.lines().position(|line| !line.trim().is_empty()) else {
        return Err("it is empty, and holds no maze".to_owned().into());
    };
    let reader = hints.reader.or_else(|| Reader::detect(text)).ok_or_else(|| {
        let what = if text.contains('\0') {
            "this is not a text file"
        } else {
            "this is no maze format that is known"
        };
        Flaw::at(
            first_line + 1,
            1,
            format!(
                "{what}; hex, box CSV, line drawings, block text, \
                 .num and mazehost's JSON are read, and `--from` names one"
            ),
        )
    })?;
    let mut parsed = (reader.read)(text, hints.width)?;
    if let Some(width) = hints.width.filter(|&width| width != parsed.size.width) {
        return Err(format!("it is {} cells wide, and not {width}; drop `--width`", parsed.size.width).into());
    }
    parsed.format = reader.name;
    Ok(parsed)
}

/// The column, from 1, at which `part` starts in `line`. It must be a slice of it.
fn column_of(part: &str, line: &str) -> usize {
    line[..part.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1
}

impl Maze {
    /// Reads a maze in any format that `mazehost solve` reads, and solves it.
    ///
    /// # Errors
    ///
    /// If the input is malformed, with its line and column, or has no entry or no exit.
    pub fn read(input: impl Read) -> Result<Self> {
        let (name, hints) = ("the maze", Hints::default());
        let mut parsed = parse(&slurp(input, name, hints)?, name, hints)?;
        parsed.interpret();
        parsed.into_maze().map(Self::solved)
    }
}
