//! Tells the format of a file from its content, or from the user's word for it.

use super::{LEADING_LINES, Reader, boxes, drawing, hex, json, maz, num, tiles};
use crate::formats::{InputFormat, OutputFormat, ReadBack};
use crate::key;
use crate::problem::{Problem, Remedy};
use crate::text::listed;

/// Given the first lines that aren't blank.
type Recognise = fn(&[&str]) -> bool;

/// The first to recognise a text reads it.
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
    /// The format that `text` seems to be in. Whether tiles are [blocks](Self::Blocks) shows only when they are read.
    #[doc(hidden)]
    pub fn detect(text: &str) -> Option<Self> {
        let lines: Vec<_> =
            text.lines().map(str::trim).filter(|line| !line.is_empty()).take(LEADING_LINES).collect();
        TEXT_FORMATS.iter().find(|(_, recognises)| !lines.is_empty() && recognises(&lines)).map(|row| row.0)
    }
}

impl Reader {
    pub(super) fn binary_format(&self, bytes: &[u8]) -> Option<InputFormat> {
        match self.format {
            Some(InputFormat::Maz | InputFormat::Picture) => self.format,
            None | Some(InputFormat::Tiles | InputFormat::Blocks) if is_picture(bytes) => {
                Some(InputFormat::Picture)
            }
            None if maz::recognises(bytes) => Some(InputFormat::Maz),
            _ => None,
        }
    }

    pub(super) fn text_format(&self, text: &str) -> Option<InputFormat> {
        // Drawings are no text mazes, whatever their lines look like.
        let is_drawing = text.starts_with("%PDF-")
            || text.trim_start().starts_with("<?xml")
            || text.trim_start().starts_with("<svg")
            || only_written(text).is_some();
        self.format
            .or(self.walls.as_ref().map(|_| InputFormat::Tiles))
            .or_else(|| InputFormat::detect(text).filter(|_| !is_drawing))
    }
}

/// Whether a file that starts so is a PNG or a JPEG.
fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG\r\n\x1a\n") || bytes.starts_with(b"\xFF\xD8\xFF")
}

/// Whether a file that starts with these bytes is a maze that is not text.
#[doc(hidden)]
pub fn is_binary_maze(bytes: &[u8]) -> bool {
    Reader::default().binary_format(bytes).is_some()
}

/// What `text` is, if it is in a format that is written and has no way back, not even as a picture.
fn only_written(text: &str) -> Option<&'static str> {
    let start = &text[..text.floor_char_boundary(256)];
    OutputFormat::ALL.iter().find_map(|format| match format.facts().read_back {
        ReadBack::No { called, is_one } => is_one(start).then_some(called),
        ReadBack::Yes | ReadBack::AsDrawing | ReadBack::AsScreenshot { .. } => None,
    })
}

/// What `text` is, if it is a kind of picture that is not read.
fn unread_picture(text: &str) -> Option<&'static str> {
    let start = &text[..text.floor_char_boundary(4096)];
    let own = OutputFormat::ALL.iter().find_map(|format| match format.facts().read_back {
        ReadBack::AsScreenshot { called, mark } => start.contains(mark).then_some(called),
        ReadBack::Yes | ReadBack::AsDrawing | ReadBack::No { .. } => None,
    });
    own.or(start.contains("WEBPVP8").then_some("a WebP picture"))
}

pub(super) fn unknown_format(text: &str, line: usize) -> Problem {
    if let Some(kind) = only_written(text) {
        return Problem::malformed(format!("it is {kind}, which is not read"))
            .remedy("write the maze as JSON too, and read that");
    }
    if let Some(kind) = unread_picture(text) {
        return Problem::malformed(format!("it is {kind}, which is not read"))
            .remedy("export it as a PNG, or take a screenshot of it");
    }
    let what = if text.contains('\0') {
        "this is not a text file, a PNG, a JPEG or a .maz"
    } else {
        "this is no maze format that is known"
    };
    Problem::malformed_at(line, 1, what)
        .remedy(format!(
            "use {}",
            listed(InputFormat::ALL.iter().map(|format| format.facts().in_words), "or")
        ))
        .remedy(Remedy::set(key::WALL, "CHARS"))
        .remedy(Remedy::set(key::FROM, "FORMAT"))
}
