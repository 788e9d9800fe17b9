//! Joins the pieces of a carved grid of squares, or says why they are not one tree.

use super::pieces::Pieces;
use super::{Board, Rule, StepLog, Task, Violation};
use crate::{Cell, Dir, Rng};

/// The number of the random stream that chooses where pieces are joined.
pub(super) const JOIN_STREAM: u64 = 0;

/// Opens random walls between different pieces until one piece is left, and returns how many.
pub(super) fn join_forest(board: &Board, cells: &mut [u8], task: Task, log: Option<&mut StepLog>) -> usize {
    let Pieces { labels, mut sets, .. } = Pieces::of(board, cells);
    // A seam is a wall between two pieces: the cells on both sides, and the way from the first.
    let mut seams = Vec::new();
    for (dir, offset) in [(Dir::EAST, 1), (Dir::SOUTH, board.size().stride())] {
        for run in board.runs() {
            let beyond = &labels[run.start + offset..run.end + offset];
            for (index, (&here, &there)) in (run.start..).zip(labels[run].iter().zip(beyond)) {
                if here != there && there != Pieces::SOLID {
                    seams.push((index as u32, (index + offset) as u32, dir));
                }
            }
        }
    }
    Rng::stream(task.seed, JOIN_STREAM).shuffle(&mut seams);
    let piece_of = |cell: u32| labels[cell as usize] as usize;
    seams.retain(|&(here, there, _)| sets.join(piece_of(here), piece_of(there)));
    board.edit(cells, task.entry, log, |grid| {
        for &(here, _, dir) in &seams {
            grid.carve(Cell(here), dir);
        }
    });
    seams.len()
}

/// Finds a cycle or an unreached cell in a grid that is known not to be a spanning tree.
#[cold]
pub(super) fn find_violation(board: &Board, cells: &[u8], entry: usize) -> Violation {
    let on_cycle = Pieces::of(board, cells).on_cycle;
    let (rule, index) = match on_cycle {
        Some(index) => (Rule::Cycle, index),
        None => (Rule::Unreached, first_unreached(board, cells, entry).unwrap_or(entry)),
    };
    Violation { rule, at: board.size().position(index) }
}

/// The first open cell that has no way to `entry`.
pub(super) fn first_unreached(board: &Board, cells: &[u8], entry: usize) -> Option<usize> {
    let labels = Pieces::of(board, cells).labels;
    board.runs().flatten().find(|&index| labels[index] != labels[entry])
}
