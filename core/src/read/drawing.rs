//! Line drawings: `+--+`, micromouse `o---o`, and Unicode box characters.
//!
//! A post is a point where walls may meet, and the pitch is the number of characters from one to the next.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::marks::{Marks, TileOffset};
use super::text_line::{TextLine, numbered_lines};
use crate::key;
use crate::maze::{Direction, ParsedMaze, Point};
use crate::problem::{Notice, Problem, Remedy, Result};
use crate::text::quoted;

/// The width of a cell, with one wall, in the Unicode drawings that we write.
const USUAL_PITCH: usize = 4;

pub(super) fn is_horizontal(c: char) -> bool {
    matches!(c, '-' | '_' | '=' | '–' | '—' | '─' | '━' | '═')
}

pub(super) fn is_vertical(c: char) -> bool {
    matches!(c, '|' | '¦' | '│' | '┃' | '║')
}

/// Whether `c` is the block that fills a masked area, walls and posts included.
fn is_filled(c: char) -> bool {
    c == '█'
}

/// Whether `c` is a post that can't be mistaken for the middle of a wall.
pub(super) fn is_post(c: char) -> bool {
    matches!(c, '+' | 'o') || ('\u{2500}'..='\u{257F}').contains(&c) && !is_horizontal(c) && !is_vertical(c)
}

/// Whether `c` is a post, and not also a letter that may be written in or beside a maze.
fn is_surely_post(c: char) -> bool {
    c != 'o' && is_post(c)
}

/// Whether `line` could be the top or the bottom border.
fn is_border(line: &str) -> bool {
    let line = line.trim();
    let is_plausible = |c| {
        is_post(c)
            || is_horizontal(c)
            || c.is_whitespace()
            || is_vertical(c)
            || "SEGINOUTsegv^↓↑.*•".contains(c)
    };
    line.starts_with(is_post)
        && line.chars().filter(|&c| is_post(c)).count() >= 2
        && line.chars().all(is_plausible)
}

pub(super) fn recognises(lines: &[&str]) -> bool {
    let mut borders = lines.iter().filter(|line| is_border(line));
    borders.next().is_some_and(|top| top.contains(is_horizontal) || borders.next().is_some())
}

/// Where the posts stand in the text.
struct Lattice<'a> {
    /// The lines from the top border to the bottom one. Lines of walls and lines of cells alternate.
    lines: Vec<TextLine<'a>>,
    /// The post that every corner has, or `None` in a Unicode drawing, where some posts are not drawn.
    post: Option<char>,
    /// The number of characters before the first post of a line.
    margin: usize,
    /// The number of characters from the first post of a line to the last.
    span: usize,
}

impl<'a> Lattice<'a> {
    fn find(text: &'a str) -> Result<Self, Problem> {
        let mut rest = numbered_lines(text).skip_while(|line| !is_border(line.text)).peekable();
        let Some(&TextLine { text: top, .. }) = rest.peek() else {
            return Err(Problem::malformed_at(1, 1, "no line is a top border, such as `+--+--+`"));
        };
        let margin = top.chars().take_while(|&c| !is_post(c)).count();
        let span = top.trim_end_matches(|c| !is_post(c)).chars().count() - 1 - margin;
        let post = top.chars().nth(margin).filter(char::is_ascii);
        let at_margin = |line: &TextLine| line.text.chars().nth(margin);
        let starts_with_post =
            |line: &TextLine| at_margin(line).is_some_and(|c| post.map_or(is_post(c), |post| c == post));

        let mut lines = Vec::new();
        let mut blank = None;
        for line in rest {
            if line.is_blank() {
                blank = Some(if line.text.contains('\t') { TextLine { text: "", ..line } } else { line });
                continue;
            }
            // A row of cells that is open from end to end looks like an empty line, so one is put back
            // where two lines of walls would follow each other.
            let are_cells_due = lines.len() % 2 == 1;
            lines.extend(blank.take().filter(|_| are_cells_due && starts_with_post(&line)));
            lines.push(line);
        }

        // Whatever follows the last line of the drawing is a caption.
        let is_drawn = |line: &TextLine| {
            at_margin(line).is_some_and(|c| is_vertical(c) || is_post(c))
                && line.text.contains(|c| is_vertical(c) || is_horizontal(c))
                || is_border(line.text)
        };
        lines.truncate(lines.iter().rposition(is_drawn).map_or(0, |last| last + 1));

        if let Some(top) = top_of_second_maze(&lines) {
            let message = "a second maze starts here, and a file may hold only one";
            return Err(Problem::malformed_at(top.number, margin + 1, message)
                .remedy("put each in a file of its own"));
        }
        if let Some(last) = lines.last()
            && (lines.len() % 2 == 0 || lines.len() == 1 || !is_border(last.text))
        {
            let out_of_step = lines.iter().step_by(2).find(|line| post.is_some() && at_margin(line) != post);
            return Err(Problem::malformed_at(
                out_of_step.unwrap_or(last).number,
                margin + 1,
                "a line of walls is missing here; walls and cells alternate, down to a bottom border",
            ));
        }
        Ok(Self { lines, post, margin, span })
    }

