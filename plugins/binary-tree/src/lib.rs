//! The binary tree algorithm.

use mazehost_plugin_api::{Dir, Generator, Grid, Options, Rng, StepKind};

/// Opens each cell to the north or to the east.
pub struct BinaryTree;

impl Generator for BinaryTree {
    const SUMMARY: &str = "Binary tree: each cell opens north or east, with a strong diagonal grain";
    const DESCRIPTION: &str = "Each cell tosses a coin, and opens either to the north or to the \
        east. Nothing has to be remembered, so nothing is simpler or faster. The top row and the \
        right column become long corridors, and every path drifts towards their corner.";
    const MAY_LEAVE_FOREST: bool = true;
    const NEEDS_SQUARES: bool = true;

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        grid.explain(StepKind::Carve, "Opens the next cell of the row to the north or to the east. If both ways are free, a coin decides.");
        let mut coins = vec![false; grid.width()];
        grid.carve_rows(|row| {
            rng.toss(&mut coins);
            for (x, &heads) in row.columns().zip(&coins) {
                let ways = row.neighbours(x);
                let goes_north = ways.contains(Dir::NORTH) & (heads | !ways.contains(Dir::EAST));
                row.carve_if(goes_north, x, Dir::NORTH);
                row.carve_if(!goes_north, x, Dir::EAST);
            }
        });
    }
}
