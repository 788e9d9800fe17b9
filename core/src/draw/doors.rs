//! The doors and the outside, as tiles show them.

use super::{Style, Tile, Tiles};
use crate::key;
use crate::maze::{AnyMaze, Direction, Point, Side, Sides, tile_of};
use crate::problem::{Notice, NoticeKind, Remedy};

impl Style {
    pub(crate) fn has_doors(&self, maze: &AnyMaze) -> bool {
        self.doors.unwrap_or(maze.has_outline())
    }

    /// The sides of the outer wall that are open in a picture of `maze`.
    #[doc(hidden)]
    pub fn doors_of(&self, maze: &AnyMaze) -> Vec<(Point, Side)> {
        if self.has_doors(maze) { maze.doors() } else { Vec::new() }
    }

    /// A notice for each endpoint that should have a door, and can't.
    #[doc(hidden)]
    pub fn missing_doors(&self, maze: &AnyMaze) -> Vec<Notice> {
        if !self.has_doors(maze) {
            return Vec::new();
        }
        if maze.is_tile_map() || maze.excerpt().is_some() {
            let what = if maze.is_tile_map() { "a tile map" } else { "a window" };
            return vec![Notice::new(
                NoticeKind::Ignored,
                format!("{what} has no outer wall, so `doors` is ignored"),
            )];
        }
        let doors = maze.doors();
        let notice = |(role, cell)| {
            let message = format!("the {role} {cell} is not on the outer wall, so it has a mark and no door");
            Notice::new(NoticeKind::Output, message).remedy(Remedy::set(role, "X,Y"))
        };
        let ends = [(key::ENTRY, maze.entry()), (key::EXIT, maze.exit())];
        let has_door = |end: Point| doors.iter().any(|&(cell, _)| cell == end);
        ends.into_iter().filter(|&(_, end)| !has_door(end)).map(notice).collect()
    }
}

impl Tiles {
    /// These tiles of `maze`, with the doors that `style` gives it.
    #[must_use]
    pub fn with_doors(mut self, maze: &AnyMaze, style: &Style) -> Self {
        self.doors = style.doors_of(maze);
        // The cells round an inverted mask are usually drawn solid, but a door must not open onto those.
        if !self.doors.is_empty() && !maze.has_outline() {
            self.clear_outside(maze);
        }
        self
    }

    /// Leaves all that lies outside the outer wall of `maze` blank, and the border of the buffer too.
    pub(super) fn clear_outside(&mut self, maze: &AnyMaze) {
        let mut grounds = vec![Tile::Outside; self.grounds.len()];
        for cell in maze.tiling().cells().filter(|&cell| !maze.is_outside(cell)) {
            grounds[cell.index(self.size)] = self.grounds[cell.index(self.size)];
        }
        self.grounds = grounds;
    }

    pub(super) fn has_door(&self, cell: Point, side: Side) -> bool {
        self.doors.contains(&(cell, side))
    }

    /// Whether the tile at a place of the lattice of squares is a door.
    #[inline]
    pub(super) fn is_door(&self, x: usize, y: usize) -> bool {
        self.doors.iter().any(|&(cell, side)| tile_of(cell).step(side.compass()) == Point { x, y })
    }

    /// The sides of a place's tile that the path crosses on its way out through a door.
    pub(super) fn way_out(&self, x: usize, y: usize) -> impl Iterator<Item = Direction> {
        let used = self.doors.iter().filter(|(cell, _)| self.path.at(*cell) != Sides::NONE);
        used.flat_map(move |&(cell, side)| {
            let side = side.compass();
            let here = Point { x, y };
            let is_in_cell = tile_of(cell) == here;
            let is_in_door = tile_of(cell).step(side) == here;
            // The path leaves the cell by one side, and crosses the door from one side to the other.
            let outwards = (is_in_cell || is_in_door).then_some(side);
            let inwards = is_in_door.then_some(side.opposite());
            outwards.into_iter().chain(inwards)
        })
    }
}
