//! Fractal tessellation.

use mazehost_plugin_api::{Dir, Generator, Grid, Options, Rng, StepKind};

/// Doubles a square maze by laying three copies beside it, until it covers the grid.
pub struct Fractal;

/// A column, a row, and the side of that cell which is open: east or south.
type Passage = (usize, usize, Dir);

impl Generator for Fractal {
    const SUMMARY: &str = "Fractal tessellation: doubles the maze by copying it, so patterns repeat";
    const DESCRIPTION: &str = "The maze starts as one cell. Three copies of it are laid beside and \
        below it, and three of the four seams between them get one door each. The result is copied \
        in the same way until it covers the grid, so the same patterns repeat at every scale.";
    const MAY_LEAVE_FOREST: bool = true;
    const NEEDS_SQUARES: bool = true;

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        // The passages so far, as if there were no mask. Copying them from the grid instead would repeat
        // the mask's holes in each copy.
        let mut tile: Vec<Passage> = Vec::new();
        let mut side = 1;
        while side < grid.width().max(grid.height()) {
            let original = tile.len();
            grid.explain(StepKind::Carve, "Copies a passage from the square maze in the top left corner.");
            for (right, down) in [(side, 0), (0, side), (side, side)] {
                for at in 0..original {
                    let (x, y, dir) = tile[at];
                    add(grid, &mut tile, (x + right, y + down, dir));
                }
            }
            grid.explain(StepKind::Carve, "Opens a door in a seam between two copies.");
            for door in doors(grid, rng, side) {
                add(grid, &mut tile, door);
            }
            side *= 2;
        }
    }
}

/// The doors that join four squares of this `side`, or as much of them as lies on the grid.
fn doors(grid: &Grid, rng: &mut Rng, side: usize) -> Vec<Passage> {
    let width = grid.width();
    let height = grid.height();
    let mut doors = Vec::new();
    for start in [0, side] {
        if side < width && start < height {
            doors.push((side - 1, start + rng.below(side.min(height - start)), Dir::EAST));
        }
        if side < height && start < width {
            doors.push((start + rng.below(side.min(width - start)), side - 1, Dir::SOUTH));
        }
    }
    // A fourth door would close a loop.
    if doors.len() == 4 {
        rng.take(&mut doors);
    }
    doors
}

/// Carves a passage unless the edge or the mask blocks it. The host joins what that cuts apart.
fn add(grid: &mut Grid, tile: &mut Vec<Passage>, (x, y, dir): Passage) {
    if x < grid.width() && y < grid.height() {
        tile.push((x, y, dir));
    }
    if let Some(cell) = grid.at(x, y).filter(|&cell| grid.neighbours(cell).contains(dir)) {
        grid.carve(cell, dir);
    }
}
