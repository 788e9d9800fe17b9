//! Where things lie in a picture, in pixels. Raster and vector pictures share this.

use std::ops::Range;

use super::Style;
use crate::maze::Size;
use crate::problem::{Problem, Remedy, Result};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Metrics {
    pub size: Size,
    /// From one wall to the next.
    pub cell: usize,
    pub wall: usize,
    pub margin: usize,
}

impl Metrics {
    /// Unless the style gives sizes, the longer side is kept near `room` pixels.
    pub fn new(size: Size, style: &Style, room: usize) -> Result<Self, Problem> {
        let fitting = (room / size.width.max(size.height)).clamp(2, 24);
        let cell = style.cell_size.unwrap_or_else(|| fitting.max(2 * style.wall_width.unwrap_or(0)));
        let wall = style.wall_width.unwrap_or((cell / 8).max(1));
        if wall >= cell {
            return Err(Problem::conflict(format!(
                "a wall of {wall} pixels leaves no room in a cell of {cell}"
            ))
            .remedy(Remedy::Lower("wall_width"))
            .remedy(Remedy::Raise("cell_size")));
        }
        Ok(Self { size, cell, wall, margin: cell / 2 })
    }

    /// The width and the height of the picture.
    pub fn pixels(self) -> (usize, usize) {
        let side = |cells: usize| cells * self.cell + self.wall + 2 * self.margin;
        (side(self.size.width), side(self.size.height))
    }

    /// The pixels of one column, or one row, of [tiles](super::Tiles).
    #[inline]
    pub fn span(self, tile: usize) -> Range<usize> {
        let start = |tile: usize| self.margin + tile / 2 * self.cell + tile % 2 * self.wall;
        start(tile)..start(tile + 1)
    }

    /// The middle of a column, or a row, of tiles.
    pub fn middle(self, tile: usize) -> f64 {
        self.margin as f64 + (tile * self.cell + self.wall) as f64 / 2.0
    }

    /// The floor between two walls.
    pub fn inside(self) -> usize {
        self.cell - self.wall
    }

    /// About a third of the floor, and such that it lies exactly in the middle.
    pub fn path_width(self) -> usize {
        self.inside() - 2 * (self.inside() / 3)
    }

    /// From the middle of the entry's disc to its rim, and of the exit's diamond to a tip.
    pub fn mark_radii(self) -> (f64, f64) {
        (self.inside() as f64 * 0.38, self.inside() as f64 * 0.48)
    }
}
