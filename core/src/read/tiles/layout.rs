//! Finds the rows of a map in a text.

use std::ops::Range;

use super::legend::{GlyphCounts, Legend, Meaning};
use super::margin::Padding;
use super::spelling::{self, Spelling};
use crate::maze::Size;
use crate::read::column_of;
use crate::read::text_line::TextLine;

/// A row that has no wall holds at most this many marks: a start and a goal.
const MOST_MARKS: usize = 2;
/// The usual length of a row is taken from this many lines.
const SAMPLE_LINES: usize = 1000;

/// Where the tiles of a map stand in its text.
#[derive(Clone)]
pub(super) struct MapLayout<'a> {
    pub rows: Vec<TextLine<'a>>,
    /// Every line from the first row to the last, even those that are no rows.
    pub span: Vec<TextLine<'a>>,
    /// The spaces round the rows. It is `None` unless the floor is spaces, so that they may be floor too.
    pub padding: Option<Padding<'a>>,
    /// The map is at least this many tiles wide, even if its last columns are blank.
    pub least_width: usize,
    pub spelling: Spelling,
    pub legend: Legend,
    /// Whether it is a map of the `MovingAI` benchmarks. Their coordinates count tiles, so such a map is not
    /// read as a lattice just because it fits one.
    pub is_movingai: bool,
    /// Whether every second column is blank, and is taken to be no part of the map.
    pub is_spaced: bool,
    /// Whether every second line is empty, and is taken to be no part of the map.
    pub is_double_spaced: bool,
    pub stated: Option<StatedSize<'a>>,
    /// The lines above and below the rows that are not blank, such as a title.
    pub left_out: Vec<TextLine<'a>>,
}

/// The size that a header gives. Either number may be the width.
#[derive(Clone, Copy)]
pub(super) struct StatedSize<'a> {
    pub line: TextLine<'a>,
    pub one: usize,
    pub other: usize,
}

impl StatedSize<'_> {
    pub fn fits(&self, Size { width, height }: Size) -> bool {
        [(self.one, self.other), (self.other, self.one)].contains(&(width, height))
    }
}

/// Reads a size such as `10`, `10 20`, `10,20` or `10x20`.
fn size_in(text: &str) -> Option<(usize, usize)> {
    let words = text.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty());
    // A word that starts with 0 is a row of tiles, and no size.
    let number = |word: &str| word.parse().ok().filter(|_| !word.starts_with('0'));
    let numbers: Vec<usize> = words.map(number).collect::<Option<_>>()?;
    match numbers[..] {
        [side] => Some((side, side)),
        [one, other] => Some((one, other)),
        _ => None,
    }
}

/// The size in the first of `lines`, if that line is a header.
fn stated_size<'a>(lines: &[TextLine<'a>]) -> Option<StatedSize<'a>> {
    let [first, next, ..] = *lines else { return None };
    let (one, other) = size_in(first.text)?;
    // `1 1` or `11` may be the first row of the map. It is, if it has the shape of the next line and only
    // digits that are tiles, or if the text is far too short for a map of that size.
    let has_separator = |line: TextLine| line.text.trim().contains([' ', ',']);
    let is_like_row = first.text.trim().len() == next.text.trim().len()
        && has_separator(first) == has_separator(next)
        && !first.text.contains(['4', '5', '6', '7', '8', '9']);
    let is_plausible = one.max(other) <= 100 * (lines.len() - 1);
    (!is_like_row && is_plausible).then_some(StatedSize { line: first, one, other })
}

