//! Chooses the checks that suit a board and a plugin.

use super::linked::verify_linked;
use super::rooms::verify_rooms;
use super::tree::verify_tree;
use super::{Board, Info, StepLog, Task, Violation};
use crate::StepKind;

/// Checks a carved buffer, after joining its pieces if `info` allows a forest. Returns how many walls
/// that opened.
///
/// If the plugin promises a tree on squares, the high four bits of each cell then hold the one passage that leads
/// towards the entry, so the solution costs no search. They are 0 in the entry and in solid cells.
///
/// # Errors
///
/// The first rule found broken. The passages are then still in the buffer, to be drawn.
///
/// # Panics
///
/// If the buffer does not fit the board. It may also panic if an endpoint is not an open cell.
pub fn verify(
    board: &Board,
    cells: &mut [u8],
    task: Task,
    info: &Info,
    mut log: Option<&mut StepLog>,
) -> Result<usize, Violation> {
    board.assert_fits(cells);
    if info.may_leave_forest
        && let Some(log) = &mut log
    {
        log.explain(
            StepKind::Carve,
            "The algorithm has ended, and left separate pieces. mazehost joins two of them.",
        );
    }
    if board.links().is_some() {
        return verify_linked(board, cells, task, info, log);
    }
    let verify = if info.may_make_loops { verify_rooms } else { verify_tree };
    verify(board, cells, task, info.may_leave_forest, log)
}
