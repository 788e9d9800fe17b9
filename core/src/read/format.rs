//! Tells the format of a file from its content, or from the user's word for it.

use std::str::FromStr;

use super::{LEADING_LINES, Reader, boxes, drawing, hex, json, maz, num, tiles};
use crate::key;
use crate::maze::InputFormat;
use crate::problem::{Problem, Remedy, Result, look_up};
use crate::text::fold;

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
pub fn is_binary_maze(bytes: &[u8]) -> bool {
    Reader::default().binary_format(bytes).is_some()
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

pub(super) fn unknown_format(text: &str, line: usize) -> Problem {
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
        .remedy(Remedy::set(key::WALL, "CHARS"))
        .remedy(Remedy::set(key::FROM, "FORMAT"))
}
