//! A maze whose solution has a chosen length.

mod bypass;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use mazehost_plugin_api::{Cell, Dir, Dirs, Generator, Grid, OptionSpec, Options, Rng};

/// Carves the solution first, stretches it with detours, and then adds the false turns.
pub struct Scenic;

/// How much each search for a first route winds. The last finds a shortest one.
const WINDINGS: [f64; 6] = [1.0, 1.0, 1.0, 0.99, 0.9, 0.0];
/// How often a route with no room for a detour is shaken before it counts as the longest.
const SHAKES: usize = 60;

impl Generator for Scenic {
    const SUMMARY: &str = "Scenic route: the solution covers as much of the maze as you ask";
    const DESCRIPTION: &str = "The solution comes first. A route is carved from the entry to the exit, \
        and bulges into free cells beside it, a few at a time, until it is long enough. False turns \
        then branch off it and fill the rest.";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::number("length", "the share of the cells that the solution covers", 0.5, 0.0, 1.0)];

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        let wanted = (options.number("length") * grid.cell_count() as f64).round() as usize;
        let exit = grid.exit().unwrap_or_else(|| find_route(grid, rng, None, 0.0).1);
        let routes = WINDINGS.map(|winding| find_route(grid, rng, Some(exit), winding).0);
        // A route can only grow, so one that is too long is the last resort.
        let route = routes.iter().min_by_key(|route| (route.len() >= wanted, route.len().abs_diff(wanted)));
        let route = route.expect("there are several routes");
        lay(grid, grid.entry(), route);
        let missing = wanted.saturating_sub(route.len() + 1);
        if grid.is_square() {
            stretch(grid, rng, exit, missing.div_ceil(2));
        } else {
            bypass::stretch(grid, rng, exit, missing);
        }
        add_false_turns(grid, rng, exit);
    }
}

/// The moves from the entry to `goal`, or else to the cell reached last, and where they end.
/// The search is depth-first with a `winding` of 1, and breadth-first with 0.
fn find_route(grid: &Grid, rng: &mut Rng, goal: Option<Cell>, winding: f64) -> (Vec<Dir>, Cell) {
    let mut came_by = grid.table(None);
    let mut active = VecDeque::from([grid.entry()]);
    let mut last = grid.entry();
    while !active.is_empty() && Some(last) != goal {
        let at = if rng.chance(winding) { active.len() - 1 } else { 0 };
        let is_new = |cell: Cell| cell != grid.entry() && came_by[cell.index()].is_none();
        if let Some(dir) = rng.pick(ways_to(grid, active[at], is_new)) {
            last = grid.step(active[at], dir);
            came_by[last.index()] = Some(dir);
            active.push_back(last);
        } else {
            active.remove(at);
        }
    }
    let mut route = Vec::new();
    let mut cell = last;
    while let Some(dir) = came_by[cell.index()] {
        route.push(dir);
        cell = grid.step(cell, dir.opposite());
    }
    route.reverse();
    (route, last)
}

/// Carves a piece of the route, whose cells each head for the next. Returns its last cell.
fn lay(grid: &mut Grid, start: Cell, moves: &[Dir]) -> Cell {
    moves.iter().fold(start, |cell, &dir| {
        grid.set_heading(cell, dir);
        grid.carve(cell, dir)
    })
}

/// Adds as many of these `detours` as fit among squares. Each makes the route two cells longer.
fn stretch(grid: &mut Grid, rng: &mut Rng, exit: Cell, mut detours: usize) {
    let is_on_route = |grid: &Grid, cell| cell != exit && !is_free(grid, cell);
    for _ in 0..SHAKES {
        let mut active: Vec<_> = grid
            .cells()
            .filter(|&cell| is_on_route(grid, cell) && !detour_sides(grid, cell).is_empty())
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
            if is_on_route(grid, cell) && rng.coin() {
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

/// Fills the free cells with branches, as the growing tree algorithm does.
fn add_false_turns(grid: &mut Grid, rng: &mut Rng, exit: Cell) {
    let mut active = vec![(grid.entry(), 0)];
    while let Some(&(cell, distance)) = active.last().filter(|last| last.0 != exit) {
        active.push((grid.step(cell, grid.heading(cell)), distance + 1));
    }
    // If the exit is to be the farthest cell, a branch that outruns the route adds to the solution.
    // So such branches are held back to the last, and kept short.
    let limit = if grid.exit().is_none() { active.len() - 1 } else { usize::MAX };
    rng.shuffle(&mut active);
    for (limit, winding) in [(limit, 0.9), (usize::MAX, 0.0)] {
        let mut held_back = Vec::new();
        while !active.is_empty() {
            let at = if rng.chance(winding) { active.len() - 1 } else { rng.below(active.len()) };
            let (cell, distance) = active[at];
            match rng.pick(free_ways(grid, cell)) {
                Some(dir) if distance < limit => active.push((grid.carve(cell, dir), distance + 1)),
                Some(_) => held_back.push(active.swap_remove(at)),
                None => drop(active.swap_remove(at)),
            }
        }
        active = held_back;
    }
}

/// A cell that the route has left again still counts as visited, so this looks at its walls.
fn is_free(grid: &Grid, cell: Cell) -> bool {
    grid.passages(cell).is_empty()
}

fn free_ways(grid: &Grid, cell: Cell) -> Dirs {
    ways_to(grid, cell, |next| is_free(grid, next))
}

/// The directions in which `cell` has a neighbour that `accepts` takes.
fn ways_to(grid: &Grid, cell: Cell, accepts: impl Fn(Cell) -> bool) -> Dirs {
    let ways = grid.neighbours(cell).into_iter().filter(|&dir| accepts(grid.step(cell, dir)));
    ways.fold(Dirs::default(), |all, dir| all | dir)
}
