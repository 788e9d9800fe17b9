//! A maze from above, as the areas that its walls and its base cover. STL, DXF and cut SVG share it.
//!
//! Lengths are whole numbers of steps, each a small fraction of a millimetre, so that shapes meet exactly.

mod measures;
mod shapes;
mod union;

use std::collections::HashSet;

use i_triangle::i_overlay::i_float::int::point::IntPoint;

pub(super) use self::measures::{Measures, vet};
use self::shapes::Shapes;
pub(super) use self::union::without;
use super::subject::Subject;
use crate::maze::{AnyMaze, Edge, Point, Side, Xy};

/// A place, in steps from the bottom left.
pub(super) type Corner = IntPoint<i32>;
/// A closed line, with what it bounds on its left.
pub(super) type Contour = Vec<Corner>;
/// One connected piece: its outline, and then those of its holes.
pub(super) type Island = Vec<Contour>;

/// A step is made so small that a cell is at least this many across.
const LEAST_STEPS_A_CELL: f64 = 4096.0;

pub(super) struct Footprint<'a> {
    maze: &'a AnyMaze,
    /// The open sides of the outer wall.
    openings: HashSet<(Point, Side)>,
    shapes: Shapes,
    steps_per_mm: f64,
    pub measures: Measures,
}

impl<'a> Footprint<'a> {
    /// A footprint with a power of ten of steps to the millimetre, so that its numbers are short as text.
    pub fn decimal(subject: Subject<'a>) -> Self {
        Self::new(subject, 10.0)
    }

    /// A footprint with a power of two of steps to the millimetre. An `f32` holds its numbers exactly, so
    /// rounding can't turn a thin triangle over.
    pub fn binary(subject: Subject<'a>) -> Self {
        Self::new(subject, 2.0)
    }

    fn new(Subject { maze, style, .. }: Subject<'a>, radix: f64) -> Self {
        let measures = Measures::of(style);
        let mut steps_per_mm = 1.0;
        while measures.cell * steps_per_mm < LEAST_STEPS_A_CELL {
            steps_per_mm *= radix;
        }
        let shapes = Shapes {
            tiling: maze.tiling(),
            wall_ends: measures::model_of(maze.tiling()).expect("the grid was vetted").wall_ends,
            cell: measures.cell * steps_per_mm,
            margin: measures.margin() * steps_per_mm,
        };
        let gaps = maze.gaps.iter().map(|&(cell, side)| (cell, side.into()));
        let openings = style.doors_of(maze).into_iter().chain(gaps).collect();
        Self { maze, openings, shapes, steps_per_mm, measures }
    }

    /// The width and the height of the whole, in millimetres.
    pub fn size(&self) -> Xy {
        self.millimetres(self.far_corner())
    }

    /// The top right corner of the whole.
    pub fn far_corner(&self) -> Corner {
        let (width, height) = self.maze.tiling().extent();
        let Shapes { cell, margin, .. } = self.shapes;
        let [x, y] = [width, height].map(|length| (length * cell + 2.0 * margin).round() as i32);
        Corner::new(x, y)
    }

    pub fn millimetres(&self, corner: Corner) -> Xy {
        (f64::from(corner.x) / self.steps_per_mm, f64::from(corner.y) / self.steps_per_mm)
    }

    /// The walls and the solid cells. No two of their contours touch.
    pub fn walls(&self) -> Vec<Island> {
        let reach = self.measures.wall / 2.0 * self.steps_per_mm;
        let blocks = self.cells().filter(|&cell| self.is_block(cell)).map(|cell| self.shapes.block(cell));
        let walls = self.edges().filter(|&(cell, edge)| self.is_wall(cell, edge));
        union::of(blocks.chain(walls.map(|(_, edge)| self.shapes.stroke(edge, reach))).collect())
    }

    /// What the walls stand on. It reaches a little past them all round.
    pub fn base(&self) -> Vec<Island> {
        let border = self.edges().filter(|&(_, edge)| self.beyond(edge).is_none());
        let rim = border.map(|(_, edge)| self.shapes.stroke(edge, self.shapes.margin));
        union::of(self.cells().map(|cell| self.shapes.block(cell)).chain(rim).collect())
    }

    fn cells(&self) -> impl Iterator<Item = Point> {
        self.maze.tiling().cells().filter(|&cell| !self.maze.is_outside(cell))
    }

    /// Each edge once, with a cell that has it.
    fn edges(&self) -> impl Iterator<Item = (Point, Edge)> {
        self.cells()
            .flat_map(|cell| self.maze.tiling().edges(cell).map(move |edge| (cell, edge)))
            .filter(|&(cell, edge)| self.beyond(edge).is_none_or(|next| (cell.y, cell.x) < (next.y, next.x)))
    }

    /// The cell across `edge`, unless that is part of the outer wall.
    fn beyond(&self, edge: Edge) -> Option<Point> {
        edge.neighbour.filter(|&next| !self.maze.is_outside(next))
    }

    /// Whether `cell` is filled in. A solid cell is, unless it is an endpoint or has a door or a gap.
    fn is_block(&self, cell: Point) -> bool {
        let is_solid = self.maze.tile_map().map_or(self.maze.is_solid(cell), |map| !map.is_floor(cell));
        let has_opening =
            || self.maze.tiling().around(cell).any(|(side, _)| self.openings.contains(&(cell, side)));
        is_solid && cell != self.maze.entry() && !self.maze.exits().contains(&cell) && !has_opening()
    }

    fn is_wall(&self, cell: Point, edge: Edge) -> bool {
        match self.beyond(edge) {
            Some(next) if self.is_block(cell) && self.is_block(next) => false,
            Some(_) => self.maze.ways_from(cell).all(|(side, _)| side != edge.side),
            // A tile map has no outer wall, apart from its own tiles.
            None if self.maze.is_tile_map() => self.is_block(cell),
            None => !self.openings.contains(&(cell, edge.side)),
        }
    }
}