impl<'a> MapLayout<'a> {
    /// Finds the map in `text`. It has no rows if there is none. `walls` are the characters that the user
    /// says are walls.
    pub fn find(text: &'a str, walls: Option<&str>) -> Self {
        let all_lines = spelling::lines(text);
        let lines = &all_lines[all_lines.iter().take_while(|line| line.is_blank()).count()..];
        if lines.first().is_some_and(|first| first.text.starts_with("type ")) {
            return Self::of_movingai(lines, walls);
        }
        let stated = stated_size(lines);
        let lines = if stated.is_some() { &lines[1..] } else { lines };
        let spelling = Spelling::of(lines);
        let counts = |lines: &[TextLine]| {
            lines
                .iter()
                .flat_map(|line| spelling.tiles(line.text))
                .map(|(glyph, _)| glyph)
                .collect::<GlyphCounts>()
        };
        let all_counts = counts(lines);
        let mut legend = Legend::of_walls(all_counts.walls(walls));
        // The user has looked at the map to name its walls, so its floor may be unusual too.
        let floor = walls.and_then(|_| all_counts.likely_floor(&legend.walls));

        let span = span_of_rows(lines, spelling, &legend, floor);
        let around = lines[..span.start].iter().chain(&lines[span.end..]);
        let left_out = around.copied().filter(|line| !line.is_blank()).collect();
        legend.choose_marks(&counts(&lines[span.clone()]));
        let before = &all_lines[..all_lines.len() - lines.len() + span.start];
        let after = &lines[span.end..];
        let mut layout = Self {
            rows: lines[span.clone()].into(),
            span: lines[span].into(),
            padding: None,
            least_width: 0,
            spelling,
            legend,
            is_movingai: false,
            is_spaced: false,
            is_double_spaced: false,
            stated,
            left_out,
        };
        layout.tidy(before, after);
        layout
    }

