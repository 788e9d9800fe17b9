//! Says how a drawing is made, if that is in a way that is not read.

use std::collections::{BTreeSet, HashSet};

use super::Sample;
use crate::formats::InputFormat;
use crate::key;
use crate::problem::{Problem, Remedy};
use crate::read::drawing::{self, is_horizontal, is_post, is_vertical};
use crate::text::{quoted, shell_word};

/// Some characters make a drawing if they are at least one in this many of all that is visible.
const VISIBLE_PER_STROKE: usize = 8;
/// They must also stand on at least one line in this many.
const LINES_PER_STROKE: usize = 3;
/// A word has at least this many different letters, where a row of walls repeats one.
const FEWEST_LETTERS: usize = 3;
/// This many equal characters in a row are a wall of tiles.
const SHORTEST_WALL: usize = 3;

const REDRAW: &str = "draw it as in `+--+--+` with `|`, or with a `#` for each wall";

/// The problem of a text that is such a drawing. `format` is what it would be taken for otherwise.
pub(super) fn problem(text: &str, format: Option<InputFormat>) -> Option<Problem> {
    let art = Sample::of(text).without(has_word);
    let has_slashes = art.has_any("/╱") && art.has_any("\\╲") && art.is_drawn_with(is_slash);
    if has_slashes && !art.starts_with_tiles() {
        let kind = "its walls are slashes, as those of hexagons, triangles or diagonals are";
        return Some(refusal(kind).remedy("read a picture of the maze"));
    }
    if art.is_drawn_with(|c| matches!(c, '▀' | '▄' | '▌' | '▐' | '▖'..='▟' | '\u{2801}'..='\u{28FF}'))
    {
        return Some(refusal("each character holds several tiles, as half blocks or dots").remedy(REDRAW));
    }
    if format != Some(InputFormat::Drawing) {
        return art.problem_without_posts();
    }
    // What these two would be read as has nothing to do with them.
    let misread = art.problem_of_frame().or_else(|| art.problem_of_side_walls());
    // The others only explain a failure, as a drawing that is read may look the same at its top.
    misread.or_else(|| art.problem_of_pitch().filter(|_| drawing::read(text, None).is_err()))
}

fn refusal(kind: &str) -> Problem {
    Problem::malformed(format!("this is a drawing of a kind that is not read: {kind}"))
}

fn is_slash(c: char) -> bool {
    matches!(c, '/' | '\\' | '╱' | '╲')
}

/// Whether `line` has a word in it, as a title or a comment would.
fn has_word(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_lowercase());
    words.any(|word| word.chars().collect::<HashSet<_>>().len() >= FEWEST_LETTERS)
}

