//! The user's pictures at the start and the goal: beyond the arrow where there is room, and else in the cell.

use std::io;

use super::Scene;
use super::marks::Door;
use crate::draw::picture::Frame;
use crate::draw::picture::canvas::Canvas;
use crate::draw::{ClipArt, Tile};
use crate::maze::{Point, Walls};

/// The shares of its room at which a picture is tried beside a door. Even the first leaves a little of it blank.
const SHARES_TRIED: [f64; 5] = [0.86, 0.7, 0.56, 0.45, 0.36];
/// No picture comes nearer than this to the middle of a cell, in units. It is a little beyond the cell's walls.
const CLEAR_OF_CELLS: f64 = 0.7;

/// One picture, and where it is drawn.
pub(super) struct PlacedArt<'a> {
    part: &'static str,
    art: &'a ClipArt,
    pub frame: Frame,
    /// The cell that it lies in, unless it lies beyond a door.
    pub cell: Option<Point>,
}

impl<'a> Scene<'a> {
    pub(super) fn place_clip_art(&self) -> Vec<PlacedArt<'a>> {
        let start = |entry| ("start-picture", &self.style.start_picture, entry, self.entry_door);
        let goal = |&exit| ("goal-picture", &self.style.goal_picture, exit, self.exit_door);
        let ends =
            self.maze.marked_entry().map(start).into_iter().chain(self.maze.marked_exits().iter().map(goal));
        let mut placed: Vec<PlacedArt> = Vec::new();
        for (part, art, cell, door) in ends {
            let Some(art) = art else { continue };
            let mut beyond = door.filter(|door| door.cell == cell).into_iter().flat_map(|door| {
                SHARES_TRIED.map(|share| self.beyond(door, art, share * self.metrics.clip_art as f64))
            });
            let is_apart = |frame: Frame| !placed.iter().any(|other| other.frame.overlaps(frame));
            placed.push(match beyond.find(|&frame| is_apart(frame) && self.is_clear(frame)) {
                Some(frame) => PlacedArt { part, art, frame, cell: None },
                None => PlacedArt { part, art, frame: self.within(cell, art), cell: Some(cell) },
            });
        }
        placed
    }

    pub(super) fn draw_clip_art(canvas: &mut dyn Canvas, placed: &[PlacedArt]) -> io::Result<()> {
        placed.iter().try_for_each(|placed| canvas.clip_art(placed.part, placed.art, placed.frame))
    }

    /// The frame of `art` just past the arrow of `door`, with a longer side of `side`.
    fn beyond(&self, door: Door, art: &ClipArt, side: f64) -> Frame {
        let (width, height) = art.fitted(side);
        let (x, y) = door.middle;
        let (dx, dy) = door.outwards;
        let to_own_middle = dx.abs() * width / 2.0 + dy.abs() * height / 2.0;
        let distance = self.sizes.arrow_gap + 1.1 * self.arrow_room() + to_own_middle;
        let (right, bottom) = self.metrics.pixels();
        let frame = Frame::around((x + dx * distance, y + dy * distance), (width, height));
        frame.kept_within((right as f64, bottom as f64))
    }

    /// The frame of `art` between the walls of `cell`.
    fn within(&self, cell: Point, art: &ClipArt) -> Frame {
        let side = if self.maze.is_tile_map() {
            // Its walls are whole tiles, so half of each still shows.
            2.0 * self.metrics.cell as f64
        } else if self.tiling.look().walls == Walls::RoundLines {
            let to_wall = self.distance_to_nearest_wall(cell);
            let free_radius = to_wall * self.metrics.cell as f64 - self.metrics.wall as f64 / 2.0;
            0.95 * free_radius / art.reach()
        } else {
            0.95 * self.metrics.clearance()
        };
        Frame::around(self.centre(cell), art.fitted(side.max(1.0)))
    }

    /// Whether `frame` hides no part of the maze, as it might in the bay of an outline or between two floors.
    fn is_clear(&self, frame: Frame) -> bool {
        let near =
            frame.grown(CLEAR_OF_CELLS * self.metrics.cell as f64 * self.tiling.look().narrowest.min(1.0));
        let is_hidden = |cell: Point| near.holds(self.centre(cell)) && self.ground(cell) != Tile::Outside;
        !self.tiling.cells().any(is_hidden)
    }
}
