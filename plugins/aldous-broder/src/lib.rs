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
        let mut unvisited = grid.cell_count() - 1;
        for dir in grid.random_dirs(rng) {
            let Some(next) = grid.neighbour(cell, dir) else { continue };
            if grid.is_visited(next) {
                grid.show_cursor(next);
            } else {
                grid.carve(cell, dir);
                unvisited -= 1;
                if unvisited == 0 {
                    return;
                }
            }
            cell = next;
        }
    }
}
