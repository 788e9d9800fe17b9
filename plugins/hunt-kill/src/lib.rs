//! Hunt-and-kill.

use mazehost_plugin_api::{Generator, Grid, Options, Rng, StepKind};

/// Walks until it is stuck, then hunts for the first unvisited cell beside the maze.
pub struct HuntKill;

impl Generator for HuntKill {
    const SUMMARY: &str = "Hunt-and-kill: long corridors, restarted by a scan from the top";
    const DESCRIPTION: &str = "A walker carves at random until it is boxed in. Then it hunts: it \
        scans the rows from the top for the first unvisited cell beside the maze, connects that \
        cell, and walks on from there. The corridors are long, and no trail has to be remembered.";

    fn carve(grid: &mut Grid, rng: &mut Rng, _: &Options) {
        grid.explain(StepKind::Scan, "Scans the cells in order for a new one beside the maze. It skips the first, which it knows won't do.");
        let mut cell = grid.entry();
        // No cell before this one can be the hunt's prey, so no hunt rescans from the top.
        let mut hunt_from = cell;
        loop {
            let ways = grid.unvisited(cell);
            if let (Some(dir), Some(earliest)) = (rng.pick(ways), ways.earliest()) {
                hunt_from = hunt_from.min(grid.step(cell, earliest));
                cell = grid.carve(cell, dir);
            } else if let Some(prey) = grid.next_beside_visited(hunt_from) {
                if grid.is_animated() {
                    grid.cells_between(hunt_from, prey).for_each(|cell| grid.show_scan(cell));
                }
                let dir = rng.pick(grid.visited(prey)).expect("the prey is beside the maze");
                grid.carve(grid.step(prey, dir), dir.opposite());
                cell = prey;
                hunt_from = prey;
            } else {
                return;
            }
        }
    }
}
