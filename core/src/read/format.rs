//! Detects the format of a file from its content, unless the user has named it.

use super::{READ_JSON_INSTEAD, Reader, boxes, drawing, foreign, hex, json, leading_lines, maz, num, tiles};
use crate::formats::{InputFormat, OutputFormat, PictureKind, ReadBack, unread_picture};
use crate::key;
use crate::problem::{Problem, Remedy};
use crate::text::listed;

/// Says whether a text seems to be in some format. It is given the first lines that aren't blank, trimmed,
/// and there is at least one.
type Recognise = fn(&[&str]) -> bool;

/// The first format to recognise a text reads it. Hex files and maps of tiles can look alike, so hex is tried
/// twice: strictly before tiles, and leniently after them.
const TEXT_FORMATS: [(InputFormat, Recognise); 7] = [
    (InputFormat::Json, json::recognises),
    (InputFormat::Csv, boxes::recognises),
    (InputFormat::Num, num::recognises),
    (InputFormat::Drawing, drawing::recognises),
    (InputFormat::Hex, hex::is_certain),
    (InputFormat::Tiles, tiles::recognises),
    (InputFormat::Hex, hex::recognises),
];

impl InputFormat {
    /// The format that `text` seems to be in. It is never [`Blocks`](Self::Blocks), since those can be told
    /// from other tiles only by reading them.
    #[doc(hidden)]
    pub fn detect(text: &str) -> Option<Self> {
        let lines: Vec<_> = leading_lines(text).collect();
        if lines.is_empty() {
            return None;
        }
        TEXT_FORMATS.iter().find(|(_, recognises)| recognises(&lines)).map(|&(format, _)| format)
    }
}

impl Reader {
    /// The format to read `bytes` in, or `None` if they are to be read as text.
    pub(super) fn binary_format(&self, bytes: &[u8]) -> Option<InputFormat> {
        match self.format {
            Some(InputFormat::Maz | InputFormat::Picture) => self.format,
            None | Some(InputFormat::Tiles | InputFormat::Blocks) if PictureKind::of(bytes).is_some() => {
                Some(InputFormat::Picture)
            }
            None if maz::recognises(bytes) => Some(InputFormat::Maz),
            _ => None,
        }
    }

    /// The format to read `text` in, or `None` if it is in none that is known.
    pub(super) fn text_format(&self, text: &str) -> Option<InputFormat> {
        if self.format.is_some() {
            return self.format;
        }
        if self.walls.is_some() {
            return Some(InputFormat::Tiles);
        }
        // Some lines of these documents could pass for a maze, so they are ruled out first.
        let is_other_document = unread_picture(text.as_bytes()).is_some()
            || text.trim_start().starts_with("<?xml")
            || write_only_format(text).is_some();
        if is_other_document { None } else { InputFormat::detect(text) }
    }
}

/// Whether a file that starts with these bytes is a maze that is not text.
#[doc(hidden)]
pub fn is_binary_maze(bytes: &[u8]) -> bool {
    Reader::default().binary_format(bytes).is_some()
}

/// What to call `text`, if it is in a format that we write but can't read, not even from a screenshot.
fn write_only_format(text: &str) -> Option<&'static str> {
    let start = &text[..text.floor_char_boundary(256)];
    OutputFormat::ALL.iter().find_map(|format| match format.facts().read_back {
        ReadBack::No { called, is_one } => is_one(start).then_some(called),
        ReadBack::Yes | ReadBack::AsDrawing | ReadBack::AsScreenshot => None,
    })
}

/// The problem of a text in no format that can be read. `line` is its first line that isn't blank.
pub(super) fn unknown_format(text: &str, line: usize) -> Problem {
    if let Some(kind) = write_only_format(text) {
        return Problem::malformed(format!("it is {kind}, which is not read")).remedy(READ_JSON_INSTEAD);
    }
    if let Some(kind) = unread_picture(text.as_bytes()) {
        return Problem::malformed(format!("it is {kind}, which is not read"))
            .remedy("export it as a PNG, or take a screenshot of it");
    }
    if let Some(problem) = foreign::problem(text, None) {
        return problem;
    }
    let what = if text.contains('\0') {
        format!("this is not a text file, a .maz, or a {}", PictureKind::IN_WORDS)
    } else {
        "this is no maze format that is known".into()
    };
    let known = listed(InputFormat::ALL.iter().map(|format| format.facts().in_words), "or");
    let mut problem = Problem::malformed_at(line, 1, what).remedy(format!("use {known}"));
    if foreign::may_be_tiles(text) {
        problem = problem.remedy(Remedy::set(key::WALL, "CHARS"));
    }
    problem.remedy(Remedy::set(key::FROM, "FORMAT"))
}
