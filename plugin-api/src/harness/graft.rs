//! Joins a forest in which nearly every cell is connected to the entry, by visiting only the others,
//! which are called strays.
//!
//! It opens the same walls as [`join_forest`](super::join::join_forest), which labels every cell.

use std::collections::HashMap;

use super::join::JOIN_STREAM;
use super::{Board, LogEntry, StepLog, Task, UnionFind};
use crate::Rng;
use crate::layout::{PASSAGES, step};

/// If more than one cell in this many is a stray, labelling every cell is quicker.
pub(super) const CELLS_PER_STRAY: usize = 64;

/// Makes a [pruned](super::prune::prune_leaves) forest into a pruned tree, and returns how many walls that
/// opened. If there are more than `most` strays, it changes nothing and returns `None`.
pub(super) fn graft(
    board: &Board,
    cells: &mut [u8],
    task: Task,
    most: usize,
    mut log: Option<&mut StepLog>,
) -> Option<usize> {
    let offsets = board.size().offsets();
    let beyond = |cell: usize, dir: usize| cell.wrapping_add_signed(offsets[dir]);
    let (pieces, count) = stray_pieces(board, cells, task.entry, most)?;
    let piece_of = |cell: usize| pieces.get(&cell).copied().unwrap_or(0);

    // A seam is a wall between two pieces. Each is noted from its western or northern cell, and then
    // sorted, which gives the list that `join_forest` shuffles.
    let mut seams = Vec::new();
    for (&cell, &piece) in &pieces {
        for dir in 0..4 {
            let other = beyond(cell, dir);
            if board.is_open(other) && piece_of(other) != piece {
                let is_east_or_south = dir == 1 || dir == 2;
                seams.push(if is_east_or_south { (dir, cell) } else { (dir ^ 2, other) });
            }
        }
    }
    seams.sort_unstable();
    seams.dedup();
    Rng::stream(task.seed, JOIN_STREAM).shuffle(&mut seams);
    let mut joined = UnionFind::new(count + 1);
    seams.retain(|&(dir, cell)| joined.join(piece_of(cell), piece_of(beyond(cell, dir))));

    let mut reached = Vec::new();
    for &(dir, cell) in &seams {
        cells[cell] |= 1 << dir;
        cells[beyond(cell, dir)] |= 1 << (dir ^ 2);
        let ends = [(cell, dir), (beyond(cell, dir), dir ^ 2)];
        reached.extend(ends.into_iter().filter(|&(end, _)| piece_of(end) == 0));
        if let Some(log) = &mut log {
            log.push(LogEntry { kind: step::CARVE, dir: dir as u8, cell: cell as u32 });
        }
    }
    // The strays now point back along the way by which the entry's piece reaches them.
    while let Some((from, dir)) = reached.pop() {
        let cell = beyond(from, dir);
        let back = dir ^ 2;
        cells[cell] = cells[cell] & PASSAGES | 0x10 << back;
        reached.extend((0..4).filter(|&on| on != back && cells[cell] >> on & 1 == 1).map(|on| (cell, on)));
    }
    Some(seams.len())
}

/// The piece, from 1, of each cell that has no way to `entry`, and how many pieces those are.
fn stray_pieces(
    board: &Board,
    cells: &[u8],
    entry: usize,
    most: usize,
) -> Option<(HashMap<usize, usize>, usize)> {
    const BLOCK: usize = 64;
    let mut pieces = HashMap::new();
    let mut count = 0;
    let offsets = board.size().offsets();
    for run in board.runs() {
        for (start, block) in run.clone().step_by(BLOCK).zip(cells[run].chunks(BLOCK)) {
            // Pruning leaves one cell of each piece, its root, with no high bits. Most blocks have none.
            if block.iter().fold(u8::MAX, |least, &cell| least.min(cell)) > PASSAGES {
                continue;
            }
            for root in (start..start + block.len()).filter(|&cell| cells[cell] <= PASSAGES && cell != entry)
            {
                count += 1;
                let mut waiting = vec![root];
                while let Some(cell) = waiting.pop() {
                    pieces.insert(cell, count);
                    let away_from_root = cells[cell] & !(cells[cell] >> 4);
                    let onward = (0..4).filter(|dir| away_from_root >> dir & 1 == 1);
                    waiting.extend(onward.map(|dir| cell.wrapping_add_signed(offsets[dir])));
                    if pieces.len() > most {
                        return None;
                    }
                }
            }
        }
    }
    Some((pieces, count))
}
