//! Where there are loops, other ways may be just as short as the solution. Someone who takes one must still
//! pass the right labels, and no decoy.

use mazehost_plugin_api::{Cell, Grid, Item};

/// What the shortest ways have to do with each cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Traffic {
    NoShortestWay,
    SomeShortestWays,
    EveryShortestWay,
}

/// A table of the traffic in each cell. A walk that fetches keys is taken from one key to the next.
pub fn traffic(grid: &Grid) -> Vec<Traffic> {
    let solution = grid.solution();
    let mut keys: Vec<_> =
        grid.items().iter().filter(|item| item.kind == Item::KEY).map(|item| item.cell).collect();
    let mut traffic = grid.table(Traffic::NoShortestWay);
    let mut start = 0;
    for (at, cell) in solution.iter().enumerate() {
        if at + 1 == solution.len() {
            note_leg(grid, &solution[start..], grid.exits(), &mut traffic);
        } else if keys.contains(cell) {
            keys.retain(|key| key != cell);
            note_leg(grid, &solution[start..=at], &[*cell], &mut traffic);
            start = at;
        }
    }
    traffic
}

/// Notes the ways from the start of `leg` to one of `ends` that are no longer than it.
fn note_leg(grid: &Grid, leg: &[Cell], ends: &[Cell], traffic: &mut [Traffic]) {
    let from_start = grid.distances(&leg[..1]);
    let to_end = grid.distances(ends);
    // How many cells those ways have after each number of moves.
    let mut abreast = vec![0; leg.len()];
    for cell in grid.cells() {
        let (Some(done), Some(left)) = (from_start[cell.index()], to_end[cell.index()]) else { continue };
        if ((done + left) as usize) < leg.len() {
            abreast[done as usize] += 1;
            traffic[cell.index()] = traffic[cell.index()].max(Traffic::SomeShortestWays);
        }
    }
    for (cell, _) in leg.iter().zip(abreast).filter(|&(_, count)| count == 1) {
        traffic[cell.index()] = Traffic::EveryShortestWay;
    }
}
