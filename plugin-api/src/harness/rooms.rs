//! Checks the maze of a plugin that may make loops and rooms, and leave cells solid.

use super::join::{first_unreached, join_forest};
use super::passages::count_passages;
use super::{Board, Rule, StepLog, Task, Violation};
use crate::layout::PASSAGES;

/// As [`verify`](super::verify). Only the passages are left in the buffer.
pub(super) fn verify_rooms(
    board: &Board,
    cells: &mut [u8],
    task: Task,
    may_be_forest: bool,
    log: Option<&mut StepLog>,
) -> Result<usize, Violation> {
    count_passages(board, cells)?;
    let size = board.size();
    let endpoints = [Some(task.entry), task.exit];
    let is_dug = |index: usize| cells[index] & PASSAGES != 0 || endpoints.contains(&Some(index));
    let dug = Board::from_fn(size, |x, y| is_dug(size.index(x, y)));
    let opened = if may_be_forest { join_forest(&dug, cells, task, log) } else { 0 };
    for cell in cells.iter_mut() {
        *cell &= PASSAGES;
    }
    if let Some(index) = endpoints.into_iter().flatten().find(|&endpoint| cells[endpoint] == 0) {
        return Err(Violation { rule: Rule::SolidEndpoint, at: size.position(index) });
    }
    if let Some(index) = first_unreached(&dug, cells, task.entry) {
        return Err(Violation { rule: Rule::Unreached, at: size.position(index) });
    }
    Ok(opened)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dir;
    use crate::harness::Size;

    /// Verifies a 4x2 grid with these walls open, from its top left to `exit`.
    fn verified(
        open: &[(usize, usize, Dir)],
        exit: (usize, usize),
        may_be_forest: bool,
    ) -> Result<usize, Violation> {
        let size = Size { width: 4, height: 2 };
        let board = Board::from_fn(size, |_, _| true);
        let mut cells = Vec::new();
        let task = Task { seed: 1, entry: size.index(0, 0), exit: Some(size.index(exit.0, exit.1)) };
        board.reset(&mut cells);
        board.edit(&mut cells, task.entry, None, |grid| {
            for &(x, y, dir) in open {
                grid.carve(grid.at(x, y).unwrap(), dir);
            }
        });
        verify_rooms(&board, &mut cells, task, may_be_forest, None)
    }

    #[test]
    fn loops_and_solid_cells_pass_but_what_is_dug_must_be_reached() {
        let room = [(0, 0, Dir::EAST), (0, 0, Dir::SOUTH), (1, 0, Dir::SOUTH), (0, 1, Dir::EAST)];
        let with = |more| [&room[..], &[more]].concat();
        let broken = |rule, at| Err(Violation { rule, at });
        assert_eq!(verified(&room, (1, 1), false), Ok(0));
        assert_eq!(verified(&room, (3, 1), true), broken(Rule::SolidEndpoint, (3, 1)));
        assert_eq!(verified(&with((2, 0, Dir::EAST)), (1, 1), false), broken(Rule::Unreached, (2, 0)));
        assert_eq!(verified(&with((2, 0, Dir::EAST)), (3, 0), true), Ok(1));
        assert_eq!(verified(&with((3, 0, Dir::SOUTH)), (1, 1), true), broken(Rule::Unreached, (3, 0)));
        assert_eq!(verified(&with((0, 0, Dir::NORTH)), (1, 1), false), broken(Rule::BreachedBorder, (0, 0)));
    }
}
