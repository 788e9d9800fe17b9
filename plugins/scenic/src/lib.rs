//! A maze whose solution has a chosen length.

mod bypass;
mod detour;
mod route;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use mazehost_plugin_api::{Cell, Dir, Generator, Grid, OptionSpec, Options, Rng, StepKind};

use route::{free_ways, lay, ways_to};

/// Carves the solution first, stretches it with detours, and then adds the false turns.
pub struct Scenic;

/// How much each search for a first route winds. The last finds a shortest one.
const WINDINGS: [f64; 6] = [1.0, 1.0, 1.0, 0.99, 0.9, 0.0];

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
        grid.explain(StepKind::Carve, "Carves a first route from the entry towards the exit.");
        lay(grid, grid.entry(), route);

        grid.explain(StepKind::Build, "Closes a piece of the route, to lead it another way.");
        grid.explain(StepKind::Carve, "Leads the route another way, through free cells beside it.");
        let missing = wanted.saturating_sub(route.len() + 1);
        if grid.is_square() {
            detour::stretch(grid, rng, exit, missing.div_ceil(2));
        } else {
            bypass::stretch(grid, rng, exit, missing);
        }

        grid.explain(StepKind::Carve, "The route is laid, so it carves a false turn into a free cell.");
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
