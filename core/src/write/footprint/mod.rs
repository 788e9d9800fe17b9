//! A maze from above, as the areas that its walls and its base cover. Models, cuts and 3D levels share it.
//!
//! Lengths are whole numbers of steps, each a small fraction of a cell, so that shapes meet exactly.

mod ball;
mod centre_lines;
mod layout;
mod measures;
mod shapes;
mod trails;
mod union;

use std::f64::consts::TAU;
use std::ops::Range;

use i_triangle::i_overlay::i_float::int::point::IntPoint;

pub(super) use self::ball::Ball;
pub(super) use self::layout::{Layout, Rim};
pub(super) use self::measures::{Measures, narrowest, vet, vet_size};
use self::shapes::Shapes;
pub(super) use self::union::{difference, without};
use crate::draw::Style;
use crate::maze::{AnyMaze, Edge, Point, Xy};

/// A place, in steps from the bottom left.
pub(super) type Corner = IntPoint<i32>;
/// A closed line, with what it bounds on its left.
pub(super) type Contour = Vec<Corner>;
/// One connected piece: its outline, and then those of its holes.
pub(super) type Island = Vec<Contour>;

/// A step is made so small that a cell is at least this many across.
const LEAST_STEPS_A_CELL: f64 = 4096.0;

/// What the steps to a millimetre are a power of.
#[derive(Clone, Copy)]
pub(super) enum Radix {
    /// An `f32` holds the numbers exactly, so rounding can't turn a thin triangle over.
    Binary = 2,
    /// The numbers are short as text.
    Decimal = 10,
}

/// One floor of a maze, at some size.
pub(super) struct Footprint<'a> {
    pub layout: Layout<'a>,
    pub measures: Measures,
    shapes: Shapes,
    steps_per_mm: f64,
}

impl<'a> Footprint<'a> {
    /// That of a model or a cut.
    pub fn of_model(maze: &'a AnyMaze, style: &Style, radix: Radix) -> Self {
        let measures = Measures::of(maze.tiling(), style);
        let rim = if measures.ball.is_some() { Rim::Closed } else { Rim::WithDoors(style.doors_of(maze)) };
        Self::new(Layout::new(maze, 0, rim), measures, radix)
    }

    pub fn new(layout: Layout<'a>, measures: Measures, radix: Radix) -> Self {
        let tiling = layout.maze.tiling();
        let mut steps_per_mm = 1.0;
        while measures.cell * steps_per_mm < LEAST_STEPS_A_CELL {
            steps_per_mm *= f64::from(radix as u8);
        }
        let shapes = Shapes {
            tiling,
            wall_ends: measures::model_of_floor(tiling).wall_ends,
            cell: measures.cell * steps_per_mm,
            margin: measures.margin() * steps_per_mm,
        };
        Self { layout, measures, shapes, steps_per_mm }
    }

    /// The width and the height of the whole grid with its margin, in millimetres.
    pub fn size(&self) -> Xy {
        self.millimetres(self.far_corner())
    }

    /// The width and the height of the base in millimetres. An outline makes it smaller than the whole.
    #[cfg(feature = "files")]
    pub fn base_size(&self) -> Xy {
        let corners: Vec<_> = self.ledge().flatten().collect();
        let span = |along: fn(&Corner) -> i32| {
            let places = || corners.iter().map(along);
            places().max().unwrap_or(0) - places().min().unwrap_or(0)
        };
        self.millimetres(Corner::new(span(|corner| corner.x), span(|corner| corner.y)))
    }

    /// The top right corner of the whole.
    pub fn far_corner(&self) -> Corner {
        let Shapes { tiling, cell, margin, .. } = self.shapes;
        let (width, height) = tiling.extent();
        let [x, y] = [width, height].map(|length| (length * cell + 2.0 * margin).round() as i32);
        Corner::new(x, y)
    }

