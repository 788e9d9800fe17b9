//! Puts the entry and the exit on the outer wall, far apart and close to the picture.

use std::collections::VecDeque;

use mazehost_plugin_api::{Cell, Grid};

use crate::tree::neighbours;

/// The way from an end to the picture shows as a stray line. Each of its cells counts this much against the
/// distance between the ends.
const STRAY_LINE: i64 = 2;

/// Chooses whichever ends the user has left free. Returns the cell where the picture's way is to end.
pub fn choose(grid: &mut Grid, is_dark: &[bool]) -> Cell {
    let rim = rim(grid);
    let to_picture = steps_from(grid, grid.cells().filter(|cell| is_dark[cell.index()]).collect());
    let opposite = |end: Cell| {
        let apart = steps_from(grid, [end].into());
        let merit = |cell: &Cell| apart[cell.index()] - STRAY_LINE * to_picture[cell.index()];
        let is_spare = |cell: &Cell| *cell != end && !grid.exits().contains(cell);
        let best = rim.iter().copied().filter(is_spare).max_by_key(merit);
        best.or_else(|| grid.cells().find(is_spare)).unwrap_or(grid.entry())
    };
    let entry = match grid.exit() {
        _ if !grid.is_entry_free() => grid.entry(),
        Some(exit) => opposite(exit),
        // Each crossing finds a cell that is better placed than the one before.
        None => opposite(opposite(grid.entry())),
    };
    let exit = grid.exit().unwrap_or_else(|| opposite(entry));
    grid.choose_entry(entry);
    grid.choose_exit(exit);
    exit
}

/// Cells of the outer wall. On any grid they have few neighbours, and an address beside theirs is no open cell.
fn rim(grid: &Grid) -> Vec<Cell> {
    let most = grid.cells().map(|cell| grid.neighbours(cell).len()).max().unwrap_or(0);
    let is_beside_nothing = |cell: &Cell| {
        let (x, y) = grid.position(*cell);
        let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        beside.into_iter().any(|(x, y)| grid.at(x, y).is_none())
    };
    grid.cells().filter(|&cell| grid.neighbours(cell).len() < most.min(4)).filter(is_beside_nothing).collect()
}

/// A table of the fewest steps from any of `queue`, with no regard to walls.
fn steps_from(grid: &Grid, mut queue: VecDeque<Cell>) -> Vec<i64> {
    let mut steps = grid.table(i64::MAX);
    for cell in &queue {
        steps[cell.index()] = 0;
    }
    while let Some(cell) = queue.pop_front() {
        for next in neighbours(grid, cell) {
            if steps[next.index()] == i64::MAX {
                steps[next.index()] = steps[cell.index()] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}
