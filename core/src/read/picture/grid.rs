//! A square grid in a picture, and the checks that it must pass to be read as a maze.

use std::ops::{Range, RangeInclusive};

use super::axis::Axis;
use super::doubt::Doubt;
use super::drawing::Drawing;
use super::ink::{Ink, is_tinted};
use super::plane::Plane;
use super::reading::{Layout, Reading};
use super::rect::Rect;
use super::spots::Spots;
use super::{border, lines, outline, placing, seams, tiles};
use crate::maze::Point;

/// A grid still covers an area that sticks out by this share of a cell.
const COVER_SLACK: f64 = 0.25;
/// Tiles of fewer pixels than this fit almost any drawing...
pub(super) const TINY_TILE: f64 = 3.0;
/// ...so they are believed only if a corridor is at most this many of them wide...
const WIDEST_CORRIDOR: f64 = 4.5;
/// ...or, where there is no outer wall, this many.
const WIDEST_OPEN_CORRIDOR: f64 = 1.5;
/// The share of its inner tiles that is floor lies in this range, for a maze.
const FLOOR_SHARE: RangeInclusive<f64> = 0.15..=0.95;

/// Where the tiles of a picture lie in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grid {
    /// The columns and the rows.
    pub axes: [Axis; 2],
    /// Whether the walls are lines between cells, and not tiles as large as those of the floor.
    pub has_lines: bool,
}

/// Whether `tile` lies where the walls of a lattice meet.
pub(super) fn is_post(tile: Point) -> bool {
    tile.x.is_multiple_of(2) && tile.y.is_multiple_of(2)
}

/// The part of the picture that a maze with no outer wall takes. It holds the marks, and it is all of the
/// picture unless there is a margin on every side.
pub(super) fn open_area(drawing: &Drawing, spots: &Spots) -> Rect {
    let area = spots.all().fold(drawing.area.clone(), |area, mark| area.union(mark));
    let inner = drawing.whole().shrunk(1);
    if drawing.has_margin && inner.union(&area) == inner { area } else { drawing.whole() }
}

impl Grid {
    /// Whether a pixel lies on the grid.
    pub fn holds(self, Point { x, y }: Point) -> bool {
        let holds =
            |axis: Axis, pixel: usize| (axis.edge(0)..axis.edge(axis.count)).contains(&(pixel as f64 + 0.5));
        holds(self.axes[0], x) && holds(self.axes[1], y)
    }

    /// Whether the grid takes in all of `area`.
    fn covers(self, area: &Rect) -> bool {
        let covers = |axis: Axis, span: &Range<usize>| {
            let slack = axis.period * COVER_SLACK;
            axis.edge(0) <= span.start as f64 + slack && span.end as f64 <= axis.edge(axis.count) + slack
        };
        covers(self.axes[0], &area.xs) && covers(self.axes[1], &area.ys)
    }

    /// Whether the tiles are so small, next to the corridors, that they would fit any drawing.
    fn is_too_fine(self, drawing: &Drawing, widest_corridor: f64) -> bool {
        let tile = self.axes[0].corridor().min(self.axes[1].corridor());
        tile < TINY_TILE && drawing.corridor as f64 > widest_corridor * tile
    }

    /// Fails unless the grid explains the pixels, and is a maze. If `is_wall_known`, the user has named its colour.
    pub fn read(self, drawing: &Drawing, spots: &Spots, is_wall_known: bool) -> Result<Reading, Doubt> {
        if self.is_too_fine(drawing, WIDEST_CORRIDOR) {
            return Err(Doubt::NoMaze);
        }
        let read_floor = if self.has_lines { lines::read } else { tiles::read };
        let floor = read_floor(&drawing.ink, self.axes)?;
        if !FLOOR_SHARE.contains(&floor.share(&floor.whole().shrunk(1), |is_floor| is_floor)) {
            return Err(Doubt::NoMaze);
        }
        let has_hidden_walls = !self.has_lines && seams::have_walls(drawing.picture, self.axes, &floor);
        if has_hidden_walls || spots.all().any(|mark| placing::is_on_thick_wall(self, mark, &floor)) {
            return Err(Doubt::NoMaze);
        }
        let mut reading = Reading { gaps: border::gaps(&floor), ..Reading::new(Layout::Grid(self), floor) };
        placing::place_marks(self, spots, &mut reading);
        if self.has_lines {
            reading.fill_masks(&self.tinted_tiles(drawing));
        }
        if !reading.is_walled() && self.is_too_fine(drawing, WIDEST_OPEN_CORRIDOR) {
            return Err(Doubt::NoMaze);
        }
        if !reading.is_walled() && !outline::wall_up(&mut reading) {
            self.check_open_border(&reading, drawing, spots, is_wall_known)?;
        }
        reading.settle_ends(spots.is_guess);
        // Marks that lie outside the grid, and that it does not join, belong to a larger maze.
        if reading.has_stray_mark && spots.is_whole() && !reading.has_way() {
            return Err(Doubt::NoMaze);
        }
        reading.check_smudges(spots)?.check_pieces()
    }

    /// Fails unless a grid whose border has many gaps, or is no wall at all, is still sure to be the maze.
    fn check_open_border(
        self,
        reading: &Reading,
        drawing: &Drawing,
        spots: &Spots,
        is_wall_known: bool,
    ) -> Result<(), Doubt> {
        if border::has_way_round(reading) {
            return Err(Doubt::NoMaze);
        }
        if reading.gaps.is_some() {
            return Ok(());
        }
        // With no outer wall, nothing but the picture's edge says where the maze ends.
        if self.has_lines || !self.covers(&open_area(drawing, spots)) {
            return Err(Doubt::NoMaze);
        }
        // The floor is the colour that joins the marks. If it runs all round the edge, it would join any two.
        let has_wall_at_edge = reading.floor.whole().rim().any(|tile| !reading.floor.at(tile.x, tile.y));
        if is_wall_known || has_wall_at_edge && reading.has_way() {
            return Ok(());
        }
        Err(if reading.is_mostly_one_room() { Doubt::EitherColour } else { Doubt::NoMaze })
    }

    /// Whether the middle of each tile is anything but the bare floor.
    fn tinted_tiles(self, drawing: &Drawing) -> Plane<bool> {
        let [across, down] = self.axes;
        let Ink { shades, coloured, .. } = &drawing.ink;
        let Plane { width, height, .. } = *shades;
        let mut tinted = Plane::filled(across.count, down.count, false);
        for tile in tinted.whole().points() {
            let x = across.core(tile.x, 0.0, width).start;
            let y = down.core(tile.y, 0.0, height).start;
            tinted.set(tile, is_tinted(shades.at(x, y), coloured.at(x, y)));
        }
        tinted
    }
}
