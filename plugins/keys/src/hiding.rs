//! Where the keys go.

use std::collections::HashSet;
use std::ops::Range;

use mazehost_plugin_api::{Cell, Grid};

use crate::territories::{Territories, way_back};

/// A key that is fewer moves than this off the beaten track is hardly hidden.
pub const WELL_HIDDEN: u32 = 3;

/// The cells that hold nothing yet, and lie on no shortest way.
pub fn hiding_places(grid: &Grid) -> Vec<Cell> {
    let from_entry = grid.distances(&[grid.entry()]);
    let to_exit = grid.distances(grid.exits());
    let by_way_of = |cell: Cell| Some(from_entry[cell.index()]? + to_exit[cell.index()]?);
    let direct = by_way_of(grid.entry());
    let taken: HashSet<_> = grid.taken_cells().into_iter().collect();
    grid.cells().filter(|&cell| by_way_of(cell) > direct && !taken.contains(&cell)).collect()
}

/// The cell of the key for a lock at each of these `places` on the way.
pub fn hide_keys(grid: &Grid, territories: &Territories, places: &[usize]) -> Option<Vec<Cell>> {
    let mut free = hiding_places(grid);
    // The way to each key counts as beaten track for the next, so that one walk doesn't fetch them all.
    let mut beaten_track = territories.way.clone();
    let mut keys = Vec::new();
    let mut last_lock = 0;
    for &place in places {
        let depths = grid.distances(&beaten_track);
        let deepest_in = |stretch: Range<usize>| {
            let is_in = |cell: &Cell| territories.owner(*cell).is_some_and(|owner| stretch.contains(&owner));
            free.iter().copied().filter(is_in).max_by_key(|cell| depths[cell.index()])
        };
        // A key is best found after the lock before its own, but a well hidden one matters more.
        let since_last_lock =
            deepest_in(last_lock..place).filter(|cell| depths[cell.index()] >= Some(WELL_HIDDEN));
        let key = since_last_lock.or_else(|| deepest_in(0..place))?;
        beaten_track.extend(way_back(grid, &depths, key));
        free.retain(|&cell| cell != key);
        keys.push(key);
        last_lock = place;
    }
    Some(keys)
}
