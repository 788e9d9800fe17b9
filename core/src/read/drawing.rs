//! Line drawings: `+--+`, micromouse `o---o`, and Unicode box characters.

use std::collections::HashMap;

use super::marks::Marks;
use crate::key;
use crate::maze::{Direction, ParsedMaze, Point};
use crate::problem::{Notice, Problem, Remedy, Result};
use crate::text::quoted;

/// The width of a cell, with one wall, in the Unicode drawings that we write.
const USUAL_PITCH: usize = 4;

fn is_across(c: char) -> bool {
    matches!(c, '-' | '_' | '=' | '–' | '—' | '─' | '━' | '═')
}

fn is_down(c: char) -> bool {
    matches!(c, '|' | '¦' | '│' | '┃' | '║')
}

/// Fills a masked area, walls and posts included.
fn is_filled(c: char) -> bool {
    c == '█'
}

/// Whether `c` is a post that can't be mistaken for the middle of a wall.
fn is_post(c: char) -> bool {
    matches!(c, '+' | 'o') || ('\u{2500}'..='\u{257F}').contains(&c) && !is_across(c) && !is_down(c)
}

/// Whether `line` could be the top or the bottom border.
fn is_border(line: &str) -> bool {
    let line = line.trim();
    let is_plausible =
        |c| is_post(c) || is_across(c) || c.is_whitespace() || is_down(c) || "SEGINOUTsegv^↓↑.*•".contains(c);
    line.starts_with(is_post)
        && line.chars().filter(|&c| is_post(c)).count() >= 2
        && line.chars().all(is_plausible)
}

pub(super) fn recognises(lines: &[&str]) -> bool {
    let mut borders = lines.iter().filter(|line| is_border(line));
    borders.next().is_some_and(|top| top.contains(is_across) || borders.next().is_some())
}

/// Where the posts stand in the text.
struct Lattice<'a> {
    /// From the top border to the bottom one, each with its number. Walls and cells alternate.
    lines: Vec<(usize, &'a str)>,
    /// The post that every corner has, or `None` in a Unicode drawing, where some are unseen.
    post: Option<char>,
    margin: usize,
    span: usize,
}

impl<'a> Lattice<'a> {
    fn find(text: &'a str) -> Result<Self, Problem> {
        let mut rest = (1..).zip(text.lines()).skip_while(|(_, line)| !is_border(line)).peekable();
        let &(_, top) = rest
            .peek()
            .ok_or_else(|| Problem::malformed_at(1, 1, "no line is a top border, such as `+--+--+`"))?;
        let margin = top.chars().take_while(|&c| !is_post(c)).count();
        let span = top.trim_end_matches(|c| !is_post(c)).chars().count() - 1 - margin;
        let post = top.chars().nth(margin).filter(char::is_ascii);
        let mut lines = Vec::new();
        let mut after_blank = false;
        for (number, line) in rest {
            let is_blank = line.trim().is_empty();
            // A row that is open from end to end looks like an empty line.
            if !is_blank
                && after_blank
                && lines.len() % 2 == 1
                && line.chars().nth(margin).is_some_and(|c| post.map_or(is_post(c), |post| c == post))
            {
                lines.push((number - 1, ""));
            }
            lines.extend((!is_blank).then_some((number, line)));
            after_blank = is_blank;
        }
        let is_drawn = |line: &str| {
            line.chars().nth(margin).is_some_and(|c| is_down(c) || is_post(c))
                && line.contains(|c| is_down(c) || is_across(c))
                || is_border(line)
        };
        lines.truncate(lines.iter().rposition(|(_, line)| is_drawn(line)).map_or(0, |last| last + 1));
        match lines.last() {
            Some(&(number, line)) if lines.len() % 2 == 0 || lines.len() == 1 || !is_border(line) => {
                let odd_one = lines
                    .iter()
                    .step_by(2)
                    .find(|(_, line)| post.is_some() && line.chars().nth(margin) != post);
                Err(Problem::malformed_at(
                    odd_one.map_or(number, |&(number, _)| number),
                    margin + 1,
                    "a line of walls is missing here; walls and cells alternate, down to a bottom border",
                ))
            }
            _ => Ok(Self { lines, post, margin, span }),
        }
    }

