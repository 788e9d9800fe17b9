//! The route as it lies in the grid: carved cells, each of which heads for the next.

use mazehost_plugin_api::{Cell, Dir, Dirs, Grid};

/// How often a route with no room for a detour is shaken before it counts as the longest.
pub(super) const SHAKES: usize = 60;

/// Carves a piece of the route, whose cells each head for the next. Returns its last cell.
pub(super) fn lay(grid: &mut Grid, start: Cell, moves: &[Dir]) -> Cell {
    moves.iter().fold(start, |cell, &dir| {
        grid.set_heading(cell, dir);
        grid.carve(cell, dir)
    })
}

/// Whether `cell` has no passage. Asking whether it is visited won't do, as it stays visited after the
/// route has moved away.
pub(super) fn is_free(grid: &Grid, cell: Cell) -> bool {
    grid.passages(cell).is_empty()
}

pub(super) fn free_ways(grid: &Grid, cell: Cell) -> Dirs {
    ways_to(grid, cell, |next| is_free(grid, next))
}

/// The directions in which `cell` has a neighbour that `accepts` takes.
pub(super) fn ways_to(grid: &Grid, cell: Cell, accepts: impl Fn(Cell) -> bool) -> Dirs {
    let ways = grid.neighbours(cell).into_iter().filter(|&dir| accepts(grid.step(cell, dir)));
    ways.fold(Dirs::default(), |all, dir| all | dir)
}

/// Whether the route leads on from `cell`, as it does from each of its cells but the exit.
pub(super) fn leads_on(grid: &Grid, cell: Cell, exit: Cell) -> bool {
    cell != exit && !is_free(grid, cell)
}
