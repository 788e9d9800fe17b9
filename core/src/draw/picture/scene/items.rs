//! Where the emblems of items lie in their cells, and how large they are.

use std::io;

use super::Scene;
use super::figures::Easel;
use crate::draw::picture::canvas::Canvas;
use crate::draw::{Emblem, Theme, Tiles};
use crate::maze::{Point, Walls, Xy};

/// In corridors. An emblem in a large cell would otherwise dwarf the others.
const LARGEST_EMBLEM_RADIUS: f64 = 0.6;
/// The figures are drawn for a square. In a cell that is rounder, they shrink to this share.
const IN_ROUND_CELL: f64 = 0.9;
/// The share of its cell that a lone emblem takes beside a mark.
const BESIDE_MARK: f64 = 0.62;

/// What else a cell shows, which its emblems must not hide.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::draw::picture) struct AlsoInCell {
    /// Whether the entry, an exit or stairs are marked in its middle.
    has_mark: bool,
    has_path: bool,
}

impl AlsoInCell {
    pub fn of(cell: Point, tiles: &Tiles) -> Self {
        let index = cell.index(tiles.size);
        let has_stairs = tiles.tiling().stairs().iter().any(|&side| tiles.cells[index].has(side));
        Self {
            has_mark: has_stairs || tiles.entry == Some(index) || tiles.exits.contains(index),
            has_path: !tiles.path[index].is_empty(),
        }
    }
}

/// The free square in one cell, in pixels.
#[derive(Clone, Copy)]
pub(in crate::draw::picture) struct Spot {
    pub centre: Xy,
    pub side: f64,
    pub also_in_cell: AlsoInCell,
}

impl Spot {
    /// Draws all the emblems of its cell.
    pub fn draw(self, canvas: &mut dyn Canvas, emblems: &[Emblem], theme: &Theme) -> io::Result<()> {
        for (at, emblem) in emblems.iter().enumerate() {
            let ((right, down), share) = self.slot(at, emblems.len());
            let centre = (self.centre.0 + right * self.side, self.centre.1 + down * self.side);
            let mut easel = Easel { canvas: &mut *canvas, theme, centre, side: share * self.side };
            easel.draw(emblem, self.also_in_cell.has_path, self.also_in_cell.has_mark)?;
        }
        Ok(())
    }

    /// The middle and the side of one of `count` emblems, as shares of the spot. Several stand in rows.
    fn slot(self, at: usize, count: usize) -> (Xy, f64) {
        if count == 1 && self.also_in_cell.has_mark {
            let aside = (1.0 - BESIDE_MARK) / 2.0;
            return ((aside, -aside), BESIDE_MARK);
        }
        let columns = (count - 1).isqrt() + 1;
        let rows = count.div_ceil(columns);
        let share = 1.0 / columns as f64;
        let offset = |place: usize, places: usize| (place as f64 - (places - 1) as f64 / 2.0) * share;
        // A single row beside a mark keeps to the top, so that the mark shows below it.
        let rows = if self.also_in_cell.has_mark { columns } else { rows };
        ((offset(at % columns, columns), offset(at / columns, rows)), share)
    }
}

impl Scene<'_> {
    pub(super) fn draw_items(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        if !self.tiles.shows_items() {
            return Ok(());
        }
        for (cell, emblems) in Emblem::by_cell(self.maze) {
            let mut also_in_cell = AlsoInCell::of(cell, self.tiles);
            // An end with a door is marked by an arrow outside, and so leaves its cell free.
            let has_door = [self.entry_door, self.exit_door].iter().flatten().any(|door| door.cell == cell);
            also_in_cell.has_mark &= !has_door || !self.tiling.stairs().is_empty();
            let spot = Spot { centre: self.centre(cell), side: self.free_side(cell), also_in_cell };
            spot.draw(canvas, &emblems, self.theme)?;
        }
        Ok(())
    }

    /// From the centre of `cell`, in corridors.
    pub(super) fn distance_to_nearest_wall(&self, cell: Point) -> f64 {
        let centre = self.tiling.centre(cell);
        self.tiling.edges(cell).map(|edge| edge.distance(centre)).fold(f64::MAX, f64::min)
    }

    /// The side of the square that emblems may fill in `cell`. Some grids have cells of several sizes.
    fn free_side(&self, cell: Point) -> f64 {
        if self.tiling.look().walls != Walls::RoundLines {
            return self.metrics.clearance();
        }
        let to_wall = self.distance_to_nearest_wall(cell).min(LARGEST_EMBLEM_RADIUS);
        let across = 2.0 * to_wall * self.metrics.cell as f64 - self.metrics.wall as f64;
        IN_ROUND_CELL * across.max(self.metrics.clearance())
    }
}
