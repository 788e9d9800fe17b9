//! Finds the rows of a map in a text.

use super::legend::{Counts, Legend, Meaning};
use super::spelling::{self, Line, Spelling};

/// Where the tiles of a map stand in its text.
pub(super) struct Layout<'a> {
    pub rows: Vec<Line<'a>>,
    pub spelling: Spelling,
    pub legend: Legend,
    /// Whether its coordinates count tiles, even if it would fit a lattice.
    pub is_movingai: bool,
    /// Whether every second column, or every second line, is taken to be no part of it.
    pub is_spaced: bool,
    pub is_double_spaced: bool,
    /// The width and the height that its header gives, in either order.
    pub stated: Option<(Line<'a>, usize, usize)>,
    /// The lines around the rows that hold anything.
    pub left_out: Vec<Line<'a>>,
}

fn is_blank(line: &Line) -> bool {
    line.text.trim().is_empty()
}

/// `10`, `10 20`, `10,20` or `10x20`.
fn size_in(text: &str) -> Option<(usize, usize)> {
    let numbers = text.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty());
    match numbers
        .map(|word| word.parse().ok().filter(|_| !word.starts_with('0')))
        .collect::<Option<Vec<_>>>()?[..]
    {
        [side] => Some((side, side)),
        [one, other] => Some((one, other)),
        _ => None,
    }
}

impl<'a> Layout<'a> {
    /// `walls` are the user's own. There may be no rows.
    pub fn find(text: &'a str, walls: Option<&str>) -> Self {
        let mut lines = spelling::lines(text);
        lines.drain(..lines.iter().take_while(|line| is_blank(line)).count());
        if lines.first().is_some_and(|first| first.text.starts_with("type ")) {
            return Self::of_movingai(&lines, walls);
        }
        let stated = lines.first().and_then(|&first| {
            let (one, other) = size_in(first.text)?;
            let rest = lines.len() - 1;
            // A first row of `1 1` or `11` is no size, unless the rest is that large and that row is not.
            let next = lines.get(1)?.text.trim();
            let is_row = first.text.trim().len() == next.len()
                && first.text.trim().contains([' ', ',']) == next.contains([' ', ','])
                && !first.text.contains(['4', '5', '6', '7', '8', '9']);
            (!is_row && (one.max(other) <= 100 * rest)).then_some((first, one, other))
        });
        let lines = &lines[usize::from(stated.is_some())..];
        let spelling = Spelling::of(lines);
        let counts = |lines: &[Line]| {
            lines
                .iter()
                .flat_map(|line| spelling.tiles(line.text))
                .map(|(glyph, _)| glyph)
                .collect::<Counts>()
        };
        let mut legend = Legend::of_walls(walls.map_or_else(|| counts(lines).likely_walls(), Into::into));

        let span = span_of_rows(lines, spelling, &legend);
        let left_out = [&lines[..span.start], &lines[span.end..]]
            .concat()
            .into_iter()
            .filter(|line| !is_blank(line))
            .collect();
        legend.choose_marks(&counts(&lines[span.clone()]));
        let mut layout = Self {
            rows: lines[span].into(),
            spelling,
            legend,
            is_movingai: false,
            is_spaced: false,
            is_double_spaced: false,
            stated,
            left_out,
        };
        layout.tidy();
        layout
    }

