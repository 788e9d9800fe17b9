//! Checks what a plugin carved on a grid that is not square.

use std::ops::Range;

use super::join::JOIN_STREAM;
use super::{Board, Info, Rule, StepLog, Task, Violation, in_parallel};
use crate::layout::SOLID;
use crate::{Cell, DisjointSets, Rng};

/// As [`verify`](super::verify). The first half of the buffer then has a bit in each cell, for the slot
/// that leads towards the entry by a shortest way. The entry has all eight.
pub(super) fn verify_linked(
    board: &Board,
    cells: &mut [u8],
    task: Task,
    info: &Info,
    log: Option<&mut StepLog>,
) -> Result<usize, Violation> {
    let broken = |(rule, index)| Violation { rule, at: board.size().position(index) };
    let (flags, passages) = cells.split_at_mut(board.size().buffer_len());
    // The plugin could have changed the solid bits, so only the board is believed.
    flags.fill(SOLID);
    board.runs().for_each(|run| flags[run].fill(0));
    let passage_count = count_passages(board, flags, passages).map_err(broken)?;

    let endpoints = [Some(task.entry), task.exit];
    if info.may_make_loops {
        // Cells that it left with no passage stay solid, so joining must not open them.
        for index in board.runs().flatten().filter(|&index| !endpoints.contains(&Some(index))) {
            flags[index] = if passages[index] == 0 { SOLID } else { 0 };
        }
    }
    let dug = flags.iter().filter(|&&flags| flags != SOLID).count();
    let opened = if info.may_leave_forest { join_forest(board, cells, task, log) } else { 0 };
    if !info.may_make_loops && passage_count + opened >= dug {
        return Err(broken((Rule::Cycle, cell_on_cycle(board, cells).unwrap_or(task.entry))));
    }

    let (ways_back, passages) = cells.split_at_mut(board.size().buffer_len());
    let walled_in = endpoints.into_iter().flatten().find(|&index| passages[index] == 0);
    if let Some(index) = walled_in.filter(|_| info.may_make_loops) {
        return Err(broken((Rule::SolidEndpoint, index)));
    }
    flood(board, ways_back, passages, task.entry);
    let is_missed = |&index: &usize| ways_back[index] == 0 && (passages[index] != 0 || !info.may_make_loops);
    board.runs().flatten().find(is_missed).map_or(Ok(opened), |index| Err(broken((Rule::Unreached, index))))
}

/// The numbers of the bits that are set.
fn slots(mut bits: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let slot = bits.trailing_zeros() as u8;
        bits &= bits.checked_sub(1)?;
        Some(slot)
    })
}

/// Counts the passages, if each has two sides and none touches a solid cell.
fn count_passages(board: &Board, flags: &[u8], passages: &[u8]) -> Result<usize, (Rule, usize)> {
    /// So many cells are worth a second thread.
    const TWO_THREADS_FROM: usize = 1 << 17;
    // A slot with no link leads to index 0. It comes last, so that a passage to it is blamed on the
    // cell at its other end.
    let len = passages.len();
    let count = |indexes| count_open_sides(board, flags, passages, indexes);
    let (first, second) = if len < TWO_THREADS_FROM {
        (count(1..len), Ok(0))
    } else {
        in_parallel(|| count(1..len / 2), || count(len / 2..len))
    };
    let sides = first? + second?;
    if passages[0] == 0 { Ok(sides / 2) } else { Err((Rule::BreachedBorder, 0)) }
}

fn count_open_sides(
    board: &Board,
    flags: &[u8],
    passages: &[u8],
    indexes: Range<usize>,
) -> Result<usize, (Rule, usize)> {
    let mut sides = 0;
    for index in indexes {
        for slot in slots(passages[index]) {
            match board.beyond(index, slot) {
                0 => return Err((Rule::BreachedBorder, index)),
                _ if flags[index] == SOLID => return Err((Rule::CarvedMask, index)),
                other if flags[other] == SOLID => return Err((Rule::CarvedMask, other)),
                other if passages[other] >> (slot ^ 2) & 1 == 0 => return Err((Rule::OneSidedWall, index)),
                _ => sides += 1,
            }
        }
    }
    Ok(sides)
}

