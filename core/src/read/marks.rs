//! The way in and the way out of a drawn maze, from its letters, its gaps and their labels.

use crate::maze::{ParsedMaze, Point, tile_of};
use crate::problem::{Notice, NoticeKind};

/// Labels are matched against every gap, so only this many are heeded.
const MOST_LABELS: usize = 64;

#[derive(Default)]
pub(crate) struct Marks {
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
    /// Whether each says IN, and where it stands, in half cells from the top left post.
    labels: Vec<(bool, (isize, isize))>,
}

/// An opening in the border.
pub(super) struct Gap {
    pub cell: Point,
    /// In the units of the labels.
    pub place: (isize, isize),
}

/// The words of `line`, each with the column at which it starts.
fn words(line: &[char]) -> impl Iterator<Item = (usize, String)> {
    let starts = (0..line.len())
        .filter(|&at| line[at].is_alphanumeric() && (at == 0 || !line[at - 1].is_alphanumeric()));
    starts.map(|at| {
        (at, line[at..].iter().take_while(|c| c.is_alphanumeric()).collect::<String>().to_uppercase())
    })
}

impl Marks {
    /// Notes what is written in `cell`, or in a gap beside it.
    pub fn in_cell(&mut self, text: &[char], cell: Point) {
        for (_, word) in words(text) {
            match word.as_str() {
                "S" => self.starts.push(cell),
                "G" | "E" => self.goals.push(cell),
                _ => {}
            }
        }
    }

    /// Notes each IN and OUT in `line`. `place` turns a column into a place in half cells.
    pub fn beside(&mut self, line: &[char], place: impl Fn(usize) -> (isize, isize)) {
        let labels = words(line)
            .filter(|(_, word)| word == "IN" || word == "OUT")
            .map(|(column, word)| (word == "IN", place(column + word.len() / 2)));
        self.labels.extend(labels.take(MOST_LABELS - self.labels.len()));
    }

    /// Gives `parsed` its endpoints, or says why it has none.
    pub fn settle(self, parsed: &mut ParsedMaze) {
        let gap = |(cell, side)| {
            let Point { x, y } = tile_of(cell).step(side);
            Gap { cell, place: (x.cast_signed(), y.cast_signed()) }
        };
        self.settle_among(&parsed.gaps().into_iter().map(gap).collect::<Vec<_>>(), parsed);
    }

    pub(super) fn settle_among(mut self, gaps: &[Gap], parsed: &mut ParsedMaze) {
        let is_start_open = self.starts.is_empty();
        let is_goal_open = self.goals.is_empty();
        for &(is_in, (x, y)) in &self.labels {
            let distance = |gap: &&Gap| gap.place.0.abs_diff(x) + gap.place.1.abs_diff(y);
            // A word far from any gap is part of a title.
            match gaps.iter().filter(|gap| distance(gap) <= 6).min_by_key(distance) {
                Some(&Gap { cell, .. }) if is_in && is_start_open => self.starts.push(cell),
                Some(&Gap { cell, .. }) if !is_in && is_goal_open => self.goals.push(cell),
                _ => {}
            }
        }
        for cells in [&mut self.starts, &mut self.goals] {
            cells.sort_by_key(|cell| (cell.y, cell.x));
            cells.dedup();
        }
        let is_marked = |cell: &Point| {
            [&self.starts, &self.goals]
                .iter()
                .any(|cells| cells.binary_search_by_key(&(cell.y, cell.x), |cell| (cell.y, cell.x)).is_ok())
        };
        let unclaimed: Vec<_> = gaps.iter().map(|gap| gap.cell).filter(|cell| !is_marked(cell)).collect();
        parsed.exits = self.goals;
        match (&self.starts[..], parsed.exits.is_empty(), &unclaimed[..]) {
            ([first, second, ..], ..) => {
                parsed.doubt = Some(format!("both {first} and {second} are marked as the start"));
            }
            ([start], false, _) | ([], false, [start]) => parsed.entry = Some(*start),
            ([start], true, ways_out) => (parsed.entry, parsed.exits) = (Some(*start), ways_out.into()),
            ([], true, &[first, second]) => {
                parsed.notices.push(Notice::new(
                    NoticeKind::Assumed,
                    format!("nothing says which gap is the way in, so it is taken to be {first}"),
                ));
                (parsed.entry, parsed.exits) = (Some(first), vec![second]);
            }
            ([], _, [_, _, ..]) => {
                parsed.doubt = Some(format!(
                    "its border has {} gaps, and no `S` or `IN` says which is the way in",
                    gaps.len()
                ));
            }
            ([], ..) => {}
        }
    }
}
