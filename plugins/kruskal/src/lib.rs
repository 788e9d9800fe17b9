//! Kruskal's algorithm, with union-find.

use mazehost_plugin_api::{DisjointSets, Generator, Grid, Options, Rng};

/// Takes the walls in random order, and removes each one that parts two different sets.
pub struct Kruskal;

impl Generator for Kruskal {
    const SUMMARY: &str = "Kruskal's algorithm: merges regions everywhere at once";
    const DESCRIPTION: &str = "Every cell starts as a region of its own. The walls are tried in \
        random order, and a wall falls only if it separates two different regions, which then \
        merge. The maze appears everywhere at once, and has many short dead ends.";

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        let mut sets = DisjointSets::new(grid);
        let mut walls = grid.shuffled_walls(rng);
        while let Some((cell, dir)) = walls.next() {
            // In a large maze, waiting for memory would take most of the time.
            sets.prefetch(&walls);
            if sets.join(cell, grid.step(cell, dir)) {
                grid.carve(cell, dir);
            } else {
                grid.show_rejected(cell, dir);
            }
        }
    }
}
