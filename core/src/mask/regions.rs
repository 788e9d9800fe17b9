//! The connected regions of a board, as groups of its runs of open cells.

use std::ops::Range;

use mazehost_plugin_api::harness::{Board, UnionFind};

use crate::maze::Point;

pub(super) struct Regions<'a> {
    board: &'a Board,
    /// For each run, the first run of its region.
    labels: Vec<u32>,
}

impl<'a> Regions<'a> {
    pub fn of(board: &'a Board) -> Self {
        let mut groups = UnionFind::new(board.runs().len());
        if board.links().is_some() {
            join_linked(board, &mut groups);
        } else {
            join_stacked(board, &mut groups);
        }
        Self { board, labels: groups.smallest_members() }
    }

    /// Each run, with the label of its region.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        self.board.runs().zip(self.labels.iter().map(|&label| label as usize))
    }

    /// The largest region, and all the rest. Among equals, the one with the entry wins, or the first.
    pub fn split_off_largest(&self, entry: Option<Point>) -> (Board, Board) {
        let size = self.board.size();
        let entry = entry.filter(|entry| entry.is_in(size)).map(|entry| entry.index(size));
        let holds_entry = |run: &Range<usize>| entry.is_some_and(|entry| run.contains(&entry));
        // A cell weighs 2 and the entry 1 more, so the entry only decides between regions of one size.
        let mut weights = vec![0u32; self.labels.len()];
        for (run, label) in self.runs() {
            weights[label] += 2 * run.len() as u32 + u32::from(holds_entry(&run));
        }
        // Of equal weights `max_by_key` takes the last, so the labels are reversed.
        let largest = (0..weights.len()).rev().max_by_key(|&label| weights[label]);
        let part = |is_largest| {
            let runs = self.runs().filter(|&(_, label)| (Some(label) == largest) == is_largest);
            Board::from_runs(size, runs.map(|(run, _)| run)).with_links(self.board.links().cloned())
        };
        (part(true), part(false))
    }
}

/// Joins the runs of squares that lie on top of each other.
fn join_stacked(board: &Board, groups: &mut UnionFind) {
    let stride = board.size().stride();
    // The shadow of a run is the same columns one row down. It overlaps each run that lies under it.
    let mut uppers = board.runs().map(|run| run.start + stride..run.end + stride).enumerate().peekable();
    for (lower, run) in board.runs().enumerate() {
        while let Some((upper, shadow)) = uppers.peek().filter(|(_, shadow)| shadow.start < run.end) {
            if shadow.end > run.start {
                groups.join(*upper, lower);
            }
            if shadow.end > run.end {
                // It may reach the next run too.
                break;
            }
            uppers.next();
        }
    }
}

/// Joins the runs that a link joins. On every flat grid, the cells of one run are linked in a row.
fn join_linked(board: &Board, groups: &mut UnionFind) {
    let mut run_of = vec![u32::MAX; board.size().buffer_len()];
    let mut regions_so_far = 0;
    for (number, run) in board.runs().enumerate() {
        run_of[run.clone()].fill(number as u32);
        regions_so_far += 1;
        for earlier in run.flat_map(|cell| (0..8).map(move |slot| board.beyond(cell, slot))) {
            if regions_so_far == 1 {
                break;
            }
            if (run_of[earlier] as usize) < number && groups.join(run_of[earlier] as usize, number) {
                regions_so_far -= 1;
            }
        }
    }
}
