//! A maze whose solution draws a picture.
//!
//! The solution starts as a short way across the picture, and bulges out until it fills the dark cells. The
//! rest of the maze grows by the same bulges, so the walls look alike inside the picture and round it.

mod ends;
mod reach;
#[cfg(test)]
mod tests;
mod tree;
mod wrong_turns;

use mazehost_plugin_api::{Cell, Generator, Grid, OptionSpec, Options, Rng, StepKind};

use tree::Tree;

/// Winds the solution through the dark cells of a picture, and hides it among wrong turns.
pub struct Picture;

/// A cell belongs to the picture if it is at least this dark.
const DARK: u8 = 128;

impl Generator for Picture {
    const SUMMARY: &str = "Picture: shade the solution in, and a picture appears";
    const DESCRIPTION: &str = "The solution is planned first: a short way across the picture, which bulges \
        out again and again until it fills the dark cells. Wrong turns then branch off all along it, and grow \
        by the same bulges, so that the walls give nothing away.";
    const OPTIONS: &[OptionSpec] = &[OptionSpec::picture("picture", "what the solution draws", "heart")];
    const CHOOSES_ENDS: bool = true;
    const WALLS_ARE_FINAL: bool = true;
    const NO_DEFAULT_MASK: bool = true;

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        let is_dark: Vec<_> = options.picture("picture").iter().map(|&darkness| darkness >= DARK).collect();
        if !grid.cells().any(|cell| is_dark[cell.index()]) {
            return grid
                .decline("no open cell is dark in its picture; choose a bolder one, or make it larger");
        }
        if grid.exits().len() > 1 {
            return grid.decline(
                "the solution would leave the picture for the nearest of several exits; name only one",
            );
        }
        let exit = ends::choose(grid, &is_dark);
        let mut tree = Tree::new(grid);
        reach::lead_across(&mut tree, rng, &is_dark, exit);
        reach::fill_picture(&mut tree, rng, &is_dark, exit);
        wrong_turns::grow(&mut tree, rng, &is_dark, exit);

        let parents = tree.into_parents();
        grid.visit(grid.entry());
        grid.explain(
            StepKind::Carve,
            "Carves the solution, which winds through the dark cells of the picture.",
        );
        carve_way_to(grid, &parents, exit);
        grid.explain(StepKind::Carve, "Carves a wrong turn. Together they hide the picture.");
        for cell in grid.unvisited_cells() {
            carve_way_to(grid, &parents, cell);
        }
    }
}

/// Carves from the part of the tree that is carved already to `end`.
fn carve_way_to(grid: &mut Grid, parents: &[Option<Cell>], end: Cell) {
    let to_carved =
        std::iter::successors(Some(end), |&cell| parents[cell.index()].filter(|_| !grid.is_visited(cell)));
    let way: Vec<_> = to_carved.collect();
    for step in way.windows(2).rev() {
        let dir = grid.neighbours(step[1]).into_iter().find(|&dir| grid.step(step[1], dir) == step[0]);
        grid.carve(step[1], dir.expect("a parent is a neighbour"));
    }
}
