//! What lies outside a maze's outer wall, and the doors in that wall.

use crate::maze::{AnyMaze, Point, Side};

impl AnyMaze {
    /// Whether it has the shape of an outline, and not that of its grid.
    pub fn has_outline(&self) -> bool {
        self.origin.as_ref().is_some_and(|(origin, _)| origin.keys.contains_key("outline"))
    }

    /// Whether `cell` lies outside the outer wall, where nothing is drawn.
    pub fn is_outside(&self, cell: Point) -> bool {
        !self.tiling().has(cell) || self.has_outline() && self.is_solid(cell)
    }

    /// The sides of the outer wall that would let one in at the entry, and out at the exit.
    pub fn doors(&self) -> Vec<(Point, Side)> {
        let door = |cell: Point| {
            let mut around = self.tiling().around(cell);
            around
                .find(|(_, next)| next.is_none_or(|next| self.is_outside(next)))
                .map(|(side, _)| (cell, side))
        };
        [self.entry(), self.exit()].into_iter().filter_map(door).collect()
    }
}
