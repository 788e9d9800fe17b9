//! Wilson's algorithm.

use mazehost_plugin_api::{Generator, Grid, Options, Rng};

/// Adds one loop-erased random walk after another.
pub struct Wilson;

impl Generator for Wilson {
    const SUMMARY: &str = "Wilson's algorithm: loop-erased walks make every maze equally likely";
    const DESCRIPTION: &str = "A walker sets out from a cell outside the maze and wanders until it \
        meets the maze. Its trail, with every loop erased, becomes a new corridor. Every possible \
        maze is equally likely. The first walk takes ages, and the last ones are instant.";

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        // Any cell will do as the first of the maze, and walks find one in the middle soonest.
        grid.visit(grid.central_cell());
        for start in grid.unvisited_cells() {
            // Each cell keeps only the way the walk last left it, which erases the loops.
            let met = grid.explore(start, rng);
            let mut cell = start;
            while cell != met {
                grid.show_popped(cell);
                cell = grid.carve(cell, grid.heading(cell));
            }
        }
    }
}
