//! The Aldous-Broder algorithm.

use mazehost_plugin_api::{Generator, Grid, Options, Rng};

/// Wanders at random, and carves whenever it enters a cell for the first time.
pub struct AldousBroder;

impl Generator for AldousBroder {
    const SUMMARY: &str = "Aldous-Broder: a random walk that makes every maze equally likely";
    const DESCRIPTION: &str = "A walker wanders with no plan at all, straight through walls, and \
        carves a passage whenever it enters a cell for the first time. Every possible maze is \
        equally likely. It starts fast, then takes ages to stumble on the last few cells.";

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        let mut cell = grid.entry();
        grid.visit(cell);
        for _ in 1..grid.cell_count() {
            let (last_visited, dir) = grid.wander(cell, rng);
            cell = grid.carve(last_visited, dir);
        }
    }
}