    fn lines_of_walls(&self) -> impl Iterator<Item = &TextLine<'a>> {
        self.lines.iter().step_by(2)
    }

    /// How often each distance occurs between one visible post and the next.
    fn count_post_distances(&self) -> HashMap<usize, usize> {
        let mut counts = HashMap::new();
        for line in self.lines_of_walls() {
            let drawn = line.text.chars().skip(self.margin).take(self.span + 1);
            let mut previous = 0;
            for (column, c) in drawn.enumerate().skip(1) {
                if is_post(c) || is_vertical(c) {
                    *counts.entry(column - previous).or_default() += 1;
                    previous = column;
                }
            }
        }
        counts
    }

    /// Finds the pitch from the user's `width`, or else from the common distances between posts.
    fn pitch(&self, width: Option<usize>, notices: &mut Vec<Notice>) -> usize {
        if let Some(width) = width.filter(|&width| self.span.is_multiple_of(width)) {
            return self.span / width;
        }
        let counts = self.count_post_distances();
        let (commonest, most) = counts
            .iter()
            .max_by_key(|&(&distance, &count)| (count, Reverse(distance)))
            .map_or((self.span, 0), |(&distance, &count)| (distance, count));
        // Where posts are not drawn, the distances between the others are multiples of the pitch.
        let frequent = counts.iter().filter(|&(_, count)| 8 * count >= most);
        let divisor = frequent.fold(0, |divisor, (&distance, _)| gcd(divisor, distance));

        // Where every post is drawn, a divisor that is seldom a distance itself comes from a typo. The
        // commonest distance is then used, so that the typo is pointed at.
        let is_from_typo = self.post.is_some()
            && (commonest < 2 * USUAL_PITCH || divisor == commonest)
            && counts.get(&divisor).is_none_or(|count| 2 * count < most);
        if divisor < 2 || is_from_typo {
            return commonest;
        }
        if self.post.is_none() && divisor > USUAL_PITCH && divisor.is_multiple_of(USUAL_PITCH) {
            let message = format!("its cells are taken to be {USUAL_PITCH} characters wide");
            notices.push(Notice::guess(message, Remedy::set(key::WIDTH, "CELLS")));
            return USUAL_PITCH;
        }
        divisor
    }

    /// Checks that every line of walls holds the same whole number of cells.
    fn check_lengths(&self, pitch: usize) -> Result<(), Problem> {
        let last_post = self.margin + self.span;
        if pitch < 2 || !self.span.is_multiple_of(pitch) {
            let message = "the top border doesn't end on a post; all cells must be equally wide";
            return Err(Problem::malformed_at(self.lines[0].number, last_post + 1, message));
        }
        for line in self.lines_of_walls() {
            let len = line.text.trim_end().chars().count();
            if len <= last_post {
                let message = "this line of walls is shorter than the top border";
                return Err(Problem::malformed_at(line.number, len + 1, message));
            }
        }
        Ok(())
    }

    /// Notes each `IN` and `OUT` in the whole `text`, as they may stand above or below the drawing.
    fn note_labels(&self, text: &str, pitch: usize, marks: &mut Marks) {
        // A label far out to the side counts as standing one cell outside the border.
        let rightmost = (2 * self.span / pitch + 2).cast_signed();
        // The test for these letters is only a quick way to skip most lines.
        for line in numbered_lines(text).filter(|line| line.text.contains(['I', 'U', 'i', 'u'])) {
            let y = line.row_among(&self.lines);
            let chars: Vec<_> = line.text.chars().collect();
            marks.note_labels(&chars, |column| {
                let x = 2 * (column.cast_signed() - self.margin.cast_signed()) / pitch.cast_signed();
                TileOffset { x: x.clamp(-2, rightmost), y }
            });
        }
    }
}

