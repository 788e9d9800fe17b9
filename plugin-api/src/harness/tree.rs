//! Checks that a plugin carved a spanning tree, and roots that tree at the entry.

use super::graft::{CELLS_PER_STRAY, graft};
use super::join::{find_violation, join_forest};
use super::passages::count_passages;
use super::prune::prune_leaves;
use super::{Board, StepLog, Task, Violation};

/// As [`verify`](super::verify), for a plugin that promises a tree on squares.
pub(super) fn verify_tree(
    board: &Board,
    cells: &mut [u8],
    task: Task,
    may_be_forest: bool,
    mut log: Option<&mut StepLog>,
) -> Result<usize, Violation> {
    /// With fewer passages than this, so large a share of the cells tends to be cut off that grafting
    /// is not worth a try.
    const GRAFTED_FROM: usize = 1 << 18;
    let needed = board.cell_count() - 1;
    let passages = count_passages(board, cells)?;
    if may_be_forest
        && (GRAFTED_FROM..needed).contains(&passages)
        && prune_leaves(board.size(), cells, task.entry) == passages
        && let Some(opened) = graft(board, cells, task, needed / CELLS_PER_STRAY, log.as_deref_mut())
    {
        return Ok(opened);
    }
    let opened = if may_be_forest && passages < needed { join_forest(board, cells, task, log) } else { 0 };
    if passages + opened == needed && prune_leaves(board.size(), cells, task.entry) == needed {
        return Ok(opened);
    }
    Err(find_violation(board, cells, task.entry))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::{Rule, Size};
    use crate::layout::PASSAGES;
    use crate::{DisjointSets, Rng};

    /// A random tree on a board with pillars, less `gaps` passages and with `extras` more.
    fn carved(size: Size, gaps: usize, extras: usize) -> (Board, Vec<u8>, Task) {
        let board = Board::from_fn(size, |x, y| x % 3 != 1 || y % 3 != 1);
        let mut cells = Vec::new();
        let task = Task { seed: 1, entry: size.index(size.width - 1, 0), exit: None };
        board.reset(&mut cells);
        board.edit(&mut cells, task.entry, None, |grid| {
            let mut sets = DisjointSets::new(grid);
            let (tree, rest): (Vec<_>, Vec<_>) = grid
                .shuffled_walls(&mut Rng::new(2))
                .partition(|&(cell, dir)| sets.join(cell, grid.step(cell, dir)));
            for &(cell, dir) in tree[gaps..].iter().chain(&rest[..extras]) {
                grid.carve(cell, dir);
            }
        });
        (board, cells, task)
    }

    #[test]
    fn pruning_points_every_cell_of_a_tree_at_the_entry() {
        // The largest spans several blocks, so that leaves wait in the queue from one to the next.
        for (width, height) in [(2, 1), (3, 3), (40, 1), (90, 60)] {
            let (board, mut cells, task) = carved(Size { width, height }, 0, 0);
            assert_eq!(verify_tree(&board, &mut cells, task, false, None), Ok(0));
            for cell in board.runs().flatten() {
                let back = |&at: &usize| {
                    let way = cells[at] >> 4 & cells[at];
                    way.is_power_of_two().then(|| {
                        at.wrapping_add_signed(board.size().offsets()[way.trailing_zeros() as usize])
                    })
                };
                assert_eq!(
                    std::iter::successors(Some(cell), back).take(cells.len()).last(),
                    Some(task.entry)
                );
            }
        }
    }

    #[test]
    fn pruning_in_halves_is_pruning_whole() {
        for (width, height, gaps, extras) in [(9, 6, 0, 0), (90, 60, 0, 0), (60, 90, 9, 0), (60, 60, 0, 5)] {
            let (board, cells, task) = carved(Size { width, height }, gaps, extras);
            for root in [task.entry, board.size().index(0, height / 2), board.size().index(0, height - 1)] {
                let [mut whole, mut halves] = [cells.clone(), cells.clone()];
                let removed = crate::harness::prune::prune(board.size(), &mut halves, root, true);
                assert_eq!(removed, prune_leaves(board.size(), &mut whole, root));
                // Any cell of a stray piece may be the last to be cut.
                assert!(gaps > 0 || whole == halves);
            }
        }
    }

    #[test]
    fn grafting_is_joining() {
        for gaps in [1, 2, 25, 300] {
            let (board, forest, task) = carved(Size { width: 30, height: 30 }, gaps, 0);
            let [(mut joined, mut log), (mut grafted, mut own_log)] =
                [0, 1].map(|_| (forest.clone(), StepLog::new(999)));
            verify_tree(&board, &mut joined, task, true, Some(&mut log)).unwrap();
            prune_leaves(board.size(), &mut grafted, task.entry);
            assert_eq!(graft(&board, &mut grafted, task, 0, None), None);
            assert_eq!(graft(&board, &mut grafted, task, 900, Some(&mut own_log)), Some(gaps));
            assert_eq!((grafted, own_log), (joined, log));
        }
    }

    #[test]
    fn a_cycle_is_found_even_if_a_gap_makes_the_count_right() {
        for (gaps, extras, rule) in [(0, 1, Rule::Cycle), (1, 0, Rule::Unreached), (9, 9, Rule::Cycle)] {
            let (board, mut cells, task) = carved(Size { width: 60, height: 60 }, gaps, extras);
            assert_eq!(verify_tree(&board, &mut cells, task, false, None).unwrap_err().rule, rule);
        }
    }

    #[test]
    fn joining_opens_one_wall_for_each_gap_and_closes_none() {
        let (board, forest, task) = carved(Size { width: 30, height: 30 }, 25, 0);
        let mut cells = forest.clone();
        let mut log = StepLog::new(100);
        assert_eq!(verify_tree(&board, &mut cells, task, true, Some(&mut log)), Ok(25));
        assert_eq!(log.steps.len(), 25);
        assert!(forest.iter().zip(&cells).all(|(before, after)| before & !after & PASSAGES == 0));
    }
}
