//! The separate pieces of floor in a cave.

use std::collections::VecDeque;

use mazehost_plugin_api::{Cell, DisjointSets, Grid};

/// A chamber of fewer tiles is not worth a tunnel.
const SMALLEST: usize = 12;

/// A set for each chamber.
fn chambers(grid: &Grid) -> DisjointSets {
    let mut sets = DisjointSets::new(grid);
    for cell in grid.cells() {
        for dir in grid.passages(cell) {
            sets.join(cell, grid.step(cell, dir));
        }
    }
    sets
}

fn floor(grid: &Grid) -> Vec<Cell> {
    grid.cells().filter(|&cell| grid.is_floor(cell)).collect()
}

/// Fills in the small chambers, unless there is no larger one.
pub fn fill_smallest(grid: &mut Grid) {
    let mut chambers = chambers(grid);
    let mut sizes = grid.table(0);
    for cell in floor(grid) {
        sizes[chambers.find(cell).index()] += 1;
    }
    let least = SMALLEST.min(sizes.iter().copied().max().unwrap_or(0));
    for cell in floor(grid) {
        if sizes[chambers.find(cell).index()] < least {
            grid.set_floor(cell, false);
        }
    }
}

/// Joins all chambers into one, with the shortest tunnels first.
///
/// A flood spreads through the rock from every chamber at once. Where the floods of two chambers that are not
/// yet joined meet, the way that each has come is dug.
pub fn join(grid: &mut Grid) {
    let mut chambers = chambers(grid);
    let mut came_from: Vec<Option<Cell>> = grid.table(None);
    let mut queue = VecDeque::from(floor(grid));
    for &cell in &queue {
        came_from[cell.index()] = Some(cell);
    }
    while let Some(cell) = queue.pop_front() {
        for dir in grid.neighbours(cell) {
            let next = grid.step(cell, dir);
            if came_from[next.index()].is_none() {
                came_from[next.index()] = Some(cell);
                chambers.join(cell, next);
                queue.push_back(next);
            } else if chambers.join(cell, next) {
                dig_back(grid, &came_from, cell);
                dig_back(grid, &came_from, next);
            }
        }
    }
}

/// Digs from `cell` to the chamber whose flood reached it.
fn dig_back(grid: &mut Grid, came_from: &[Option<Cell>], mut cell: Cell) {
    while let Some(before) = came_from[cell.index()].filter(|&before| before != cell) {
        grid.set_floor(cell, true);
        cell = before;
    }
}
