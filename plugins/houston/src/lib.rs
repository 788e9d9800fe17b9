//! Houston's algorithm.

use mazehost_plugin_api::{Generator, Grid, OptionSpec, Options, Rng, StepKind};

/// Starts as Aldous-Broder and ends as Wilson's algorithm, which skips the slow part of each.
pub struct Houston;

impl Generator for Houston {
    const SUMMARY: &str = "Houston's algorithm: starts as Aldous-Broder and ends as Wilson's";
    const DESCRIPTION: &str = "A walker wanders, and carves whenever it enters a new cell. Before new \
        cells get rare, the method changes: walkers set out from outside the maze, and each trail, \
        with its loops erased, becomes a corridor. It is quicker than either method alone, but \
        mazes are no longer exactly equally likely.";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::number("switch", "the share of the cells that Aldous-Broder carves", 0.3, 0.0, 1.0)];

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        let first_cells = (options.number("switch") * grid.cell_count() as f64) as usize;
        let mut cell = grid.central_cell();
        grid.visit(cell);
        grid.explain(
            StepKind::Carve,
            "As in Aldous-Broder, the walker carves into a cell that it enters for the first time.",
        );
        for _ in 1..first_cells {
            let (last_visited, dir) = grid.wander(cell, rng);
            cell = grid.carve(last_visited, dir);
        }

        grid.explain(
            StepKind::Carve,
            "Now as in Wilson's algorithm: a walk has reached the maze, so its trail is carved.",
        );
        for start in grid.unvisited_cells() {
            let met = grid.explore(start, rng);
            let mut cell = start;
            while cell != met {
                grid.show_popped(cell);
                cell = grid.carve(cell, grid.heading(cell));
            }
        }
    }
}
