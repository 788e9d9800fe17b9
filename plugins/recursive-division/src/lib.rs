//! Recursive division.

use std::ops::Range;

use mazehost_plugin_api::{Dir, Generator, Grid, Options, Rng, StepKind};

/// Starts with one open room, and keeps dividing rooms with a wall that has one door.
pub struct RecursiveDivision;

impl Generator for RecursiveDivision {
    const SUMMARY: &str = "Recursive division: builds walls, and leaves boxes within boxes";
    const DESCRIPTION: &str = "This one builds walls and does not carve. It starts with one open \
        room and divides it with a wall that has a single door. Each half is divided in the same \
        way, until only corridors are left. The long straight walls stay visible.";
    const MAY_LEAVE_FOREST: bool = true;
    const NEEDS_SQUARES: bool = true;

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        grid.explain(StepKind::Build, "Builds a wall across a room, and leaves one door in it.");
        grid.open_all();
        let mut rooms = vec![(0..grid.width(), 0..grid.height())];
        while let Some((columns, rows)) = rooms.pop() {
            if columns.len() == 1 || rows.len() == 1 {
                continue;
            }
            if columns.len() > rows.len() || columns.len() == rows.len() && rng.coin() {
                let (west, east) = split(columns, rng);
                build_wall(grid, rng, rows.clone().map(|y| (east.start, y)), Dir::WEST);
                rooms.extend([(east, rows.clone()), (west, rows)]);
            } else {
                let (north, south) = split(rows, rng);
                build_wall(grid, rng, columns.clone().map(|x| (x, south.start)), Dir::NORTH);
                rooms.extend([(columns.clone(), south), (columns, north)]);
            }
        }
    }
}

fn split(range: Range<usize>, rng: &mut Rng) -> (Range<usize>, Range<usize>) {
    let cut = range.start + 1 + rng.below(range.len() - 1);
    (range.start..cut, cut..range.end)
}

/// Closes `side` of each cell of `line` but one. If the mask blocks that door, the host makes another.
fn build_wall(
    grid: &mut Grid,
    rng: &mut Rng,
    line: impl ExactSizeIterator<Item = (usize, usize)>,
    side: Dir,
) {
    let door = rng.below(line.len());
    for (place, (x, y)) in line.enumerate() {
        if let Some(cell) = grid.at(x, y).filter(|&cell| place != door && grid.passages(cell).contains(side))
        {
            grid.build(cell, side);
        }
    }
}
