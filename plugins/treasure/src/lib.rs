//! An add-on that hides treasure off the beaten track, and puts spawn points far from the entry.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use mazehost_plugin_api::{AddOn, Cell, Grid, Item, OptionSpec, Options, Rng};

/// Places the items `treasure` and `spawn`.
pub struct Treasure;

impl AddOn for Treasure {
    const SUMMARY: &str =
        "Treasure in the deepest dead ends or in rooms, and spawn points far from the entry";
    const DESCRIPTION: &str = "Each treasure goes to the dead end, or the middle of the room, that takes the \
        longest walk from the solution and from the ways to the others. Where those run out, any remote cell \
        will do. Each spawn point lies in the farther half of the maze, and far from the others.";
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::integer("treasure", "how many treasures there are", 5, 0, 100_000),
        OptionSpec::integer("spawns", "how many spawn points there are", 0, 0, 100),
    ];

    fn apply(grid: &mut Grid, rng: &mut Rng, options: &Options) -> Result<(), String> {
        let wanted = options.integer("treasure") as usize;
        let hiding_places = hiding_places(grid, rng);
        if hiding_places.len() < wanted {
            let room = hiding_places.len();
            return Err(format!(
                "it has room for only {room} of the {wanted} treasures; lower `treasure`, or make it larger"
            ));
        }
        for &cell in &hiding_places[..wanted] {
            grid.place(Item::new("treasure", cell));
        }
        place_spawns(grid, rng, options.integer("spawns") as usize)
    }
}

/// The cells that hold no end and no item and that have a distance, in random order.
fn free_cells(grid: &Grid, rng: &mut Rng, distances: &[Option<u32>]) -> Vec<Cell> {
    let mut is_taken = grid.table(false);
    for cell in grid.taken_cells() {
        is_taken[cell.index()] = true;
    }
    let mut cells: Vec<_> =
        grid.cells().filter(|cell| distances[cell.index()].is_some() && !is_taken[cell.index()]).collect();
    rng.shuffle(&mut cells);
    cells
}

/// How well a cell suits a treasure, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fitness {
    DeadEndOrMiddleOfRoom,
    InRoom,
    Other,
}

fn fitness_of_cells(grid: &Grid) -> Vec<Fitness> {
    let mut fitness = grid.table(Fitness::Other);
    for room in grid.items().iter().filter(|item| item.kind == "room") {
        let (left, top) = grid.position(room.cell);
        let (width, height) = room.size.unwrap_or_default();
        for cell in grid.cells_under(room) {
            let is_middle = grid.position(cell) == (left + width / 2, top + height / 2);
            fitness[cell.index()] = if is_middle { Fitness::DeadEndOrMiddleOfRoom } else { Fitness::InRoom };
        }
    }
    for cell in grid.dead_ends() {
        fitness[cell.index()] = Fitness::DeadEndOrMiddleOfRoom;
    }
    fitness
}

/// Every cell that could hold a treasure, the best first.
fn hiding_places(grid: &Grid, rng: &mut Rng) -> Vec<Cell> {
    let depths = grid.distances(grid.solution());
    let fitness = fitness_of_cells(grid);
    let mut cells = free_cells(grid, rng, &depths);
    cells.sort_by_key(|cell| (fitness[cell.index()], Reverse(depths[cell.index()])));

    // Two dead ends at the bottom of one long branch are both deep, but one walk would fetch both. So each
    // counts only the cells that the way to no deeper one has passed.
    let mut is_trodden = grid.table(false);
    let mut own_depths = grid.table(0);
    for &end in &cells {
        let mut cell = end;
        while !std::mem::replace(&mut is_trodden[cell.index()], true) {
            let mut beside = grid.passages(cell).into_iter().map(|dir| grid.step(cell, dir));
            let Some(nearer) = beside.find(|next| depths[next.index()] < depths[cell.index()]) else { break };
            own_depths[end.index()] += 1;
            cell = nearer;
        }
    }
    cells.sort_by_key(|cell| (fitness[cell.index()], Reverse(own_depths[cell.index()])));
    cells
}

/// Puts each spawn point in the farther half of the maze, as far as can be from the entry and all other things.
fn place_spawns(grid: &mut Grid, rng: &mut Rng, count: usize) -> Result<(), String> {
    if count == 0 {
        return Ok(());
    }
    let from_entry = grid.distances(&[grid.entry()]);
    let half_way = from_entry.iter().flatten().max().map(|farthest| farthest.div_ceil(2));
    let mut cells = free_cells(grid, rng, &from_entry);
    cells.retain(|cell| from_entry[cell.index()] >= half_way);
    if cells.len() < count {
        let room = cells.len();
        return Err(format!(
            "it has room for only {room} of the {count} spawn points; lower `spawns`, or make it larger"
        ));
    }
    for _ in 0..count {
        let distances = grid.distances(&grid.taken_cells());
        let loneliest =
            cells.iter().max_by_key(|cell| distances[cell.index()]).expect("there are enough cells");
        grid.place(Item::new("spawn", *loneliest));
    }
    Ok(())
}
