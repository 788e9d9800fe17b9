//! Sidewinder.

use std::hint::select_unpredictable;

use mazehost_plugin_api::{Dir, Generator, Grid, Options, Rng};

/// Carves each row as runs, and opens each run to the north once.
pub struct Sidewinder;

impl Generator for Sidewinder {
    const SUMMARY: &str = "Sidewinder: runs along each row, each with one way north";
    const DESCRIPTION: &str = "Row by row, a coin decides whether the current run of cells goes on \
        to the east or ends. When a run ends, one of its cells, chosen at random, opens to the \
        north. The top row is one long corridor, and no way up ever has to turn down.";
    const MAY_LEAVE_FOREST: bool = true;

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        grid.carve_rows(|row| {
            let mut run_start = 0;
            for x in row.columns() {
                let ways = row.neighbours(x);
                let goes_on = ways.contains(Dir::EAST) & (rng.coin() | !ways.contains(Dir::NORTH));
                let door = run_start + rng.below(x + 1 - run_start);
                row.carve_if(goes_on, x, Dir::EAST);
                row.carve_if(!goes_on, door, Dir::NORTH);
                run_start = select_unpredictable(goes_on, run_start, x + 1);
            }
        });
    }
}
