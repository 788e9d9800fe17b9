//! Builds the walls that make each lock the only way on.

use mazehost_plugin_api::Grid;

use crate::territories::{Territories, WayRound};

/// Closes each passage that leads round a lock at one of these `places` on the way.
pub fn close_ways_round(grid: &mut Grid, territories: &Territories, places: &[usize]) {
    let mut crossings = territories.crossings(grid);
    crossings.retain(|crossing| places.iter().any(|place| crossing.passes.contains(place)));
    if grid.is_tile_map() {
        close_with_tiles(grid, territories, crossings);
    } else {
        for WayRound { cell, dir, .. } in crossings {
            grid.build(cell, dir);
        }
    }
}

/// A wall of a tile map takes the place of floor, and may cut off some more. That is filled in too.
fn close_with_tiles(grid: &mut Grid, territories: &Territories, crossings: Vec<WayRound>) {
    let is_needed = &territories.is_needed;
    for WayRound { cell, dir, .. } in crossings {
        let next = grid.step(cell, dir);
        if grid.is_floor(cell) && grid.is_floor(next) {
            grid.set_floor(if is_needed[next.index()] { cell } else { next }, false);
        }
    }
    let distances = grid.distances(&[grid.entry()]);
    for cell in grid.cells() {
        let is_cut_off = territories.owner(cell).is_some() && distances[cell.index()].is_none();
        if is_cut_off && !is_needed[cell.index()] {
            grid.set_floor(cell, false);
        }
    }
}
