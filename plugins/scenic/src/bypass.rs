//! Stretches the route on any grid. A detour has no fixed shape there, so each is searched for.

use mazehost_plugin_api::{Cell, Dir, Grid, Rng};

use crate::route::{SHAKES, is_free, lay, leads_on};

/// The most free cells in a bypass. The way round a corner of triangles takes four.
const LONGEST: usize = 6;
/// The most cells of the route that a bypass leaves out.
const MOST_SKIPPED: usize = 3;

/// A way through free cells from one cell of the route to a later one.
struct Bypass {
    moves: Vec<Dir>,
    /// How many moves of the route it replaces.
    replaced: usize,
}

/// A cell that the search for a bypass has come to.
struct Reached {
    cell: Cell,
    /// How many moves it is from the start.
    distance: usize,
    /// The place of the cell before it in the search's list, and the move from there.
    came_by: Option<(usize, Dir)>,
}

/// Makes the route longer by about the `missing` cells, or by as many as fit.
pub(super) fn stretch(grid: &mut Grid, rng: &mut Rng, exit: Cell, mut missing: usize) {
    for shake in 0..SHAKES {
        let mut active: Vec<_> = grid.cells().filter(|&cell| leads_on(grid, cell, exit)).collect();
        while missing > 0
            && let Some(cell) = rng.take(&mut active)
        {
            // Once there is no room, a bypass that gains nothing still brings free cells together.
            let least_gain = usize::from(shake == 0 || rng.coin());
            if leads_on(grid, cell, exit)
                && let Some(Bypass { moves, replaced }) = find(grid, rng, cell, exit, least_gain)
            {
                wall_up(grid, cell, replaced);
                lay(grid, cell, &moves);
                if moves.len() > replaced {
                    missing = missing.saturating_sub(moves.len() - replaced);
                    let mut on_bypass = cell;
                    for dir in moves {
                        active.push(on_bypass);
                        on_bypass = grid.step(on_bypass, dir);
                    }
                }
            }
        }
        if missing == 0 {
            return;
        }
    }
}

/// Closes the next `count` moves of the route after `cell`.
fn wall_up(grid: &mut Grid, mut cell: Cell, count: usize) {
    for _ in 0..count {
        let ahead = grid.heading(cell);
        grid.build(cell, ahead);
        cell = grid.step(cell, ahead);
    }
}

/// A shortest bypass from `start` that adds at least `least_gain` cells to the route.
fn find(grid: &Grid, rng: &mut Rng, start: Cell, exit: Cell, least_gain: usize) -> Option<Bypass> {
    let next_on_route = |&cell: &Cell| (cell != exit).then(|| grid.step(cell, grid.heading(cell)));
    let ahead = || std::iter::successors(Some(start), next_on_route).take(MOST_SKIPPED + 2);
    let mut reached = vec![Reached { cell: start, distance: 0, came_by: None }];
    for at in 0.. {
        let &Reached { cell, distance, .. } = reached.get(at)?;
        let mut ways = grid.neighbours(cell);
        while let Some(dir) = rng.pick(ways) {
            ways = ways - dir;
            let next = grid.step(cell, dir);
            if is_free(grid, next) {
                if distance < LONGEST && reached.iter().all(|known| known.cell != next) {
                    reached.push(Reached { cell: next, distance: distance + 1, came_by: Some((at, dir)) });
                }
            } else if distance > 0
                && let Some(replaced @ 1..) = ahead().position(|cell| cell == next)
                && distance + 1 >= replaced + least_gain
            {
                let way_back = std::iter::successors(Some((at, dir)), |&(at, _)| reached[at].came_by);
                let mut moves: Vec<_> = way_back.map(|(_, dir)| dir).collect();
                moves.reverse();
                return Some(Bypass { moves, replaced });
            }
        }
    }
    None
}
