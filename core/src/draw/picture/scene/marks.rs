//! The entry and the exits: an arrow at a door in the outer wall, and else a mark in the cell.

use std::io;

use super::Scene;
use super::clip_art::PlacedArt;
use crate::draw::Tiles;
use crate::draw::picture::canvas::{Canvas, Ink, in_parts};
use crate::draw::picture::polyline::{Node, Polyline, straight};
use crate::draw::picture::{Frame, Metrics};
use crate::maze::{Point, Xy};

/// The corners of an arrow, each measured along it and across it from its middle, as shares of its room.
const ARROW: [Xy; 7] =
    [(0.45, 0.0), (0.0, 0.3), (0.0, 0.09), (-0.45, 0.09), (-0.45, -0.09), (0.0, -0.09), (0.0, -0.3)];
const INWARDS: f64 = -1.0;
const OUTWARDS: f64 = 1.0;

/// An opening in the outer wall.
#[derive(Clone, Copy)]
pub(super) struct Door {
    pub cell: Point,
    /// The middle of the opening, in pixels.
    pub middle: Xy,
    /// The direction, of length 1, that leads away from the maze.
    pub outwards: Xy,
}

impl Door {
    /// The first door that `tiles` have at `cell`, if they have any.
    pub fn of(cell: Point, tiles: &Tiles, metrics: Metrics) -> Option<Self> {
        let &(_, side) = tiles.doors.iter().find(|&&(at, _)| at == cell)?;
        let edges = || tiles.tiling().edges(cell);
        let first = edges().find(|edge| edge.side == side)?;
        // A curved door may take several sides.
        let last = if first.curve.is_some() {
            let curved = edges().filter(|edge| edge.curve.is_some() && tiles.has_door(cell, edge.side));
            curved.last().unwrap_or(first)
        } else {
            first
        };
        let middle = match first.curve.zip(last.curve) {
            Some((first, last)) => first.at(first.start.midpoint(last.end)),
            None => (first.from.0.midpoint(last.to.0), first.from.1.midpoint(last.to.1)),
        };
        let (along_x, along_y) = Node::from(last.to).heading(first.from);
        Some(Self { cell, middle: metrics.pixel(middle), outwards: (along_y, -along_x) })
    }
}

impl Scene<'_> {
    /// The entry, the exits, and where an algorithm is at work. A picture in a cell takes the place of its mark.
    pub(super) fn draw_marks(&self, canvas: &mut dyn Canvas, pictures: &[PlacedArt]) -> io::Result<()> {
        let theme = self.theme;
        let needs_mark = |cell| pictures.iter().all(|picture| picture.cell != Some(cell));
        if let Some(door) = self.entry_door {
            canvas.path("entry", Ink::Fill(theme.entry), &[self.arrow(door, INWARDS)])?;
        } else if let Some(entry) = self.maze.marked_entry().filter(|&entry| needs_mark(entry)) {
            canvas.disc("entry", theme.entry, self.centre(entry), self.sizes.entry_radius)?;
        }
        let exits = self.maze.marked_exits().iter().filter_map(|&exit| match self.exit_door {
            Some(door) if door.cell == exit => Some(self.arrow(door, OUTWARDS)),
            _ => needs_mark(exit).then(|| self.diamond(exit)),
        });
        in_parts(canvas, "exit", Ink::Fill(theme.exit), exits)?;
        if let Some(head) = self.tiles.head {
            let centre = self.centre(Point::at(self.tiles.size, head));
            canvas.disc("head", theme.head, centre, self.sizes.exit_radius)?;
        }
        Ok(())
    }

    fn diamond(&self, cell: Point) -> Polyline {
        let (x, y) = self.centre(cell);
        let tip = self.sizes.exit_radius;
        straight([(x, y - tip), (x + tip, y), (x, y + tip), (x - tip, y)])
    }

    /// The length of the stretch beyond a door that its arrow lies in.
    pub(super) fn arrow_room(&self) -> f64 {
        let Metrics { cell, margin, clip_art, .. } = self.metrics;
        let room = margin - clip_art;
        // Where there are several floors, it must fit between two of them.
        (if self.tiling.floor_count() > 1 { room.min(cell * 4 / 3) } else { room }) as f64
    }

    /// The corners of the arrows, each as a frame of no size.
    pub(super) fn arrow_corners(&self) -> impl Iterator<Item = Frame> {
        let arrows = [(self.entry_door, INWARDS), (self.exit_door, OUTWARDS)];
        let arrows = arrows.into_iter().filter_map(|(door, heading)| Some(self.arrow(door?, heading)));
        arrows.flatten().map(|corner| Frame::around(corner.at, (0.0, 0.0)))
    }

    /// An arrow in the margin beside `door`, which points [`INWARDS`] or [`OUTWARDS`].
    fn arrow(&self, door: Door, heading: f64) -> Polyline {
        let room = self.arrow_room();
        let (x, y) = door.middle;
        let (dx, dy) = door.outwards;
        // The arrow is symmetric, so this only chooses which way round its corners are listed.
        let (across_x, across_y) = if dx == 0.0 { (dy, 0.0) } else { (-dy, dx) };
        straight(ARROW.map(|(along, across)| {
            let along = self.sizes.arrow_gap + room * (0.55 + along * heading);
            let across = room * across;
            (x + dx * along + across_x * across, y + dy * along + across_y * across)
        }))
    }
}