    pub fn millimetres(&self, corner: Corner) -> Xy {
        (f64::from(corner.x) / self.steps_per_mm, f64::from(corner.y) / self.steps_per_mm)
    }

    /// The place so many millimetres to the right of the centre of `cell`, and so many above it.
    pub fn beside(&self, cell: Point, (right, up): Xy) -> Corner {
        let (x, y) = self.shapes.tiling.centre(cell);
        self.shapes.corner((x + right / self.measures.cell, y - up / self.measures.cell))
    }

    /// A circle round the centre of `cell`, with a radius in millimetres.
    pub fn circle(&self, cell: Point, radius: f64, corners: u32) -> Contour {
        let angles = (0..corners).map(|corner| TAU * f64::from(corner) / f64::from(corners));
        angles.map(|angle| self.beside(cell, (radius * angle.cos(), radius * angle.sin()))).collect()
    }

    /// A rectangle, in millimetres to the right of the centre of `cell` and above it.
    pub fn rectangle(&self, cell: Point, right: Range<f64>, up: Range<f64>) -> Contour {
        [(right.start, up.start), (right.end, up.start), (right.end, up.end), (right.start, up.end)]
            .map(|offset| self.beside(cell, offset))
            .into()
    }

    /// The walls and the solid cells. No two of their contours touch.
    pub fn walls(&self) -> Vec<Island> {
        union::of(self.blocks().chain(self.strokes()).chain(self.posts()).collect())
    }

    /// The solid cells, inside the walls that run round them.
    pub fn solid_cores(&self) -> Vec<Island> {
        difference(&union::of(self.blocks().collect()), &union::of(self.strokes().collect()))
    }

    /// What the walls stand on. It reaches a little past them all round.
    pub fn base(&self) -> Vec<Island> {
        union::of(self.layout.cells().map(|cell| self.shapes.block(cell)).chain(self.ledge()).collect())
    }

    /// All that lies between the walls. At a door it runs out to the edge of the base.
    pub fn passages(&self) -> Vec<Island> {
        let mut open = Vec::new();
        for cell in self.layout.cells().filter(|&cell| !self.layout.is_block(cell)) {
            open.push(self.shapes.block(cell));
            let doorways = self.layout.doorways(cell).into_iter();
            open.extend(doorways.map(|doorway| self.shapes.threshold(doorway, self.half_wall())));
        }
        difference(&union::of(open), &self.walls())
    }

    /// Lines along the middle of every passage, and out through the doors. None of them branches.
    pub fn centre_lines(&self) -> Vec<Vec<Corner>> {
        let trails = trails::of(centre_lines::pieces(&self.layout, self.shapes));
        trails.iter().map(|trail| union::straightened(trail)).collect()
    }

    /// Half the thickness of a wall, in steps.
    fn half_wall(&self) -> f64 {
        self.measures.wall / 2.0 * self.steps_per_mm
    }

    fn blocks(&self) -> impl Iterator<Item = Contour> {
        self.layout.cells().filter(|&cell| self.layout.is_block(cell)).map(|cell| self.shapes.block(cell))
    }

    fn strokes(&self) -> impl Iterator<Item = Contour> {
        self.layout.walls().map(|edge| self.shapes.stroke(edge, self.half_wall()))
    }

    /// The corners of each crossing, which keep its two passages apart even where no wall leads to it.
    fn posts(&self) -> impl Iterator<Item = Contour> {
        let crossings = self.layout.cells().filter(|&cell| self.layout.crossing(cell).is_some());
        let edges = crossings.flat_map(|cell| self.shapes.tiling.edges(cell));
        edges.map(|edge| self.shapes.stroke(Edge { to: edge.from, ..edge }, self.half_wall()))
    }

    /// The strip of the base that lies under the outer wall.
    fn ledge(&self) -> impl Iterator<Item = Contour> {
        self.layout.border().map(|edge| self.shapes.stroke(edge, self.shapes.margin))
    }
}
