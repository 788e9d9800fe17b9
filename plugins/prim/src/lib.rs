//! Prim's algorithm.

use std::collections::BinaryHeap;

use mazehost_plugin_api::{Generator, Grid, OptionSpec, Options, Rng, StepKind};

/// Grows one tree, adding a cell from its frontier at each step.
pub struct Prim;

impl Generator for Prim {
    const SUMMARY: &str = "Prim's algorithm: grows like a crystal, with many short dead ends";
    const DESCRIPTION: &str = "The frontier is every cell that touches the maze. At each step a \
        random frontier cell is connected to the maze, and its own neighbours join the frontier. \
        The maze grows outwards like a crystal, with short ways and many small dead ends.";
    const OPTIONS: &[OptionSpec] = &[OptionSpec::flag(
        "weighted",
        "true Prim: give each wall a random weight, and always take the lightest",
        false,
    )];

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        grid.visit(grid.entry());
        if options.flag("weighted") { by_lightest_wall(grid, rng) } else { by_frontier_cell(grid, rng) }
    }
}

fn by_frontier_cell(grid: &mut Grid, rng: &mut Rng) {
    grid.explain(StepKind::Carve, "Picks a cell of the frontier at random, and joins it to the maze.");
    let mut frontier = Vec::new();
    grid.extend_frontier(grid.entry(), &mut frontier);
    while let Some(cell) = rng.take(&mut frontier) {
        let dir = rng.pick(grid.visited(cell)).expect("a frontier cell touches the maze");
        // Either order gives the same maze. The first is the one to watch, and the second takes a third less time.
        if grid.is_animated() {
            grid.carve(grid.step(cell, dir), dir.opposite());
            grid.extend_frontier(cell, &mut frontier);
        } else {
            grid.extend_frontier(cell, &mut frontier);
            grid.carve(grid.step(cell, dir), dir.opposite());
        }
    }
}

fn by_lightest_wall(grid: &mut Grid, rng: &mut Rng) {
    grid.explain(
        StepKind::Frontier,
        "Gives a random weight to a wall between the newest cell and the frontier.",
    );
    grid.explain(StepKind::Carve, "Removes the lightest of all the walls between the maze and the frontier.");
    let mut walls = BinaryHeap::new();
    let mut newest = Some(grid.entry());
    while let Some(cell) = newest {
        for dir in grid.unvisited(cell) {
            // The heap gives its greatest first, so this is the wall's lightness.
            walls.push((rng.bits(), cell, dir));
            grid.show_frontier(grid.step(cell, dir));
        }
        let lightest =
            std::iter::from_fn(|| walls.pop()).find(|&(_, from, dir)| !grid.is_visited(grid.step(from, dir)));
        newest = lightest.map(|(_, from, dir)| grid.carve(from, dir));
    }
}