    fn of_movingai(lines: &[Line<'a>], walls: Option<&str>) -> Self {
        let header = lines.iter().take(4).position(|line| line.text.trim() == "map").map_or(0, |at| at + 1);
        let value =
            |key| lines[..header].iter().find_map(|line| line.text.strip_prefix(key)?.trim().parse().ok());
        Self {
            rows: lines[header..].iter().copied().filter(|line| header > 0 && !is_blank(line)).collect(),
            spelling: Spelling::PLAIN,
            legend: Legend::of_movingai(walls),
            is_movingai: true,
            is_spaced: false,
            is_double_spaced: false,
            stated: value("width").zip(value("height")).map(|(width, height)| (lines[0], width, height)),
            left_out: Vec::new(),
        }
    }

    /// Takes out the margin, the spaces between tiles, and the empty lines that are no rows.
    fn tidy(&mut self) {
        let rows = || self.rows.iter().filter(|row| !is_blank(row));
        let has_spaces = self.spelling == Spelling::PLAIN && rows().any(|row| row.text.trim().contains(' '));
        let is_double_spaced = self.rows.len() > 3
            && self.rows.iter().skip(1).step_by(2).all(|row| row.text.trim_matches('\r').is_empty());
        if self.spelling == Spelling::PLAIN {
            let margin = rows()
                .map(|row| row.text.chars().take_while(|c| c.is_whitespace()).count())
                .min()
                .unwrap_or(0);
            // Walls may miss every second column by chance, but not in a row that is full of them.
            let is_full =
                |row: &Line| !row.text.trim().contains("  ") && row.text.split_whitespace().count() > 2;
            let is_spaced = 2 * rows().filter(|row| is_full(row)).count() >= rows().count().min(4)
                && rows().all(|row| row.text.chars().skip(margin + 1).step_by(2).all(char::is_whitespace));
            (self.spelling, self.is_spaced) =
                (Spelling::Characters { margin, pitch: 1 + usize::from(is_spaced) }, is_spaced);
        }
        if !matches!(self.spelling, Spelling::Characters { .. }) {
            return self.rows.retain(|row| !is_blank(row));
        }
        self.is_double_spaced = is_double_spaced;
        // A row that is all floor is empty only where the floor is spaces.
        let is_all_spaces = |row: &Line| !row.text.is_empty() && row.text.chars().all(|c| c == ' ');
        let keeps_empty = has_spaces
            || self
                .rows
                .iter()
                .all(|row| row.text.chars().all(|c| c == ' ' || self.legend.meaning(c) != Meaning::Floor));
        self.rows.retain(|row| !is_blank(row) || !is_double_spaced && (keeps_empty || is_all_spaces(row)));
    }

    /// Takes each tile to be two characters wide, if no wall or mark would be lost by that.
    pub fn halve(&mut self) -> bool {
        let Spelling::Characters { margin, pitch: 1 } = self.spelling else { return false };
        let is_doubled = |row: &Line| {
            let mut chars = row.text.trim_end().chars().skip(margin);
            let is_wall = |c| self.legend.meaning(c) == Meaning::Wall;
            let is_one =
                |(a, b): (char, char)| a == b || (a == ' ' || b == ' ') && !is_wall(a) && !is_wall(b);
            std::iter::from_fn(|| Some((chars.next()?, chars.next().unwrap_or(' ')))).all(is_one)
        };
        let is_halved = self.rows.iter().all(is_doubled);
        self.spelling = Spelling::Characters { margin, pitch: 1 + usize::from(is_halved) };
        is_halved
    }

    /// The column at which the tile `x` of a row is spelled, from 1.
    pub fn column(&self, row: Line, x: usize) -> usize {
        let piece = self.spelling.tiles(row.text).nth(x).map(|(_, piece)| piece);
        piece.map_or(row.text.chars().count() + 1, |piece| crate::read::column_of(piece, row.text))
    }
}

/// From the first line that looks like a row to the last. Those around are titles and captions.
fn span_of_rows(lines: &[Line], spelling: Spelling, legend: &Legend) -> std::ops::Range<usize> {
    // The tiles of a line, its walls, its marks, and what is strange in it.
    let tally = |line: &Line| {
        spelling.tiles(line.text).fold([0; 4], |[len, walls, marks, strange], (glyph, _)| {
            match legend.meaning(glyph) {
                Meaning::Wall => [len + 1, walls + 1, marks, strange],
                Meaning::Unknown if legend.is_mark(glyph) => [len + 1, walls, marks + 1, strange],
                Meaning::Unknown => [len + 1, walls, marks, strange + 1],
                _ => [len + 1, walls, marks, strange],
            }
        })
    };
    let mut lens: Vec<_> =
        lines.iter().filter(|line| !is_blank(line)).take(1000).map(|line| tally(line)[0]).collect();
    lens.sort_unstable();
    let usual = lens.get(lens.len() / 2).copied().unwrap_or(0);
    let is_row = |line: &Line| match tally(line) {
        [0, ..] => false,
        // In a matrix, a short line of numbers is some header.
        [len, ..] if spelling != Spelling::PLAIN && len <= 4 && len + 1 < usual => false,
        [len, 0, marks, strange] => {
            strange == 0 && (len == usual || (1..=2).contains(&marks) && len <= usual)
        }
        [_, walls, _, strange] => strange <= walls,
    };
    let start = lines.iter().position(is_row).unwrap_or(0);
    start..lines.iter().rposition(is_row).map_or(0, |last| last + 1)
}