impl Sample<'_> {
    fn is_drawn_with(&self, is_stroke: impl Fn(char) -> bool) -> bool {
        let visible = self.chars().filter(|c| !c.is_whitespace()).count();
        let strokes = self.chars().filter(|&c| is_stroke(c)).count();
        let lines = self.lines.iter().filter(|line| line.contains(&is_stroke)).count();
        lines > 1 && LINES_PER_STROKE * lines >= self.lines.len() && VISIBLE_PER_STROKE * strokes >= visible
    }

    /// Whether the first line has a wall of whole tiles. Lines in such a map are its floor, or a path.
    fn starts_with_tiles(&self) -> bool {
        let top: Vec<_> = self.lines[0].chars().collect();
        let is_tile = |c: char| !c.is_whitespace() && !is_horizontal(c) && !is_slash(c);
        top.chunk_by(PartialEq::eq).any(|run| run.len() >= SHORTEST_WALL && is_tile(run[0]))
    }

    /// For lines that have no border with posts.
    fn problem_without_posts(&self) -> Option<Problem> {
        if !self.is_drawn_with(is_vertical) || self.starts_with_tiles() {
            return None;
        }
        if self.is_drawn_with(|c| c == '_') {
            let kind = "its walls are `_` and `|`, with one line of text for each row of cells";
            return Some(refusal(kind).remedy(REDRAW));
        }
        // A map of tiles may have a bar at each end of its rows, but it has none inside them.
        let has_inner_bars =
            self.lines.iter().any(|line| line.trim_matches(is_vertical).contains(is_vertical));
        if !has_inner_bars || !self.chars().any(is_horizontal) {
            return None;
        }
        let problem = refusal("its walls are lines, but its corners are not `+` or `o`").remedy(REDRAW);
        Some(self.walls_as_tiles().into_iter().fold(problem, Problem::remedy))
    }

    /// Each character of a drawing can be read as a tile, if its walls have no holes where posts would be.
    fn walls_as_tiles(&self) -> Option<Remedy> {
        let top = self.lines[0];
        let first_of_each = self.lines.iter().filter_map(|line| line.chars().next());
        let walls: BTreeSet<_> = top.chars().chain(first_of_each).filter(|c| !c.is_alphanumeric()).collect();
        let is_plain = walls.iter().all(char::is_ascii_punctuation);
        let is_whole = self.lines.iter().all(|line| line.len() == top.len());
        (is_plain && is_whole).then(|| Remedy::set(key::WALL, shell_word(String::from_iter(walls))))
    }

    /// For a map of tiles whose only lines are those of a frame.
    fn problem_of_frame(&self) -> Option<Problem> {
        let is_line = |c: char| c == '+' || is_vertical(c) || !c.is_ascii() && is_post(c);
        let [_, rows @ .., _] = &self.lines[..] else { return None };
        let is_between_bars = |row: &&str| {
            let inside = row.strip_prefix(is_vertical).and_then(|row| row.strip_suffix(is_vertical));
            inside.is_some_and(|inside| !inside.contains(is_line))
        };
        let is_framed = rows.len() > 1
            && rows.iter().all(is_between_bars)
            && rows.iter().any(|row| row.contains(['#', '█', '%', '@', 'X']));
        is_framed.then(|| refusal("it is a map of tiles in a frame of lines").remedy("remove the frame"))
    }

    /// For a drawing that has some other character in place of each `|`.
    fn problem_of_side_walls(&self) -> Option<Problem> {
        let rows = self.lines.iter().filter(|line| !line.starts_with(is_post));
        let sides: Vec<_> = rows
            .filter_map(|row| row.chars().next().filter(|&c| row.len() > 1 && row.ends_with(c)))
            .collect();
        let side = *sides.first()?;
        let is_wall = sides.len() > 1
            && sides.iter().all(|&other| other == side)
            && !".•*█".contains(side)
            && !self.chars().any(is_vertical);
        let side = quoted(&side.to_string());
        is_wall.then(|| {
            refusal(&format!("its side walls are {side}")).remedy(format!("put `|` for each {side}"))
        })
    }

    /// For a drawing whose posts stand too close together or too far apart.
    fn problem_of_pitch(&self) -> Option<Problem> {
        let top: Vec<_> = self.lines.iter().find(|line| line.starts_with(is_post))?.chars().collect();
        if !self.chars().any(|c| is_horizontal(c) || is_vertical(c)) && top[0].is_ascii() {
            let kind = format!("it has only {}, and no lines", quoted(&top[0].to_string()));
            return Some(refusal(&kind).remedy(Remedy::set(key::WALL, top[0])));
        }
        if !top[0].is_ascii() && top.windows(2).any(|pair| pair.iter().all(|&c| is_post(c))) {
            return Some(
                refusal("its box characters stand side by side, with no room for cells").remedy(REDRAW),
            );
        }
        let between_walls = self.lines.split(|line| line.starts_with(is_post));
        let heights: Vec<_> = between_walls.map(<[_]>::len).filter(|&height| height > 0).collect();
        // The last row is left out, as the sample may end in it.
        let (_, whole) = heights.split_last()?;
        let is_tall = top[0].is_ascii() && !whole.is_empty() && whole.iter().all(|&height| height > 1);
        is_tall.then(|| {
            refusal("each of its cells is several lines high").remedy("keep one line of each row of cells")
        })
    }
}
