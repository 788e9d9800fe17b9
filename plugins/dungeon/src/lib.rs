//! A dungeon: rooms joined by corridors.

mod rooms;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use mazehost_plugin_api::{Cell, Generator, Grid, OptionSpec, Options, Rng, StepKind};

use rooms::{Room, RoomRequest};

/// Scatters rooms, fills the rock between them with corridors, and takes back those that lead nowhere.
pub struct Dungeon;

const DIGGING: &str = "Digs a corridor one cell further.";

impl Generator for Dungeon {
    const SUMMARY: &str = "Dungeon: rooms joined by corridors, in solid rock";
    const DESCRIPTION: &str = "Rooms are scattered so that none touch. Corridors spread from the entry \
        through all the rock between them, and break into each room once. A few shortcuts then link \
        rooms that lie near each other. Last, the corridors that lead nowhere are filled in again.";
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::integer("rooms", "how many rooms there are; 0 suits them to the grid", 0, 0, 1_000_000),
        OptionSpec::integer("min-size", "the least width and height of a room", 3, 2, 64),
        OptionSpec::integer("max-size", "the greatest width and height of a room", 5, 2, 64),
        OptionSpec::number("winding", "how often a corridor turns or forks", 0.15, 0.0, 1.0),
        OptionSpec::number(
            "shortcuts",
            "how often two nearby rooms get a corridor that makes a loop",
            0.25,
            0.0,
            1.0,
        ),
        OptionSpec::number("prune", "the share of dead ends that are filled in", 1.0, 0.0, 1.0),
    ];
    const MAY_MAKE_LOOPS: bool = true;
    const NEEDS_SQUARES: bool = true;

    fn decline(grid: &Grid, options: &Options) -> Option<String> {
        RoomRequest::new(options).obstacle(grid)
    }

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        let rooms = RoomRequest::new(options).place(grid, rng);
        let mut zones = dig(grid, rng, &rooms, options.number("winding"));
        grid.explain(
            StepKind::Carve,
            "Opens a shortcut between two parts of the dungeon, which makes a loop.",
        );
        add_shortcuts(grid, rng, &mut zones, options.number("shortcuts"));
        grid.explain(StepKind::Build, "Fills in the end of a corridor that leads nowhere.");
        fill_dead_ends(grid, rng, options.number("prune"));
        for room in rooms {
            grid.place(room.as_item(grid));
        }
    }
}

/// A zone is a room with the corridors that grew from it. Zone 0 grew from the entry.
struct Zones {
    of_cell: Vec<u32>,
    linked: HashSet<(u32, u32)>,
}

impl Zones {
    /// Notes a way between the zones of two cells. Returns whether it is their first.
    fn link(&mut self, a: Cell, b: Cell) -> bool {
        let a = self.of_cell[a.index()];
        let b = self.of_cell[b.index()];
        a != b && self.linked.insert((a.min(b), a.max(b)))
    }
}

/// Grows a tree of straight corridors over the whole grid, in which each room counts as one cell.
fn dig(grid: &mut Grid, rng: &mut Rng, rooms: &[Room], winding: f64) -> Zones {
    let mut zones = Zones { of_cell: grid.table(0), linked: HashSet::new() };
    grid.name_groups("Room");
    grid.explain(StepKind::Group, "Marks out a room, which may touch no other.");
    for (room, zone) in rooms.iter().zip(1..) {
        for cell in room.cells(grid) {
            zones.of_cell[cell.index()] = zone;
            grid.show_group(cell, Some(6));
        }
    }
    // Returns whether the corridor has come to a room, which it then opens.
    let enter = |grid: &mut Grid, zones: &Zones, active: &mut Vec<Cell>, cell: Cell| {
        let room = zones.of_cell[cell.index()].checked_sub(1).map(|at| rooms[at as usize]);
        match room {
            Some(room) => {
                grid.explain(StepKind::Carve, "A room has been reached, so it removes the walls inside it.");
                active.extend(room.open(grid));
                grid.explain(StepKind::Carve, DIGGING);
            }
            None => active.push(cell),
        }
        room.is_some()
    };

    let entry = grid.entry();
    let mut active = Vec::new();
    grid.explain(StepKind::Carve, DIGGING);
    enter(grid, &zones, &mut active, entry);
    while let Some(mut cell) = rng.take(&mut active) {
        let Some(dir) = rng.pick(grid.unvisited(cell)) else { continue };
        active.push(cell);
        loop {
            let next = grid.carve(cell, dir);
            if enter(grid, &zones, &mut active, next) {
                zones.link(cell, next);
                break;
            }
            zones.of_cell[next.index()] = zones.of_cell[cell.index()];
            cell = next;
            if rng.chance(winding) || !grid.unvisited(cell).contains(dir) {
                break;
            }
        }
    }
    zones
}

/// Gives each pair of zones that touch, but have no way between them, one chance of an opening.
fn add_shortcuts(grid: &mut Grid, rng: &mut Rng, zones: &mut Zones, chance: f64) {
    for (cell, dir) in grid.shuffled_walls(rng) {
        if zones.link(cell, grid.step(cell, dir)) && rng.chance(chance) {
            grid.carve(cell, dir);
        }
    }
}

/// Fills this `share` of the dead ends, each back to its fork. The entry and the exits stay.
fn fill_dead_ends(grid: &mut Grid, rng: &mut Rng, share: f64) {
    let ends = [&[grid.entry()], grid.exits()].concat();
    let is_dead_end = |grid: &Grid, cell| grid.passages(cell).len() == 1 && !ends.contains(&cell);
    let dead_ends: Vec<_> =
        grid.cells().filter(|&cell| is_dead_end(grid, cell) && rng.chance(share)).collect();
    for mut cell in dead_ends {
        while is_dead_end(grid, cell)
            && let Some(dir) = grid.passages(cell).into_iter().next()
        {
            grid.build(cell, dir);
            cell = grid.step(cell, dir);
        }
    }
}
