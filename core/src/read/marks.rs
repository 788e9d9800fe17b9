//! Works out the entry and the exits of a drawn maze. They may be shown by a mark in a cell, such as `S`, by
//! a gap in the border, or by a label beside such a gap, which is `IN` or `OUT`.

use crate::maze::{ParsedMaze, Point, tile_of};
use crate::problem::{Notice, NoticeKind};

/// Labels are matched against every gap, so only this many are heeded.
const MOST_LABELS: usize = 64;

/// A label is for a gap at most this many tiles away. A word that is farther from every gap is part of a
/// title.
const LABEL_REACH: usize = 6;

/// The marks and the labels that a reader has found so far.
#[derive(Default)]
pub(crate) struct Marks {
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
    labels: Vec<GapLabel>,
}

/// A position in tiles from the top left of the maze. It is signed, as a label may stand outside. Where
/// cells have walls between them, a tile is half a cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct TileOffset {
    pub x: isize,
    pub y: isize,
}

impl TileOffset {
    fn distance_to(self, other: Self) -> usize {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl From<Point> for TileOffset {
    fn from(tile: Point) -> Self {
        Self { x: tile.x.cast_signed(), y: tile.y.cast_signed() }
    }
}

struct GapLabel {
    /// Whether it says `IN`, and not `OUT`.
    is_in: bool,
    place: TileOffset,
}

/// An opening in the border.
pub(super) struct Gap {
    /// The cell that it leads into.
    pub cell: Point,
    pub place: TileOffset,
}

/// The words of `line` in capitals, each with the column at which it starts.
fn words(line: &[char]) -> impl Iterator<Item = (usize, String)> {
    let starts = (0..line.len())
        .filter(|&at| line[at].is_alphanumeric() && (at == 0 || !line[at - 1].is_alphanumeric()));
    starts.map(|at| {
        (at, line[at..].iter().take_while(|c| c.is_alphanumeric()).collect::<String>().to_uppercase())
    })
}

impl Marks {
    /// Notes the marks in `text`, which is written in `cell` or in a gap beside it.
    pub fn note_marks(&mut self, text: &[char], cell: Point) {
        for (_, word) in words(text) {
            match word.as_str() {
                "S" => self.starts.push(cell),
                "G" | "E" => self.goals.push(cell),
                _ => {}
            }
        }
    }

    /// Notes each `IN` and `OUT` in `line`. `place` says where a column of the line lies.
    pub fn note_labels(&mut self, line: &[char], place: impl Fn(usize) -> TileOffset) {
        let labels = words(line)
            .filter(|(_, word)| word == "IN" || word == "OUT")
            .map(|(column, word)| GapLabel { is_in: word == "IN", place: place(column + word.len() / 2) });
        self.labels.extend(labels.take(MOST_LABELS - self.labels.len()));
    }

    /// Gives `parsed` its endpoints, going by these marks and the gaps in its own border. If they leave the
    /// entry unclear, it gets an `ambiguity` that says why.
    pub fn assign_endpoints(self, parsed: &mut ParsedMaze) {
        let gap = |(cell, side)| Gap { cell, place: tile_of(cell).step(side).into() };
        let gaps: Vec<_> = parsed.gaps().into_iter().map(gap).collect();
        self.assign_endpoints_among(&gaps, parsed);
    }

    /// As [`assign_endpoints`](Self::assign_endpoints), with gaps that the caller has found.
    pub(super) fn assign_endpoints_among(mut self, gaps: &[Gap], parsed: &mut ParsedMaze) {
        self.mark_labelled_gaps(gaps);
        let reading_order = |cell: &Point| (cell.y, cell.x);
        for cells in [&mut self.starts, &mut self.goals] {
            cells.sort_by_key(reading_order);
            cells.dedup();
        }
        let is_among = |cells: &[Point], cell: &Point| {
            cells.binary_search_by_key(&reading_order(cell), reading_order).is_ok()
        };
        let is_marked = |cell: &Point| is_among(&self.starts, cell) || is_among(&self.goals, cell);
        let unmarked_gaps: Vec<_> = gaps.iter().map(|gap| gap.cell).filter(|cell| !is_marked(cell)).collect();

        parsed.exits = self.goals;
        match self.starts[..] {
            [] => choose_entry_among(&unmarked_gaps, gaps.len(), parsed),
            [start] => {
                parsed.entry = Some(start);
                if parsed.exits.is_empty() {
                    parsed.exits = unmarked_gaps;
                }
            }
            [first, second, ..] => {
                parsed.ambiguity = Some(format!("both {first} and {second} are marked as the start"));
            }
        }
    }

    /// Turns each label into a mark in the cell of the nearest gap, unless there are real marks of its kind.
    fn mark_labelled_gaps(&mut self, gaps: &[Gap]) {
        let needs_start = self.starts.is_empty();
        let needs_goal = self.goals.is_empty();
        for label in &self.labels {
            let distance = |gap: &&Gap| gap.place.distance_to(label.place);
            let nearest = gaps.iter().filter(|gap| distance(gap) <= LABEL_REACH).min_by_key(distance);
            let Some(gap) = nearest else { continue };
            if label.is_in && needs_start {
                self.starts.push(gap.cell);
            } else if !label.is_in && needs_goal {
                self.goals.push(gap.cell);
            }
        }
    }
}

/// Finds the entry of a maze that has no start marked. `gap_count` includes the gaps that have marks.
fn choose_entry_among(unmarked_gaps: &[Point], gap_count: usize, parsed: &mut ParsedMaze) {
    let has_exit = !parsed.exits.is_empty();
    match *unmarked_gaps {
        [only] if has_exit => parsed.entry = Some(only),
        [first, second] if !has_exit => {
            let message = format!("nothing says which gap is the way in, so it is taken to be {first}");
            parsed.notices.push(Notice::new(NoticeKind::Assumed, message));
            parsed.entry = Some(first);
            parsed.exits = vec![second];
        }
        [] | [_] => {}
        _ => {
            parsed.ambiguity =
                Some(format!("its border has {gap_count} gaps, and no `S` or `IN` says which is the way in"));
        }
    }
}
