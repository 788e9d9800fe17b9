//! A weave, whose corridors are narrower than their cells, so that one can be seen to cross another.

use std::io;

use super::Scene;
use super::runs::Piece;
use crate::draw::Tile;
use crate::draw::canvas::{Canvas, Ink, in_parts, rectangle};
use crate::draw::metrics::WEAVE_CORRIDOR;
use crate::draw::outline::{Outline, straight};
use crate::maze::{Direction, Point, Xy};

/// From the middle of a corridor to its walls.
const HALF: f64 = WEAVE_CORRIDOR / 2.0;

impl Scene<'_> {
    /// Shades the ground between the corridors, which would otherwise pass for more of them.
    pub(super) fn draw_gaps(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let inside = || self.tiling.cells().filter(|&cell| self.floor(cell) != Tile::Outside);
        if inside().count() < self.tiling.cell_count() {
            let cells = inside().map(|cell| self.outline(cell));
            return in_parts(canvas, "gaps", Ink::Patch(self.theme.gap(), 1.0), cells);
        }
        let ground = rectangle(self.metrics.pixel((0.0, 0.0)), self.metrics.pixel(self.tiling.extent()));
        canvas.path("gaps", Ink::Fill(self.theme.gap()), &[ground])
    }

    /// How far from the centre of `cell` its corridor runs: to its own wall, the next cell, or a bridge.
    fn reach(&self, cell: Point, way: Direction) -> f64 {
        let index = self.index(cell);
        if !self.is_open(cell, way.into()) {
            HALF
        } else if cell.step(way).is_in(self.tiles.size)
            && self.tiles.cells.beyond(index, way.into()) != way.beyond(index, self.tiles.size)
        {
            1.0 - HALF
        } else {
            0.5
        }
    }

    /// The corners of the arm of `cell` that leads that `way`, clockwise from its root.
    fn arm(&self, cell: Point, way: Direction) -> [Xy; 4] {
        let (x, y) = self.tiling.centre(cell);
        let reach = self.reach(cell, way);
        let dx = way.delta().0 as f64;
        let dy = way.delta().1 as f64;
        [(HALF, -HALF), (reach, -HALF), (reach, HALF), (HALF, HALF)]
            .map(|(out, across)| self.metrics.pixel((x + dx * out - dy * across, y + dy * out + dx * across)))
    }

    /// The floor of `cell`. It runs right up to a bridge that it passes under.
    pub(super) fn corridor(&self, cell: Point) -> Outline {
        let corners = |way: Direction| if self.is_open(cell, way.into()) { 3 } else { 1 };
        straight(
            Direction::ALL.into_iter().flat_map(|way| self.arm(cell, way).into_iter().take(corners(way))),
        )
    }

    pub(super) fn corridor_walls(&self, cell: Point) -> impl Iterator<Item = Piece> {
        Direction::ALL
            .into_iter()
            .filter(move |_| !matches!(self.floor(cell), Tile::Solid | Tile::Outside))
            .flat_map(move |way| {
                let [left, far_left, far_right, right] = self.arm(cell, way);
                let walls = if self.is_open(cell, way.into()) {
                    [Some((left, far_left.into())), Some((right, far_right.into()))]
                } else {
                    [Some((left, right.into())), None]
                };
                walls.into_iter().flatten()
            })
    }
}