/// Finds a border that follows another with no row of cells between them, but an empty line or a title.
fn top_of_second_maze<'a>(lines: &[TextLine<'a>]) -> Option<TextLine<'a>> {
    // A border has a door at most, which cuts it in two.
    let is_outer = |line: &TextLine| {
        is_border(line.text) && line.text.contains(is_horizontal) && line.text.split_whitespace().count() <= 2
    };
    let is_no_row = |line: &TextLine| {
        let has_mark = line.text.split_whitespace().any(|word| ["S", "E", "G"].contains(&word));
        !has_mark && !line.text.contains(|c| is_vertical(c) || is_surely_post(c) || is_filled(c))
    };
    // Each of the two mazes has at least one row, which takes two more lines.
    let inner = lines.get(2..lines.len().saturating_sub(2))?;
    let is_seam = |three: &&[TextLine]| {
        // A row that is open from end to end is blank too, but its spaces reach across the drawing.
        let is_short = three[1].text.chars().count() + 1 < three[0].text.trim_end().chars().count();
        is_short && is_outer(&three[0]) && is_no_row(&three[1]) && is_outer(&three[2])
    };
    inner.windows(3).step_by(2).find(is_seam).map(|three| three[2])
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub(super) fn read(text: &str, width: Option<usize>) -> Result<ParsedMaze, Problem> {
    if let Some(parsed) = super::outlined::read(text) {
        return Ok(parsed);
    }
    let lattice = Lattice::find(text)?;
    let mut notices = Vec::new();
    let pitch = lattice.pitch(width, &mut notices);
    lattice.check_lengths(pitch)?;

    let margin = lattice.margin;
    let last_post = margin + lattice.span;
    // Words may stand beside the drawing, but no walls. A tab inside it would hide its true columns.
    let is_stray = |(at, &c): (usize, &char)| {
        if (margin..=last_post).contains(&at) { c == '\t' } else { is_vertical(c) || is_surely_post(c) }
    };
    let mut parsed = ParsedMaze::new(lattice.span / pitch, lattice.lines.len() / 2)?;
    let mut marks = Marks::default();
    for (row, line) in lattice.lines.iter().enumerate() {
        let mut chars: Vec<_> = line.text.chars().collect();
        chars.resize(chars.len().max(last_post + 1), ' ');
        let misaligned = |at: usize| {
            let message = format!(
                "{} doesn't line up with the rest, where a post stands every {pitch} characters",
                quoted(&chars[at].to_string())
            );
            Problem::malformed_at(line.number, at + 1, message)
        };
        if let Some(at) = chars.iter().enumerate().position(is_stray) {
            return Err(misaligned(at));
        }
        let read_line = if row % 2 == 0 { read_walls } else { read_cells };
        read_line(&chars[margin..=last_post], pitch, row / 2, &mut parsed, &mut marks)
            .map_err(|at| misaligned(margin + at))?;
    }
    lattice.note_labels(text, pitch, &mut marks);
    parsed.notices = notices;
    marks.assign_endpoints(&mut parsed);
    Ok(parsed)
}

/// Reads the walls above row `y`, or returns the place of a character that makes no sense.
fn read_walls(
    line: &[char],
    pitch: usize,
    y: usize,
    parsed: &mut ParsedMaze,
    marks: &mut Marks,
) -> Result<(), usize> {
    for (x, between) in line[1..].chunks(pitch).map(|piece| &piece[..pitch - 1]).enumerate() {
        let is_wall = |c: &char| is_horizontal(*c) || is_filled(*c);
        let has_wall = between.iter().any(is_wall);
        let is_stray = |c: &char| is_vertical(*c) || is_surely_post(*c) || has_wall && !is_wall(c);
        if let Some(at) = between.iter().position(is_stray) {
            return Err(x * pitch + 1 + at);
        }
        if !has_wall {
            parsed.open(Point { x, y }, Direction::North);
            // A mark in a gap of the top or the bottom border belongs to the cell beside it.
            if y == 0 || y == parsed.size().height {
                marks.note_marks(between, Point { x, y: y.min(parsed.size().height - 1) });
            }
        }
    }
    Ok(())
}

/// Reads the cells of row `y`, or returns the place of a character that makes no sense.
fn read_cells(
    line: &[char],
    pitch: usize,
    y: usize,
    parsed: &mut ParsedMaze,
    marks: &mut Marks,
) -> Result<(), usize> {
    // A piece is the west wall of a cell and then its inside. The last piece is only the east border.
    for (x, piece) in line.chunks(pitch).enumerate() {
        let is_stray = |(at, &c): (usize, &char)| {
            at > 0 && is_vertical(c)
                || is_surely_post(c) && (at == 0 || c != '+')
                || !c.is_ascii() && is_horizontal(c)
        };
        if let Some(at) = piece.iter().enumerate().position(is_stray) {
            return Err(x * pitch + at);
        }
        let cell = Point { x: x.min(parsed.size().width - 1), y };
        if !is_vertical(piece[0]) && !is_filled(piece[0]) {
            parsed.open(Point { x, y }, Direction::West);
            let is_in_border = x == 0 || piece.len() == 1;
            if is_in_border {
                marks.note_marks(&piece[..1], cell);
            }
        }
        marks.note_marks(&piece[1..], cell);
    }
    Ok(())
}
