//! A cave: a tile map from a cellular automaton, in one piece.

mod chambers;
#[cfg(test)]
mod tests;

use mazehost_plugin_api::{Cell, Generator, Grid, OptionSpec, Options, Rng, StepKind};

/// Smooths random rock into chambers, and joins those with tunnels.
pub struct Cave;

/// A tile is rock in the next round if so many of the nine tiles around it, itself included, are rock now.
const MAJORITY: usize = 5;

impl Generator for Cave {
    const SUMMARY: &str = "Cave: a tile map from a cellular automaton, in one piece";
    const DESCRIPTION: &str = "Each tile starts as rock or floor, at random. In each round, a tile then \
        becomes whatever most of the tiles around it are, which smooths the noise into chambers. The smallest \
        chambers are filled in, and short tunnels join the rest.";
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::number("rock", "the share of tiles that start as rock", 0.47, 0.0, 1.0),
        OptionSpec::integer("rounds", "how often the rock is smoothed", 4, 0, 20),
    ];
    const MAKES_TILE_MAP: bool = true;
    const CHOOSES_ENDS: bool = true;
    const NO_DEFAULT_MASK: bool = true;
    const USUAL_SIZE: Option<(usize, usize)> = Some((48, 32));

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        let rock = options.number("rock");
        grid.explain(StepKind::Carve, "Makes each tile rock or floor, at random.");
        for cell in grid.cells() {
            let is_floor = !rng.chance(rock) && !is_on_rim(grid, cell);
            grid.set_floor(cell, is_floor);
        }
        grid.explain(StepKind::Carve, "A tile with mostly floor around it becomes floor.");
        grid.explain(StepKind::Build, "A tile with mostly rock around it becomes rock.");
        grid.explain(StepKind::Erased, "A tile of floor with none beside it becomes rock.");
        for _ in 0..options.integer("rounds") {
            smooth(grid);
        }
        grid.explain(StepKind::Build, "Fills in a chamber that is too small to keep.");
        chambers::fill_smallest(grid);
        grid.explain(StepKind::Carve, "Clears the rock at the entry or an exit.");
        clear_ends(grid);
        grid.explain(StepKind::Carve, "Digs a short tunnel between two chambers.");
        chambers::join(grid);
        choose_entry(grid);
    }
}

/// Whether `cell` lies at the edge of the grid or beside the mask. Those stay rock, so that the cave is closed.
fn is_on_rim(grid: &Grid, cell: Cell) -> bool {
    grid.neighbours(cell).len() < 4
}

fn smooth(grid: &mut Grid) {
    let stays_floor = |cell: Cell| {
        let (x, y) = grid.position(cell);
        let around = (0..9).map(|at| grid.at((x + at % 3).wrapping_sub(1), (y + at / 3).wrapping_sub(1)));
        let rock = around.filter(|tile| !tile.is_some_and(|tile| grid.is_floor(tile))).count();
        rock < MAJORITY && !is_on_rim(grid, cell)
    };
    let changing: Vec<_> = grid.cells().filter(|&cell| stays_floor(cell) != grid.is_floor(cell)).collect();
    for cell in changing {
        grid.set_floor(cell, !grid.is_floor(cell));
    }
}

/// Makes floor of the ends that the user has named. A grid that is all rock gets a little floor too.
fn clear_ends(grid: &mut Grid) {
    let mut ends = grid.exits().to_vec();
    if !grid.is_entry_free() {
        ends.push(grid.entry());
    } else if !grid.cells().any(|cell| !grid.passages(cell).is_empty()) {
        ends.push(grid.central_cell());
    }
    for end in ends {
        grid.set_floor(end, true);
        for dir in grid.neighbours(end) {
            grid.set_floor(grid.step(end, dir), true);
        }
    }
}

/// Starts at the far end of the cave. Unless an exit is named, the host then puts it at the other end.
fn choose_entry(grid: &mut Grid) {
    let mut starts = grid.exits().to_vec();
    if starts.is_empty() {
        starts.extend(grid.cells().find(|&cell| grid.is_floor(cell)));
    }
    let distances = grid.distances(&starts);
    if let Some(farthest) = grid.cells().max_by_key(|cell| distances[cell.index()]) {
        grid.choose_entry(farthest);
    }
}