    /// The characters from one post to the next, going by the common distances between them.
    fn pitch(&self, width: Option<usize>, notices: &mut Vec<Notice>) -> usize {
        let mut counts = HashMap::new();
        for (_, line) in self.lines.iter().step_by(2) {
            let mut previous = 0;
            for (column, _) in line
                .chars()
                .skip(self.margin)
                .take(self.span + 1)
                .enumerate()
                .skip(1)
                .filter(|&(_, c)| is_post(c) || is_down(c))
            {
                *counts.entry(column - std::mem::replace(&mut previous, column)).or_insert(0usize) += 1;
            }
        }
        let (most, commonest) = counts
            .iter()
            .map(|(&gap, &count)| (count, std::cmp::Reverse(gap)))
            .max()
            .map_or((0, self.span), |(count, gap)| (count, gap.0));
        let pitch =
            counts.iter().filter(|&(_, count)| 8 * count >= most).fold(0, |pitch, (&gap, _)| gcd(pitch, gap));
        match width {
            Some(width) if self.span.is_multiple_of(width) => self.span / width,
            // With every post drawn, a rarer distance is a slip, to be pointed at.
            _ if pitch < 2
                || self.post.is_some()
                    && (commonest < 2 * USUAL_PITCH || pitch == commonest)
                    && counts.get(&pitch).is_none_or(|count| 2 * count < most) =>
            {
                commonest
            }
            _ if self.post.is_none() && pitch > USUAL_PITCH && pitch.is_multiple_of(USUAL_PITCH) => {
                let message = format!("its cells are taken to be {USUAL_PITCH} characters wide");
                notices.push(Notice::guess(message, Remedy::set(key::WIDTH, "CELLS")));
                USUAL_PITCH
            }
            _ => pitch,
        }
    }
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
    let margin = lattice.margin;
    let span = lattice.span;
    let pitch = lattice.pitch(width, &mut notices);
    if pitch < 2 || !span.is_multiple_of(pitch) {
        return Err(Problem::malformed_at(
            lattice.lines[0].0,
            margin + span + 1,
            "the top border doesn't end on a post; all cells must be equally wide",
        ));
    }
    if let Some(&(number, line)) =
        lattice.lines.iter().step_by(2).find(|(_, line)| line.trim_end().chars().count() <= margin + span)
    {
        return Err(Problem::malformed_at(
            number,
            line.trim_end().chars().count() + 1,
            "this line of walls is shorter than the top border",
        ));
    }
    let mut parsed = ParsedMaze::new(span / pitch, lattice.lines.len() / 2)?;
    let mut marks = Marks::default();
    for (row, &(number, line)) in lattice.lines.iter().enumerate() {
        let mut line: Vec<_> = line.chars().collect();
        line.resize(line.len().max(margin + span + 1), ' ');
        let read_line = if row % 2 == 0 { read_walls } else { read_cells };
        let is_outside = |at: &usize| {
            !(margin..=margin + span).contains(at)
                && (is_down(line[*at]) || line[*at] != 'o' && is_post(line[*at]))
        };
        let stray = (0..line.len())
            .find(|at| is_outside(at) || line[*at] == '\t' && *at >= margin && *at <= margin + span);
        let outcome = stray.map_or_else(
            || {
                read_line(&line[margin..=margin + span], pitch, row / 2, &mut parsed, &mut marks)
                    .map_err(|at| margin + at)
            },
            Err,
        );
        outcome.map_err(|at| {
            Problem::malformed_at(
                number,
                at + 1,
                format!(
                    "{} doesn't line up with the rest, where a post stands every {pitch} characters",
                    quoted(&line[at].to_string())
                ),
            )
        })?;
    }
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| line.contains(['I', 'U', 'i', 'u'])) {
        let row = lattice.lines.partition_point(|&(drawn, _)| drawn < number).cast_signed()
            - isize::from(number < lattice.lines[0].0);
        let half_cells = |column: usize| {
            (2 * (column.cast_signed() - margin.cast_signed()) / pitch.cast_signed())
                .clamp(-2, (2 * span / pitch + 2).cast_signed())
        };
        marks.beside(&line.chars().collect::<Vec<_>>(), |column| (half_cells(column), row));
    }
    parsed.notices = notices;
    marks.settle(&mut parsed);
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
        let is_wall = |c: &char| is_across(*c) || is_filled(*c);
        let has_wall = between.iter().any(is_wall);
        if let Some(at) =
            between.iter().position(|c| is_down(*c) || *c != 'o' && is_post(*c) || has_wall && !is_wall(c))
        {
            return Err(x * pitch + 1 + at);
        }
        if !has_wall {
            parsed.open(Point { x, y }, Direction::North);
            if y == 0 || y == parsed.size().height {
                marks.in_cell(between, Point { x, y: y.min(parsed.size().height - 1) });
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
    for (x, piece) in line.chunks(pitch).enumerate() {
        let is_stray = |(at, &c): (usize, &char)| {
            at > 0 && is_down(c)
                || c != 'o' && is_post(c) && (at == 0 || c != '+')
                || !c.is_ascii() && is_across(c)
        };
        if let Some(at) = piece.iter().enumerate().position(is_stray) {
            return Err(x * pitch + at);
        }
        let cell = Point { x: x.min(parsed.size().width - 1), y };
        if !is_down(piece[0]) && !is_filled(piece[0]) {
            parsed.open(Point { x, y }, Direction::West);
            marks.in_cell(if x == 0 || piece.len() == 1 { &piece[..1] } else { &[] }, cell);
        }
        marks.in_cell(&piece[1..], cell);
    }
    Ok(())
}
