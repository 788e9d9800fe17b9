//! Breadth-first search.

use mazehost_plugin_api::{Generator, Grid, Options, Rng, StepKind};

/// Grows outwards from the entry, one ring of equally distant cells at a time.
pub struct Bfs;

impl Generator for Bfs {
    const SUMMARY: &str = "Breadth-first search: every cell is reached by a shortest way";
    const DESCRIPTION: &str = "The maze spreads from the entry like a wave, one ring at a time. \
        The cells of each ring take their turn in random order, and claim every neighbour that is \
        still free. No path ever makes a detour, so the maze is very easy to solve.";

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        grid.explain(
            StepKind::Frontier,
            "The new cell joins the frontier, and has its turn with the next ring.",
        );
        grid.explain(StepKind::Cursor, "This cell has no free neighbour left, so its turn is over.");
        let mut level = vec![grid.entry()];
        let mut next_level = Vec::new();
        while !level.is_empty() {
            // In the order of a plain queue, the result would always be a comb.
            rng.shuffle(&mut level);
            for cell in level.drain(..) {
                for dir in grid.unvisited(cell) {
                    let next = grid.carve(cell, dir);
                    grid.show_frontier(next);
                    next_level.push(next);
                }
                grid.show_cursor(cell);
            }
            std::mem::swap(&mut level, &mut next_level);
        }
    }
}