    /// Such a file starts with the lines `type`, `height`, `width` and `map`. Without the last it has no
    /// rows.
    fn of_movingai(lines: &[TextLine<'a>], walls: Option<&str>) -> Self {
        let (header, body) = match lines.iter().take(4).position(|line| line.text.trim() == "map") {
            Some(at) => lines.split_at(at + 1),
            None => (&lines[..0], &lines[..0]),
        };
        let value = |key| header.iter().find_map(|line| line.text.strip_prefix(key)?.trim().parse().ok());
        let size = value("width").zip(value("height"));
        Self {
            rows: body.iter().copied().filter(|line| !line.is_blank()).collect(),
            span: Vec::new(),
            padding: None,
            least_width: 0,
            spelling: Spelling::PLAIN,
            legend: Legend::of_movingai(walls),
            is_movingai: true,
            is_spaced: false,
            is_double_spaced: false,
            stated: size.map(|(one, other)| StatedSize { line: lines[0], one, other }),
            left_out: Vec::new(),
        }
    }

    /// Takes out the margin, the spaces between tiles, and the empty lines that are no rows. `before` and
    /// `after` are the lines round the rows.
    fn tidy(&mut self, before: &[TextLine<'a>], after: &[TextLine<'a>]) {
        if self.spelling != Spelling::PLAIN {
            self.rows.retain(|row| !row.is_blank());
            return;
        }
        let rows = || self.rows.iter().filter(|row| !row.is_blank());
        let indent = |row: &TextLine| row.text.chars().take_while(|c| c.is_whitespace()).count();
        let margin = rows().map(indent).min().unwrap_or(0);

        // Sparse walls may miss every second column by chance, so some rows must have a tile in each of the
        // other columns.
        let is_full =
            |row: &TextLine| !row.text.trim().contains("  ") && row.text.split_whitespace().count() > 2;
        let has_full_rows = 2 * rows().filter(|row| is_full(row)).count() >= rows().count().min(4);
        self.is_spaced = has_full_rows
            && rows().all(|row| row.text.chars().skip(margin + 1).step_by(2).all(char::is_whitespace));
        self.spelling = Spelling::Characters { margin, pitch: if self.is_spaced { 2 } else { 1 } };
        self.is_double_spaced = self.rows.len() > 3
            && self.rows.iter().skip(1).step_by(2).all(|row| row.text.trim_matches('\r').is_empty());

        // An empty line can be a row of floor only in a map whose floor is spaces.
        let is_visible_floor = |c: char| c != ' ' && self.legend.meaning(c) == Meaning::Floor;
        let is_floor_spaces = rows().any(|row| row.text.trim().contains(' '))
            || !self.rows.iter().any(|row| row.text.contains(is_visible_floor));
        let is_all_spaces = |row: &TextLine| !row.text.is_empty() && row.text.chars().all(|c| c == ' ');
        let is_row_of_floor =
            |row: &TextLine| !self.is_double_spaced && (is_floor_spaces || is_all_spaces(row));
        self.rows.retain(|row| !row.is_blank() || is_row_of_floor(row));
        self.padding = is_floor_spaces.then(|| Padding::of(before, &self.rows, after));
    }

    /// Takes each tile to be two characters wide, if no wall or mark would be lost by that. Returns whether
    /// it did.
    pub fn try_double_width(&mut self) -> bool {
        let Spelling::Characters { margin, pitch: 1 } = self.spelling else { return false };
        let is_doubled = |row: &TextLine| {
            let mut chars = row.text.trim_end().chars().skip(margin);
            let is_wall = |c| self.legend.meaning(c) == Meaning::Wall;
            let is_one_tile =
                |(a, b): (char, char)| a == b || (a == ' ' || b == ' ') && !is_wall(a) && !is_wall(b);
            let mut pairs = std::iter::from_fn(|| Some((chars.next()?, chars.next().unwrap_or(' '))));
            pairs.all(is_one_tile)
        };
        let are_all_doubled = self.rows.iter().all(is_doubled);
        if are_all_doubled {
            self.spelling = Spelling::Characters { margin, pitch: 2 };
        }
        are_all_doubled
    }

    /// The column at which the tile `x` of a row is spelled, from 1.
    pub fn column(&self, row: TextLine, x: usize) -> usize {
        let piece = self.spelling.tiles(row.text).nth(x).map(|(_, piece)| piece);
        piece.map_or(row.text.chars().count() + 1, |piece| column_of(piece, row.text))
    }
}

/// How many tiles a line has, in all and of some kinds.
#[derive(Default)]
struct LineContents {
    len: usize,
    walls: usize,
    marks: usize,
    /// The tiles that belong in no map.
    strange: usize,
}

impl LineContents {
    fn of(line: &TextLine, spelling: Spelling, legend: &Legend, floor: Option<char>) -> Self {
        let mut contents = Self::default();
        for (glyph, _) in spelling.tiles(line.text) {
            contents.len += 1;
            match legend.meaning(glyph) {
                Meaning::Wall => contents.walls += 1,
                Meaning::Unknown if Some(glyph) == floor => {}
                Meaning::Unknown if legend.is_mark(glyph) => contents.marks += 1,
                Meaning::Unknown => contents.strange += 1,
                Meaning::Floor | Meaning::Start | Meaning::Goal => {}
            }
        }
        contents
    }
}

fn median(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

/// The lines from the first that looks like a row to the last. Those around them are titles and captions.
/// `floor` is a glyph that belongs in the map, even if the legend doesn't know it.
fn span_of_rows(
    lines: &[TextLine],
    spelling: Spelling,
    legend: &Legend,
    floor: Option<char>,
) -> Range<usize> {
    let contents = |line: &TextLine| LineContents::of(line, spelling, legend, floor);
    let sample = || lines.iter().filter(|line| !line.is_blank()).take(SAMPLE_LINES);
    let usual_len = median(sample().map(|line| contents(line).len));
    // Where the floor is spaces, rows are equally long only with the spaces at their ends.
    let padded_len = |line: &TextLine| line.text.chars().count();
    let usual_padded_len = median(sample().map(padded_len));
    let first_walls = sample().map(|line| contents(line).walls).find(|&walls| walls > 0).unwrap_or(0);
    let is_open = 2 * first_walls < usual_padded_len;
    let is_row = |line: &TextLine| {
        let LineContents { len, walls, marks, strange } = contents(line);
        // In a matrix, a short line of numbers is some header.
        let is_header = spelling != Spelling::PLAIN && len <= 4 && len + 1 < usual_len;
        if len == 0 || is_header {
            return false;
        }
        if walls > 0 && strange <= walls {
            return true;
        }
        if strange == 0 {
            let may_be_trimmed = spelling == Spelling::PLAIN || len < usual_len;
            return len == usual_len || (1..=MOST_MARKS).contains(&marks) && may_be_trimmed;
        }
        // A mark that isn't known may stand in a whole row of floor. Beside an outer wall, such a line is
        // more likely an arrow.
        let is_padded = is_open && spelling == Spelling::PLAIN && padded_len(line) == usual_padded_len;
        let is_whole = len == usual_len && !line.text.starts_with(' ') || is_padded;
        is_whole && strange + marks <= MOST_MARKS && 2 * strange < usual_len
    };
    let start = lines.iter().position(is_row).unwrap_or(0);
    let end = lines.iter().rposition(is_row).map_or(0, |last| last + 1);
    start..end
}
