//! The tint of the cells that an item covers, as a room does.

use super::emblem::ROOM;
use super::{Tile, Tiles};
use crate::maze::{AnyMaze, Item, Point};

impl Tiles {
    /// These tiles of `maze` with its items shown. Until then they show none, as while it is being carved.
    #[must_use]
    pub fn with_items(mut self, maze: &AnyMaze) -> Self {
        self.show_items(maze);
        self
    }

    /// As [`with_items`](Self::with_items), in place.
    pub fn show_items(&mut self, maze: &AnyMaze) {
        self.shows_items = true;
        self.tint_rooms(maze.items());
    }

    /// Whether the [emblems](super::Emblem) of the maze's items belong on these tiles.
    pub fn shows_items(&self) -> bool {
        self.shows_items
    }

    /// Tints the bare floor of each room. It sweeps down the rows once, as rooms may lie many deep.
    fn tint_rooms(&mut self, items: &[Item]) {
        // A room opens at its first row, and closes below its last.
        let mut changes = Vec::new();
        for Item { at, size, kind, .. } in items {
            if let Some((width, height)) = size.or((kind == ROOM).then_some((1, 1))) {
                changes.push((at.y, at.x, at.x + width, 1));
                changes.push((at.y + height, at.x, at.x + width, -1));
            }
        }
        if changes.is_empty() {
            return;
        }
        changes.sort_unstable();
        let mut changes = changes.into_iter().peekable();
        // How many more rooms cover each column than the one before it, in the current row.
        let mut rises = vec![0_i64; self.size.width + 1];
        for y in 0..self.size.height {
            while let Some((_, left, right, change)) = changes.next_if(|&(row, ..)| row == y) {
                rises[left] += change;
                rises[right] -= change;
            }
            let mut depth = 0;
            for (x, rise) in rises[..self.size.width].iter().enumerate() {
                depth += rise;
                let ground = &mut self.grounds[Point { x, y }.index(self.size)];
                if depth > 0 && *ground == Tile::Floor {
                    *ground = Tile::Room;
                }
            }
        }
    }
}
