//! Sidewinder.

use mazehost_plugin_api::{Dir, Generator, Grid, Options, Rng, StepKind};

/// Carves each row as runs, and opens each run to the north once.
pub struct Sidewinder;

impl Generator for Sidewinder {
    const SUMMARY: &str = "Sidewinder: runs along each row, each with one way north";
    const DESCRIPTION: &str = "Row by row, a coin decides whether the current run of cells goes on \
        to the east or ends. When a run ends, one of its cells, chosen at random, opens to the \
        north. The top row is one long corridor, and no way up ever has to turn down.";
    const MAY_LEAVE_FOREST: bool = true;
    const NEEDS_SQUARES: bool = true;

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        grid.explain(StepKind::Carve, "Leads a run of cells on to the east. When the run has ended, one of its cells opens to the north.");
        let mut goes_east = vec![false; grid.width()];
        let mut run_ends = vec![0; grid.width()];
        grid.carve_rows(|row| {
            rng.toss(&mut goes_east);
            for (x, goes_on) in row.columns().zip(&mut goes_east) {
                let ways = row.neighbours(x);
                *goes_on = ways.contains(Dir::EAST) & (*goes_on | !ways.contains(Dir::NORTH));
                row.carve_if(*goes_on, x, Dir::EAST);
            }
            // Every column is written as the end of a run, and overwritten unless it is one. That needs
            // no branch.
            let mut runs = 0;
            for (x, &goes_on) in goes_east.iter().enumerate() {
                run_ends[runs] = x + 1;
                runs += usize::from(!goes_on);
            }
            let mut start = 0;
            for &end in &run_ends[..runs] {
                row.carve_if(true, start + rng.below(end - start), Dir::NORTH);
                start = end;
            }
        });
    }
}
