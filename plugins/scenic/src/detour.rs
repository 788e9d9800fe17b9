//! Stretches the route among squares, where a detour is always two cells beside it.

use mazehost_plugin_api::{Cell, Dirs, Grid, Rng};

use crate::route::{SHAKES, free_ways, is_free, lay, leads_on};

/// Adds as many of these `detours` as fit among squares. Each makes the route two cells longer.
pub(super) fn stretch(grid: &mut Grid, rng: &mut Rng, exit: Cell, mut detours: usize) {
    for _ in 0..SHAKES {
        let mut active: Vec<_> = grid
            .cells()
            .filter(|&cell| leads_on(grid, cell, exit) && !detour_sides(grid, cell).is_empty())
            .collect();
        while detours > 0
            && let Some(cell) = rng.take(&mut active)
        {
            if let Some(side) = rng.pick(detour_sides(grid, cell)) {
                let ahead = grid.heading(cell);
                grid.build(cell, ahead);
                let rejoined = lay(grid, cell, &[side, ahead, side.opposite()]);
                active.extend([cell, grid.step(cell, side), grid.step(rejoined, side)]);
                detours -= 1;
            }
        }
        if detours == 0 {
            return;
        }
        // The free cells beside the route now lie alone. Moving them about brings some together.
        for cell in grid.cells() {
            if leads_on(grid, cell, exit) && rng.coin() {
                flip_corner(grid, cell, exit);
            }
        }
    }
}

/// The sides on which both `cell` and the next cell of the route have a free neighbour.
fn detour_sides(grid: &Grid, cell: Cell) -> Dirs {
    free_ways(grid, cell) & free_ways(grid, grid.step(cell, grid.heading(cell)))
}

/// If the route turns just after `cell`, takes those two moves in the other order where it can.
fn flip_corner(grid: &mut Grid, cell: Cell, exit: Cell) {
    let first = grid.heading(cell);
    let corner = grid.step(cell, first);
    let second = grid.heading(corner);
    if corner != exit && grid.neighbour(cell, second).is_some_and(|other| is_free(grid, other)) {
        grid.build(cell, first);
        grid.build(corner, second);
        lay(grid, cell, &[second, first]);
    }
}