/// Opens random walls between different pieces, and returns how many.
fn join_forest(board: &Board, cells: &mut [u8], task: Task, log: Option<&mut StepLog>) -> usize {
    board.edit(cells, task.entry, log, |grid| {
        let mut sets = DisjointSets::new(grid);
        let mut opened = 0;
        for cell in grid.cells() {
            for dir in grid.passages(cell) {
                sets.join(cell, grid.step(cell, dir));
            }
        }
        for (cell, dir) in grid.shuffled_walls(&mut Rng::stream(task.seed, JOIN_STREAM)) {
            if sets.join(cell, grid.step(cell, dir)) {
                grid.carve(cell, dir);
                opened += 1;
            }
        }
        opened
    })
}

#[cold]
fn cell_on_cycle(board: &Board, cells: &mut [u8]) -> Option<usize> {
    board.edit(cells, 0, None, |grid| {
        let mut sets = DisjointSets::new(grid);
        let closes_cycle = |&cell: &Cell| {
            let neighbours = grid.passages(cell).into_iter().map(|dir| grid.step(cell, dir));
            neighbours.filter(|&other| other < cell).any(|other| !sets.join(cell, other))
        };
        grid.cells().find(closes_cycle).map(Cell::index)
    })
}

/// Searches breadth first from the entry, and notes in each cell the slot that leads back.
fn flood(board: &Board, ways_back: &mut [u8], passages: &[u8], entry: usize) {
    ways_back.fill(0);
    ways_back[entry] = u8::MAX;
    let mut queue = std::collections::VecDeque::from([entry]);
    while let Some(index) = queue.pop_front() {
        // Skipping the way back makes the test below always true in a tree, so the processor predicts it.
        let back = if index == entry { 0 } else { ways_back[index] };
        for slot in slots(passages[index] & !back) {
            let next = board.beyond(index, slot);
            if ways_back[next] == 0 {
                ways_back[next] = 1 << (slot ^ 2);
                queue.push_back(next);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::harness::{Links, Size};

    /// Verifies a ring of five cells, of which the last is masked if asked, with these slots carved.
    fn verified(
        carved: &[(usize, u8)],
        is_masked: bool,
        traits: (bool, bool),
    ) -> Result<usize, (Rule, usize)> {
        let size = Size { width: 5, height: 1 };
        let ring = |x: usize, _| {
            std::array::from_fn(|slot| {
                [(4, x + 1), (6, x + 4)].iter().find(|link| link.0 == slot).map(|link| (link.1 % 5, 0))
            })
        };
        let board = Board::from_fn(size, |x, _| x < 4 || !is_masked)
            .with_links(Some(Arc::new(Links::from_fn(size, ring))));
        let task = Task { seed: 1, entry: size.index(0, 0), exit: None };
        let mut cells = Vec::new();
        board.reset(&mut cells);
        board.edit(&mut cells, task.entry, None, |grid| {
            for &(x, slot) in carved {
                grid.carve(grid.at(x, 0).unwrap(), board.dir(slot));
            }
        });
        let info = Info::new(String::new(), String::new(), Vec::new(), traits.0, traits.1.into()).unwrap();
        verify_linked(&board, &mut cells, task, &info, None).map_err(|broken| (broken.rule, broken.at.0))
    }

    #[test]
    fn each_broken_rule_is_named_with_its_cell() {
        let tree = (false, false);
        let forest = (true, false);
        let rooms = (false, true);
        let all = [(0, 4), (1, 4), (2, 4), (3, 4), (4, 4)];
        assert_eq!(verified(&all[1..], false, tree), Ok(0));
        assert_eq!(verified(&all, false, tree), Err((Rule::Cycle, 4)));
        assert_eq!(verified(&all, false, rooms), Ok(0));
        assert_eq!(verified(&all[..2], false, tree), Err((Rule::Unreached, 3)));
        assert_eq!(verified(&all[..2], false, forest), Ok(2));
        assert_eq!(verified(&all[..2], false, rooms), Ok(0));
        assert_eq!(verified(&[(0, 4), (2, 4)], false, rooms), Err((Rule::Unreached, 2)));
        assert_eq!(verified(&all[1..3], false, rooms), Err((Rule::SolidEndpoint, 0)));
        assert_eq!(verified(&all[..4], true, tree), Err((Rule::CarvedMask, 4)));
        assert_eq!(verified(&[(2, 1)], false, tree), Err((Rule::BreachedBorder, 2)));
    }
}
