//! The connected pieces of a carved grid: joining them, or saying why they are not one tree.

use std::hint::select_unpredictable;

use super::{Board, Rule, StepLog, Task, Violation};
use crate::{Cell, Dir, Rng};

pub(super) const JOIN_STREAM: u64 = 0;

/// Opens random walls between different pieces until one piece is left, and returns how many.
pub(super) fn join_forest(board: &Board, cells: &mut [u8], task: Task, log: Option<&mut StepLog>) -> usize {
    let (mut pieces, _) = Pieces::of(board, cells);
    let mut seams = Vec::new();
    for (dir, offset) in [(Dir::EAST, 1), (Dir::SOUTH, board.size().stride())] {
        for index in board.runs().flatten() {
            let here = pieces.0[index];
            let there = pieces.0[index + offset];
            if here != there && there != Pieces::SOLID {
                seams.push((index as u32, (index + offset) as u32, dir));
            }
        }
    }
    Rng::stream(task.seed, JOIN_STREAM).shuffle(&mut seams);
    seams.retain(|&(here, there, _)| pieces.join(here, there));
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
    let (rule, index) = match Pieces::of(board, cells).1 {
        Some(on_cycle) => (Rule::Cycle, on_cycle),
        None => (Rule::Unreached, first_unreached(board, cells, entry).unwrap_or(entry)),
    };
    Violation { rule, at: board.size().position(index) }
}

/// The first open cell that has no way to `entry`.
pub(super) fn first_unreached(board: &Board, cells: &[u8], entry: usize) -> Option<usize> {
    let (Pieces(pieces), _) = Pieces::of(board, cells);
    board.runs().flatten().find(|&index| pieces[index] != pieces[entry])
}

/// Union-find in which each cell points at an earlier one of its piece, so one scan builds it.
pub(super) struct Pieces(Vec<u32>);

impl Pieces {
    /// Index 0 is in the border, so it stands for no piece.
    const SOLID: u32 = 0;

    pub fn apart(count: u32) -> Self {
        Self((0..count).collect())
    }

    /// Labels each cell with the first of its piece, and finds a cell on a cycle if there is one.
    fn of(board: &Board, cells: &[u8]) -> (Self, Option<usize>) {
        let mut pieces = Self(vec![Self::SOLID; cells.len()]);
        let mut on_cycle = None;
        let mut label = Self::SOLID;
        for index in board.runs().flatten() {
            let [north, west] = [Dir::NORTH, Dir::WEST].map(|dir| cells[index] & dir.bit());
            let above = pieces.0[index - board.size().stride()];
            label =
                select_unpredictable(west != 0, label, select_unpredictable(north != 0, above, index as u32));
            pieces.0[index] = label;
            if north * west != 0 && !pieces.join(label, above) {
                on_cycle.get_or_insert(index);
            }
        }
        for index in 0..cells.len() {
            pieces.0[index] = pieces.0[pieces.0[index] as usize];
        }
        (pieces, on_cycle)
    }

    fn find(&mut self, mut cell: u32) -> u32 {
        loop {
            let grandparent = self.0[self.0[cell as usize] as usize];
            self.0[cell as usize] = grandparent;
            cell = grandparent;
            if self.0[cell as usize] == cell {
                return cell;
            }
        }
    }

    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}
