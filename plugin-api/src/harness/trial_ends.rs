//! Where the entry and the exit lie in the cases of the conformance suite.

use super::{Board, Brief, Info, Task};

/// The four corners, the middles of the four sides, and the centre.
const LANDMARKS: usize = 9;
/// How many pairs of ends [`other_ends`] has.
pub(super) const OTHER_ENDS: usize = LANDMARKS * LANDMARKS;

/// The ends for each `turn` on a board, from 0 to 5: among its first, its last and its middle cell.
pub(super) fn usual_ends(board: &Board, info: &Info, turn: usize) -> (Task, Brief) {
    let count = board.cell_count();
    let cells =
        [0, count - 1, count / 2].map(|nth| board.runs().flatten().nth(nth).expect("there are so many"));
    // A plugin that chooses its ends is left both, one or neither.
    let is_entry_free = info.chooses_ends && [0, 3, 4].contains(&turn);
    let is_exit_free = info.chooses_ends && [0, 1, 3].contains(&turn);
    let entry = if is_entry_free { cells[0] } else { cells[turn % cells.len()] };
    // Every other maze has its exit chosen after carving.
    let has_exit = info.is_add_on || (turn.is_multiple_of(2) && !is_exit_free);
    let exit = cells.into_iter().find(|&exit| exit != entry && has_exit);
    (Task { seed: turn as u64 + 1, entry, exit }, Brief { is_entry_free, is_exit_free, ..Brief::default() })
}

/// Each `choice` is a pair of landmarks. Where both are the same, the exit is chosen after carving.
pub(super) fn other_ends(board: &Board, choice: usize) -> Task {
    let size = board.size();
    let cell_at = |landmark: usize| {
        let x = [0, size.width / 2, size.width - 1][landmark % 3];
        let y = [0, size.height / 2, size.height - 1][landmark / 3];
        let moves_away = |&index: &usize| {
            let (column, row) = size.position(index);
            column.abs_diff(x) + row.abs_diff(y)
        };
        board.runs().flatten().min_by_key(moves_away).expect("a board has cells")
    };
    let entry = cell_at(choice / LANDMARKS);
    let exit = Some(cell_at(choice % LANDMARKS)).filter(|&exit| exit != entry);
    Task { seed: choice as u64 + 1, entry, exit }
}
