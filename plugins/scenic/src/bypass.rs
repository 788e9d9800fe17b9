//! Stretches the route on any grid. A detour has no fixed shape there, so each is searched for.

use mazehost_plugin_api::{Cell, Dir, Grid, Rng};

use super::{SHAKES, is_free, lay};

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

/// Makes the route longer by about the `missing` cells, or by as many as fit.
pub(super) fn stretch(grid: &mut Grid, rng: &mut Rng, exit: Cell, mut missing: usize) {
    let is_on_route = |grid: &Grid, cell| cell != exit && !is_free(grid, cell);
    for shake in 0..SHAKES {
        let mut active: Vec<_> = grid.cells().filter(|&cell| is_on_route(grid, cell)).collect();
        while missing > 0
            && let Some(cell) = rng.take(&mut active)
        {
            // Once there is no room, a bypass that gains nothing still brings free cells together.
            let least_gain = usize::from(shake == 0 || rng.coin());
            if is_on_route(grid, cell)
                && let Some(Bypass { moves, replaced }) = find(grid, rng, cell, exit, least_gain)
            {
                (0..replaced).fold(cell, |cell, _| {
                    grid.build(cell, grid.heading(cell));
                    grid.step(cell, grid.heading(cell))
                });
                lay(grid, cell, &moves);
                if moves.len() > replaced {
                    missing = missing.saturating_sub(moves.len() - replaced);
                    moves.iter().fold(cell, |cell, &dir| {
                        active.push(cell);
                        grid.step(cell, dir)
                    });
                }
            }
        }
        if missing == 0 {
            return;
        }
    }
}

/// A shortest bypass from `start` that adds at least `least_gain` cells to the route.
fn find(grid: &Grid, rng: &mut Rng, start: Cell, exit: Cell, least_gain: usize) -> Option<Bypass> {
    let next_on_route = |&cell: &Cell| (cell != exit).then(|| grid.step(cell, grid.heading(cell)));
    let ahead = || std::iter::successors(Some(start), next_on_route).take(MOST_SKIPPED + 2);
    // Each cell, how far it is from the start, and the place in this list and the move that led to it.
    let mut reached = vec![(start, 0, None)];
    for at in 0.. {
        let &(cell, distance, _) = reached.get(at)?;
        let mut ways = grid.neighbours(cell);
        while let Some(dir) = rng.pick(ways) {
            ways = ways - dir;
            let next = grid.step(cell, dir);
            if is_free(grid, next) {
                if distance < LONGEST && reached.iter().all(|&(known, ..)| known != next) {
                    reached.push((next, distance + 1, Some((at, dir))));
                }
            } else if distance > 0
                && let Some(replaced @ 1..) = ahead().position(|cell| cell == next)
                && distance + 1 >= replaced + least_gain
            {
                let way_back = std::iter::successors(Some((at, dir)), |&(at, _)| reached[at].2);
                let mut moves: Vec<_> = way_back.map(|(_, dir)| dir).collect();
                moves.reverse();
                return Some(Bypass { moves, replaced });
            }
        }
    }
    None
}
