//! The ground and the walls as corridors that are narrower than their square cells, so that one can be
//! seen to cross another.

use std::io;

use super::Scene;
use super::runs::{self, Piece};
use crate::draw::Tile;
use crate::draw::picture::canvas::{Canvas, Ink, in_parts, rectangle};
use crate::draw::picture::polyline::{Polyline, straight};
use crate::maze::{Direction, Point, Xy};

pub(super) struct Corridors<'a> {
    scene: &'a Scene<'a>,
    /// From the middle of a corridor to its walls, in units.
    half_width: f64,
}

impl<'a> Corridors<'a> {
    pub fn new(scene: &'a Scene<'a>, width: f64) -> Self {
        Self { scene, half_width: width / 2.0 }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let scene = self.scene;
        self.draw_gaps(canvas)?;
        let shape =
            |cell| if scene.ground(cell) == Tile::Solid { scene.outline(cell) } else { self.corridor(cell) };
        scene.draw_grounds(canvas, |_| true, shape)?;
        let ink = Ink::Square(scene.theme.wall, scene.metrics.wall as f64);
        runs::draw_walls(canvas, ink, scene.tiling, |cell, pieces| pieces.extend(self.walls(cell)))
    }

    /// Shades the ground between the corridors, which would otherwise pass for more of them.
    fn draw_gaps(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let scene = self.scene;
        let colour = scene.theme.gap();
        let inside = || scene.tiling.cells().filter(|&cell| scene.ground(cell) != Tile::Outside);
        if inside().count() < scene.tiling.cell_count() {
            return in_parts(
                canvas,
                "gaps",
                Ink::Patch(colour, 1.0),
                inside().map(|cell| scene.outline(cell)),
            );
        }
        canvas.path("gaps", Ink::Fill(colour), &[rectangle(scene.origin, scene.pixel(scene.tiling.extent()))])
    }

    /// How far from the centre of `cell` its corridor runs: to its own wall, to the next cell, or to the
    /// rail of a bridge in the next cell.
    fn reach(&self, cell: Point, way: Direction) -> f64 {
        let tiles = self.scene.tiles;
        let index = self.scene.index(cell);
        let passes_under = || {
            cell.step(way).is_in(tiles.size)
                && tiles.cells.beyond(index, way.into()) != way.beyond(index, tiles.size)
        };
        if !self.scene.is_open(cell, way.into()) {
            self.half_width
        } else if passes_under() {
            1.0 - self.half_width
        } else {
            0.5
        }
    }

    /// The corners of the arm of `cell` that leads that `way`, clockwise from its root.
    fn arm(&self, cell: Point, way: Direction) -> [Xy; 4] {
        let (x, y) = self.scene.tiling.centre(cell);
        let half = self.half_width;
        let reach = self.reach(cell, way);
        let (columns, rows) = way.delta();
        let dx = columns as f64;
        let dy = rows as f64;
        [(half, -half), (reach, -half), (reach, half), (half, half)]
            .map(|(out, across)| self.scene.pixel((x + dx * out - dy * across, y + dy * out + dx * across)))
    }

    /// The shape of the corridor in `cell`. It runs right up to a bridge that it passes under.
    fn corridor(&self, cell: Point) -> Polyline {
        // The last corner of each arm is the first of the next.
        let corners = |way: Direction| if self.scene.is_open(cell, way.into()) { 3 } else { 1 };
        straight(
            Direction::ALL.into_iter().flat_map(|way| self.arm(cell, way).into_iter().take(corners(way))),
        )
    }

    fn walls(&self, cell: Point) -> impl Iterator<Item = Piece> {
        let has_corridor = !matches!(self.scene.ground(cell), Tile::Solid | Tile::Outside);
        Direction::ALL.into_iter().filter(move |_| has_corridor).flat_map(move |way| {
            let [left, far_left, far_right, right] = self.arm(cell, way);
            let walls = if self.scene.is_open(cell, way.into()) {
                [Some((left, far_left.into())), Some((right, far_right.into()))]
            } else {
                [Some((left, right.into())), None]
            };
            walls.into_iter().flatten()
        })
    }
}
