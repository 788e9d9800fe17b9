//! Where the rooms go.

use mazehost_plugin_api::{Cell, Dir, Grid, Item, Options, Rng};

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub struct Room {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl Room {
    fn positions(self) -> impl Iterator<Item = (usize, usize)> {
        let Self { left, top, width, height } = self;
        (top..top + height).flat_map(move |y| (left..left + width).map(move |x| (x, y)))
    }

    /// Those of its cells that are open.
    pub fn cells(self, grid: &Grid) -> Vec<Cell> {
        self.positions().filter_map(|(x, y)| grid.at(x, y)).collect()
    }

    /// The item that tells a game where it is.
    pub fn as_item(self, grid: &Grid) -> Item {
        let corner = grid.at(self.left, self.top).expect("a room keeps off the mask");
        Item::new("room", corner).with_size(self.width, self.height)
    }

    /// Removes the walls inside it, and returns its cells.
    pub fn open(self, grid: &mut Grid) -> Vec<Cell> {
        let cells = self.cells(grid);
        for (&cell, (x, y)) in cells.iter().zip(self.positions()) {
            for (dir, is_inside) in [(Dir::WEST, x > self.left), (Dir::NORTH, y > self.top)] {
                if is_inside {
                    grid.carve(cell, dir);
                }
            }
        }
        cells
    }
}

/// The rooms placed so far. They keep off the mask, and at least a cell away from each other.
struct Placement {
    rooms: Vec<Room>,
    is_taken: Vec<bool>,
}

impl Placement {
    fn new(grid: &Grid) -> Self {
        Self { rooms: Vec::new(), is_taken: grid.table(false) }
    }

    /// Tries a room at each of `corners`, with sides from `side`, until there are `count`.
    fn fill(&mut self, grid: &Grid, corners: &[Cell], count: usize, mut side: impl FnMut() -> usize) {
        for &corner in corners {
            if self.rooms.len() == count {
                return;
            }
            let (left, top) = grid.position(corner);
            let width = side();
            let height = side();
            let room = Room { left, top, width, height };
            let is_free = |(x, y)| grid.at(x, y).is_some_and(|cell| !self.is_taken[cell.index()]);
            // Most rooms that don't fit show it at a corner, which spares a look at every cell.
            let right = left + width - 1;
            let bottom = top + height - 1;
            if [(right, top), (left, bottom), (right, bottom)]
                .into_iter()
                .chain(room.positions())
                .all(is_free)
            {
                let left = left.saturating_sub(1);
                let top = top.saturating_sub(1);
                let with_margin = Room { left, top, width: right + 2 - left, height: bottom + 2 - top };
                for cell in with_margin.cells(grid) {
                    self.is_taken[cell.index()] = true;
                }
                self.rooms.push(room);
            }
        }
    }
}

/// The rooms that the options ask for.
pub struct RoomRequest {
    /// How many rooms, or 0 for a number that suits the size of the grid.
    count: usize,
    min: usize,
    max: usize,
}

impl RoomRequest {
    pub fn new(options: &Options) -> Self {
        let [count, min, max] = ["rooms", "min-size", "max-size"].map(|name| options.integer(name) as usize);
        Self { count, min, max }
    }

    /// Why these rooms can't be placed, if they can't.
    pub fn obstacle(&self, grid: &Grid) -> Option<String> {
        let Self { count, min, max } = *self;
        if min > max {
            return Some(format!("its `min-size`, {min}, is above its `max-size`, {max}; raise `max-size`"));
        }
        let smaller = if min > 2 { ", or lower `min-size`" } else { "" };
        match self.pack(grid, count.max(1)).len() {
            0 => Some(format!("no room of {min}x{min} fits; give it more open cells{smaller}")),
            most if most < count => Some(format!(
                "it can fit only {most} of the {count} rooms; lower `rooms`, or give it more open cells{smaller}"
            )),
            _ => None,
        }
    }

    /// Places the rooms at random, and makes them smaller only where they would not all fit.
    pub fn place(&self, grid: &Grid, rng: &mut Rng) -> Vec<Room> {
        // With their margins, this many cover about half of the grid.
        let side_with_margin = self.min.midpoint(self.max) + 1;
        let suited = grid.cell_count().div_ceil(2 * side_with_margin.pow(2));
        let count = if self.count == 0 { suited } else { self.count };

        let mut corners: Vec<_> = grid.cells().collect();
        rng.shuffle(&mut corners);
        let mut placement = Placement::new(grid);
        placement.fill(grid, &corners, count, || self.min + rng.below(self.max - self.min + 1));
        placement.fill(grid, &corners, count, || self.min);
        if placement.rooms.len() >= self.count {
            return placement.rooms;
        }
        let mut rooms = self.pack(grid, usize::MAX);
        rng.shuffle(&mut rooms);
        rooms.truncate(count);
        rooms
    }

    /// Up to `count` of the smallest rooms, side by side from the top left.
    fn pack(&self, grid: &Grid, count: usize) -> Vec<Room> {
        let mut placement = Placement::new(grid);
        placement.fill(grid, &grid.cells().collect::<Vec<_>>(), count, || self.min);
        placement.rooms
    }
}
