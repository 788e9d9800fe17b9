//! Depth-first search, also called the recursive backtracker.

use mazehost_plugin_api::{Generator, Grid, Options, Rng};

/// Walks as far as it can, then backs up to the last cell with an unvisited neighbour.
pub struct Dfs;

impl Generator for Dfs {
    const SUMMARY: &str = "Depth-first search: long winding corridors and few dead ends";
    const DESCRIPTION: &str = "A walker starts at the entry and keeps stepping into a random cell \
        that it has not seen. When it is boxed in, it backs up along its own trail until it can \
        branch off again. The result has long, winding corridors and few dead ends.";

    #[expect(clippy::inline_always, reason = "plain squares then get a copy of their own, a seventh faster")]
    #[inline(always)]
    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        let mut cell = grid.entry();
        let mut way_back = Vec::new();
        grid.show_trail(cell);
        loop {
            if let Some(dir) = rng.pick(grid.unvisited(cell)) {
                cell = grid.carve(cell, dir);
                grid.show_trail(cell);
                way_back.push(dir.opposite());
            } else if let Some(dir) = way_back.pop() {
                grid.show_popped(cell);
                cell = grid.step(cell, dir);
            } else {
                return grid.show_popped(cell);
            }
        }
    }
}
