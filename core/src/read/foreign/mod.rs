//! Names the kinds of text that hold a maze in a way that is not read. Some would pass for a format that is,
//! and give a wrong way through.

mod drawings;
pub(super) mod json;
mod tables;

use std::collections::HashSet;

use super::leading_lines;
use crate::formats::InputFormat;
use crate::problem::Problem;

/// Only this many bytes of each line are looked at.
const LONGEST_LINE: usize = 1 << 10;
/// A row of a map has at most this many different characters, however long it is.
const MOST_GLYPHS: usize = 16;
/// A row of a map may have this many different characters, however short it is: wall, floor and two marks.
const USUAL_GLYPHS: usize = 4;

const REWRITE: &str = "write the maze as a matrix of 1 for wall and 0 for floor";

/// The problem of a text that is of such a kind. `format` is what it would be taken for otherwise.
pub(super) fn problem(text: &str, format: Option<InputFormat>) -> Option<Problem> {
    let is_binary = format.is_none() && text.contains('\0');
    if is_binary || matches!(format, Some(InputFormat::Json | InputFormat::Csv | InputFormat::Num)) {
        return None;
    }
    json::problem(text).or_else(|| drawings::problem(text, format)).or_else(|| tables::problem(text, format))
}

/// Whether `text` could be a map of tiles whose wall is an unusual character.
pub(super) fn may_be_tiles(text: &str) -> bool {
    // The rows of a map repeat a few characters, where words and numbers have many.
    let is_row = |line: &str| {
        let len = line.chars().count();
        line.chars().collect::<HashSet<_>>().len() <= (len / 2).clamp(USUAL_GLYPHS, MOST_GLYPHS)
    };
    let is_code = |line: &str| line.contains(['(', '<', '{']) && line.contains(char::is_alphanumeric);
    let sample = Sample::of(text);
    let has_columns = sample.lines.iter().any(|line| line.chars().nth(1).is_some());
    sample.lines.len() > 1
        && has_columns
        && !text.contains('\0')
        && sample.mostly(|line| is_row(line) && !is_code(line))
}

/// The starts of the first lines that aren't blank, trimmed.
struct Sample<'a> {
    lines: Vec<&'a str>,
}

impl<'a> Sample<'a> {
    fn of(text: &'a str) -> Self {
        let lines = leading_lines(text);
        Self { lines: lines.map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)]).collect() }
    }

    fn without(mut self, is_left_out: impl Fn(&str) -> bool) -> Self {
        self.lines.retain(|line| !is_left_out(line));
        self
    }

    fn mostly(&self, holds: impl Fn(&str) -> bool) -> bool {
        2 * self.lines.iter().filter(|line| holds(line)).count() > self.lines.len()
    }

    fn chars(&self) -> impl Iterator<Item = char> {
        self.lines.iter().flat_map(|line| line.chars())
    }

    fn has_any(&self, glyphs: &str) -> bool {
        self.chars().any(|c| glyphs.contains(c))
    }
}
