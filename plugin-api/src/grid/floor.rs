//! Which cells are floor. In a tile map that is all there is to a maze, as its walls are solid cells.

use super::{Cell, Grid};
use crate::layout::{SOLID, VISITED, state};

impl Grid<'_> {
    /// Whether the maze is a tile map: each cell is wall or floor, and no wall stands between two floor tiles.
    #[inline]
    pub fn is_tile_map(&self) -> bool {
        self.exchange.state & state::IS_TILE_MAP != 0
    }

    /// Whether someone could stand in `cell`: it has a passage, or it is a floor tile of a tile map.
    #[inline]
    #[track_caller]
    pub fn is_floor(&self, cell: Cell) -> bool {
        if self.is_tile_map() { self.is_visited(cell) } else { !self.passages(cell).is_empty() }
    }

    /// Makes a tile of a [tile map](Self::is_tile_map) floor, or wall. The passages to the floor beside it
    /// follow. A generator finds that every tile is wall at first.
    ///
    /// # Panics
    ///
    /// If the maze is no tile map.
    #[inline]
    #[track_caller]
    pub fn set_floor(&mut self, cell: Cell, is_floor: bool) {
        assert!(self.is_tile_map(), "only a tile map has tiles to set; a generator sets `MAKES_TILE_MAP`");
        if self.byte(cell).get() & SOLID != 0 {
            return;
        }
        if is_floor {
            self.visit(cell);
            for dir in self.visited(cell) - self.passages(cell) {
                self.carve(cell, dir);
            }
        } else {
            // No wall is built round a tile that has no passage, so an animation needs another step to show it go.
            if self.is_visited(cell) && self.passages(cell).is_empty() {
                self.show_erased(cell);
            }
            for dir in self.passages(cell) {
                self.build(cell, dir);
            }
            self.byte(cell).update(|byte| byte & !VISITED);
        }
    }
}
