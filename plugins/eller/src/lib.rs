//! Eller's algorithm.

use std::hint::select_unpredictable;

use mazehost_plugin_api::{Dir, Generator, Grid, Options, Rng, StepKind};

/// Makes one row at a time, remembering only which of its cells are connected.
pub struct Eller;

impl Generator for Eller {
    const SUMMARY: &str = "Eller's algorithm: one row at a time, with the memory of one row";
    const DESCRIPTION: &str = "Only the current row is remembered, as sets of cells that are \
        already connected. Neighbours from different sets are joined at random, and then each set \
        sends at least one passage down. The last row joins all the sets that remain.";
    const MAY_LEAVE_FOREST: bool = true;
    const NEEDS_SQUARES: bool = true;

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        grid.explain(
            StepKind::Carve,
            "Joins two sets that lie side by side in this row, or leads a set down into the next row.",
        );
        let mut sets = RowSets::new(grid.width());
        let mut coins = vec![[false; 2]; grid.width()];
        grid.carve_rows(|row| {
            rng.toss(coins.as_flattened_mut());
            for (x, &[wants_east, wants_south]) in row.columns().zip(&coins) {
                let ways = row.neighbours(x);
                if ways.contains(Dir::EAST) {
                    let goes_east = (wants_east | row.is_last()) & !sets.is_joined_to_east(x);
                    sets.join_east_if(goes_east, x);
                    row.carve_if(goes_east, x, Dir::EAST);
                }
                // The last cell of a set must go down, or the set would be cut off.
                let goes_south = ways.contains(Dir::SOUTH) & (wants_south | sets.is_alone(x));
                sets.leave_if(!goes_south, x);
                row.carve_if(goes_south, x, Dir::SOUTH);
            }
        });
    }
}

/// The sets of one row. Each is a ring that links its columns from west to east.
///
/// Passages never cross, so two neighbours share a set exactly when they are next in its ring.
/// A change that is not wanted rewrites the links as they were, which needs no branch.
struct RowSets {
    next: Vec<u32>,
    previous: Vec<u32>,
}

impl RowSets {
    fn new(width: usize) -> Self {
        Self { next: (0..width as u32).collect(), previous: (0..width as u32).collect() }
    }

    fn is_joined_to_east(&self, x: usize) -> bool {
        self.next[x] as usize == x + 1
    }

    fn is_alone(&self, x: usize) -> bool {
        self.next[x] as usize == x
    }

    fn join_east_if(&mut self, wanted: bool, x: usize) {
        self.splice_if(wanted, x, x + 1);
    }

    fn leave_if(&mut self, wanted: bool, x: usize) {
        self.splice_if(wanted, x, x);
    }

    /// Makes `next` follow `x`, and links what was before `next` to what was after `x`. That makes
    /// one ring of two, or two of one.
    fn splice_if(&mut self, wanted: bool, x: usize, next: usize) {
        let before = self.previous[next] as usize;
        let after = self.next[x] as usize;
        let (before, next) = select_unpredictable(wanted, (before, next), (x, after));
        self.link(before, after);
        self.link(x, next);
    }

    /// Makes `second` follow `first` in their ring.
    fn link(&mut self, first: usize, second: usize) {
        self.next[first] = second as u32;
        self.previous[second] = first as u32;
    }
}
