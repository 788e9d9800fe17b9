//! Shares the maze out among the cells of the direct way.
//!
//! Each cell belongs to the place on the way that is nearest to it, and is joined to that through cells of the
//! same place. So if walls part the territories before a lock from those after it, no cell is cut off.

use std::collections::VecDeque;

use mazehost_plugin_api::{Cell, Dir, Grid};

pub struct Territories {
    /// The cells that the shortest ways to all exits share, from the entry on.
    pub way: Vec<Cell>,
    /// Whether each cell of a tile map must stay floor: it is in a room, or on the way to an exit or an item.
    pub is_needed: Vec<bool>,
    /// The place on the way that each cell belongs to. Floor that is out of reach has none.
    owners: Vec<Option<usize>>,
    /// The number of the room that each cell is in.
    rooms: Vec<Option<usize>>,
}

/// A passage between two territories, from a cell of the earlier one.
pub struct WayRound {
    pub cell: Cell,
    pub dir: Dir,
    /// A lock at any of these places would be walked round by it.
    pub passes: std::ops::RangeInclusive<usize>,
}

fn rooms_of_cells(grid: &Grid) -> Vec<Option<usize>> {
    let mut rooms = grid.table(None);
    for (number, room) in grid.items().iter().filter(|item| item.size.is_some()).enumerate() {
        for cell in grid.cells_under(room) {
            rooms[cell.index()] = Some(number);
        }
    }
    rooms
}

/// `cell`, and then each cell of a shortest way to where `distances` were measured from.
pub fn way_back(grid: &Grid, distances: &[Option<u32>], cell: Cell) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(cell), move |&cell| {
        let mut beside = grid.passages(cell).into_iter().map(|dir| grid.step(cell, dir));
        beside.find(|next| distances[next.index()] < distances[cell.index()])
    })
}

/// A shortest way from the entry to each exit. Where two meet, they are the same from there back to the entry.
fn ways_to_exits(grid: &Grid) -> Vec<Vec<Cell>> {
    let distances = grid.distances(&[grid.entry()]);
    let way_to = |&exit: &Cell| {
        let mut way: Vec<_> = way_back(grid, &distances, exit).collect();
        way.reverse();
        way
    };
    grid.exits().iter().map(way_to).collect()
}

impl Territories {
    pub fn of(grid: &Grid) -> Self {
        let ways = ways_to_exits(grid);
        let shared = (0..ways[0].len())
            .take_while(|&at| ways.iter().all(|way| way.get(at) == Some(&ways[0][at])))
            .count();
        let rooms = rooms_of_cells(grid);
        let mut owners = grid.table(None);
        let mut queue = VecDeque::new();
        for (place, &cell) in ways.iter().flat_map(|way| way.iter().enumerate()) {
            // Where the ways have parted, they lie after every lock.
            owners[cell.index()] = Some(place.min(shared - 1));
            queue.push_back(cell);
        }
        let mut is_needed: Vec<_> =
            owners.iter().zip(&rooms).map(|(owner, room)| owner.or(*room).is_some()).collect();
        let mut came_from = grid.table(None);
        while let Some(cell) = queue.pop_front() {
            for next in grid.passages(cell).into_iter().map(|dir| grid.step(cell, dir)) {
                if owners[next.index()].is_none() {
                    owners[next.index()] = owners[cell.index()];
                    came_from[next.index()] = Some(cell);
                    // A room is taken whole, before any other territory can get into it.
                    if rooms[next.index()].is_some() { queue.push_front(next) } else { queue.push_back(next) }
                }
            }
        }
        for item in grid.items() {
            for cell in std::iter::successors(Some(item.cell), |cell| came_from[cell.index()]) {
                is_needed[cell.index()] = true;
            }
        }
        Self { way: ways[0][..shared].into(), is_needed, owners, rooms }
    }

    pub fn owner(&self, cell: Cell) -> Option<usize> {
        self.owners[cell.index()]
    }

    /// Every passage that leads round some place on the way.
    pub fn crossings(&self, grid: &Grid) -> Vec<WayRound> {
        let mut crossings = Vec::new();
        for cell in grid.cells() {
            for dir in grid.passages(cell) {
                let next = grid.step(cell, dir);
                let (Some(from), Some(to)) = (self.owner(cell), self.owner(next)) else { continue };
                // A passage into the very cell of a lock doesn't lead round it.
                let last = if next == self.way[to] { to.saturating_sub(1) } else { to };
                if from < last {
                    crossings.push(WayRound { cell, dir, passes: from + 1..=last });
                }
            }
        }
        crossings
    }

    /// Whether a wall may be built between these neighbours.
    pub fn can_part(&self, grid: &Grid, one: Cell, other: Cell) -> bool {
        let room = self.rooms[one.index()];
        let are_in_one_room = room.is_some() && room == self.rooms[other.index()];
        let are_needed_tiles =
            grid.is_tile_map() && self.is_needed[one.index()] && self.is_needed[other.index()];
        !are_in_one_room && !are_needed_tiles
    }
}
