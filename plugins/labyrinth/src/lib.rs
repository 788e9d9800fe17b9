//! A labyrinth: a Hamiltonian path from the entry.

mod cover;
#[cfg(test)]
mod tests;

use mazehost_plugin_api::{Cell, Generator, Grid, Options, Rng, StepKind};

use cover::Cover;

/// Leads one path through every cell.
pub struct Labyrinth;

/// A grid is declined if the search fails with this seed. So whether it is declined doesn't depend on the
/// user's seed, and this one can be fallen back on.
const PROVEN_SEED: u64 = 0;

impl Generator for Labyrinth {
    const SUMMARY: &str = "Labyrinth: one path through every cell, with no forks";
    const DESCRIPTION: &str = "Each cell is linked to two neighbours, and each end to one, which gives \
        a path and many closed rings. Wherever two of them run side by side, they are spliced into \
        one. A single path through every cell is left, and is carved from the entry to its end.";
    const EXIT_IS_FARTHEST: bool = true;
    const NEEDS_SQUARES: bool = true;
    const NO_DEFAULT_MASK: bool = true;

    fn decline(grid: &Grid, _: &Options) -> Option<String> {
        dead_end_in_the_way(grid).or_else(|| wrong_colours(grid)).or_else(|| {
            let has_path = is_easy(grid) || Cover::search(grid, &mut Rng::new(PROVEN_SEED)).is_some();
            (!has_path).then(|| no_path_found(grid))
        })
    }

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        let found = Cover::search(grid, rng).or_else(|| Cover::search(grid, &mut Rng::new(PROVEN_SEED)));
        let Some(links) = found else { return grid.decline(no_path_found(grid)) };
        grid.explain(
            StepKind::Carve,
            "Carves the path one cell further. The splicing that found this path is not shown.",
        );
        let mut cell = grid.entry();
        while let Some(dir) = (links[cell.index()] - grid.passages(cell)).into_iter().next() {
            cell = grid.carve(cell, dir);
        }
    }
}

fn is_masked(grid: &Grid) -> bool {
    grid.cell_count() < grid.width() * grid.height()
}

/// A whole rectangle always has a path from its corner. Searching for it twice would double the time.
fn is_easy(grid: &Grid) -> bool {
    !is_masked(grid) && grid.exit().is_none() && grid.position(grid.entry()) == (0, 0)
}

fn no_path_found(grid: &Grid) -> String {
    let remedy = if is_masked(grid) {
        "set the mask to `none`, or widen its gaps"
    } else {
        "put the entry in a corner, and set the exit to `farthest`"
    };
    format!("it finds no path through every cell; {remedy}")
}

/// A cell with one neighbour can only be an end of the path.
fn dead_end_in_the_way(grid: &Grid) -> Option<String> {
    let is_end = |cell| cell == grid.entry() || Some(cell) == grid.exit();
    let mut dead_ends = grid.cells().filter(|&cell| grid.neighbours(cell).len() == 1 && !is_end(cell));
    // If the exit is not named, one dead end may become it.
    let spare_ends = usize::from(grid.exit().is_none());
    let (x, y) = grid.position(dead_ends.nth(spare_ends)?);
    let remedy = if is_masked(grid) {
        "set the mask to `none`, or give it an even scale"
    } else {
        "put the entry at one end of the grid, and the exit at the other"
    };
    Some(format!("a path through every cell would be stuck in the dead end at {x},{y}; {remedy}"))
}

/// On a chessboard a path changes colour at each step, which fixes the colours of its ends.
fn wrong_colours(grid: &Grid) -> Option<String> {
    let colour = |cell: Cell| {
        let (x, y) = grid.position(cell);
        (x + y) % 2
    };
    let is_like_entry = |cell| colour(cell) == colour(grid.entry());
    // How many more cells have the entry's colour than the other. A path needs 0 if its ends differ in
    // colour, and 1 if they don't.
    let surplus: i64 = grid.cells().map(|cell| if is_like_entry(cell) { 1 } else { -1 }).sum();
    let (fault, remedy) = match (surplus, grid.exit().map(is_like_entry)) {
        (0 | 1, None) | (0, Some(false)) | (1, Some(true)) => return None,
        (0 | 1, _) => ("the exit is on the wrong one", "move the exit by one cell, or set it to `farthest`"),
        (-1, _) => ("the entry is on the wrong one", "move the entry by one cell"),
        _ => ("the mask leaves too many of one", "set the mask to `none`, or give it an even scale"),
    };
    Some(format!("a path through every cell takes a chessboard's colours in turn, and {fault}; {remedy}"))
}
