//! A grid of some kind and size.

use std::fmt;
use std::sync::Arc;

use mazehost_plugin_api::harness::Links;
use serde::ser::SerializeMap;

use super::GridKind;
use super::bounds::Bounds;
use super::definition::{Look, MaskFit};
use super::geometry::Geometry;
use super::lines::{Edge, Xy};
use super::overpasses::{Features, Offsets, Overpasses};
use super::sizing::{Dimensions, Sizing};
use crate::key;
use crate::maze::{Point, Side, Size};
use crate::problem::{Problem, Remedy, Result};

/// A grid of some kind and size: which cells there are, and where each is drawn. It has no walls, and
/// nothing to do with the tiles of a [tile map](crate::AnyMaze::is_tile_map) or of a drawing.
///
/// Each cell has an address `x,y`. That is its column and its row; in a circle, its place in its ring
/// and its ring. The columns of several floors are counted on, from one floor to the next.
///
/// Every maze has a [`tiling`](crate::AnyMaze::tiling), and so do [settings](crate::MazeSpec::tiling).
/// This is all that it takes to draw the walls of any grid:
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{GridKind, Maze};
///
/// let maze = Maze::builder().grid(GridKind::Triangle).size(9, 4).build_any()?;
/// let tiling = maze.tiling();
/// let mut lines = Vec::new();
/// for cell in tiling.cells() {
///     for edge in tiling.edges(cell) {
///         if maze.ways_from(cell).all(|(open, _)| open != edge.side) {
///             lines.push((edge.from, edge.to));
///         }
///     }
/// }
/// assert_eq!(lines.len(), 3 * tiling.cell_count() - 2 * maze.passages().count());
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiling {
    kind: GridKind,
    bounds: Bounds,
    /// The grid could be asked this, but to do so for each cell would slow every walk over them.
    has_equal_rows: bool,
}

impl From<Size> for Tiling {
    /// Squares.
    fn from(Size { width, height }: Size) -> Self {
        Self::of(GridKind::Square, Dimensions::of_size(width, height))
    }
}

/// Making one.
impl Tiling {
    /// Takes the dimensions that `kind` has a use for. They are not yet [checked](Self::checked).
    pub(crate) fn of(kind: GridKind, dimensions: Dimensions) -> Self {
        let sizing = kind.definition().sizing();
        Self { kind, bounds: sizing.bounds(dimensions), has_equal_rows: sizing.row_lengths().is_none() }
    }

    /// A circle with so many rings round its centre.
    ///
    /// # Errors
    ///
    /// If there are none, or too many.
    pub fn circle(rings: usize) -> Result<Self, Problem> {
        Self::of(GridKind::Circle, Dimensions::of_size(rings, rings)).checked()
    }

    /// This same tiling if a maze can have it, and else the reason why none can.
    pub(crate) fn checked(self) -> Result<Self, Problem> {
        self.sizing().vet(self.kind.name(), self.bounds)?;
        self.kind.definition().vet_size(self.bounds)?;
        Ok(self)
    }

    /// One floor with no crossings and no stairs, which is what a mask is laid on.
    pub(crate) fn floor_plan(self) -> Self {
        if self.overpasses().is_some() { self.floor_size().into() } else { self }
    }
}

/// Its cells and their addresses.
impl Tiling {
    /// What its cells are.
    pub fn kind(self) -> GridKind {
        self.kind
    }

    /// Whether it is the plain square grid.
    #[inline]
    pub fn is_square(self) -> bool {
        self.kind == GridKind::Square
    }

    /// The columns and the rows that hold every address.
    #[inline]
    pub fn size(self) -> Size {
        self.bounds.size
    }

    /// The columns and the rows of one floor.
    pub fn floor_size(self) -> Size {
        self.bounds.floor_size()
    }

    /// How many floors it has, which on a flat grid is one.
    pub fn floor_count(self) -> usize {
        self.bounds.floors
    }

    /// The floor that `cell` lies on, from 0.
    pub fn floor_of(self, cell: Point) -> usize {
        self.bounds.floor_of(cell)
    }

    /// The rings round the centre, if it is a circle.
    pub fn rings(self) -> Option<usize> {
        self.kind.takes(key::RINGS).then(|| self.dimensions().rings)
    }

    /// The number of cells in row or ring `y`.
    #[inline]
    pub fn row_len(self, y: usize) -> usize {
        let row_lengths = if self.has_equal_rows { None } else { self.sizing().row_lengths() };
        row_lengths.map_or(self.size().width, |row_len| row_len(y))
    }

    /// Whether a cell has this address.
    #[inline]
    pub fn has(self, cell: Point) -> bool {
        cell.y < self.size().height && cell.x < self.row_len(cell.y)
    }

    /// How many cells it has, solid ones included.
    pub fn cell_count(self) -> usize {
        let Size { width, height } = self.size();
        if self.has_equal_rows { width * height } else { (0..height).map(|y| self.row_len(y)).sum() }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        (0..self.size().height).flat_map(move |y| (0..self.row_len(y)).map(move |x| Point { x, y }))
    }

    /// Where the entry and the exit lie by default: in opposite corners, or at the rim and the centre.
    pub fn corners(self) -> [Point; 2] {
        self.sizing().ends(self.bounds)
    }

    /// Whether a path on it can be spelt in the letters `N`, `E`, `S` and `W`.
    #[doc(hidden)]
    pub fn has_compass(self) -> bool {
        self.kind.definition().has_compass()
    }

    /// How many of the eight slots a cell may use. Plain squares keep their four in half a byte.
    #[inline]
    pub(crate) fn slot_count(self) -> u8 {
        if self.is_square() { 4 } else { 8 }
    }

    /// Which cells are neighbours, or `None` for plain squares, which need no table for that.
    pub(crate) fn links(self, features: &Features) -> Option<Arc<Links>> {
        if self.is_square() {
            return None;
        }
        let Size { width, height } = self.floor_size();
        if !self.has_equal_rows {
            return Some(Arc::new(Links::from_offsets(self.size(), |x, y| {
                self.offsets_around(Point { x, y })
            })));
        }
        // Such a grid repeats after two columns and two rows, so a few cells stand for all: those that are the
        // first, odd, even or the last of their row, and the same of their column.
        let class = |place: usize, len: usize| match place {
            0 => 0,
            _ if place + 1 == len => 3,
            _ => 2 - place % 2,
        };
        let examples =
            [0, 1, 2, height - 1].map(|y| [0, 1, 2, width - 1].map(|x| self.offsets_around(Point { x, y })));
        let column_classes: Vec<_> = (0..self.size().width).map(|x| class(x % width, width)).collect();
        let overpasses = self.overpasses().filter(|_| !features.is_empty());
        Some(Arc::new(Links::from_offsets(self.size(), |x, y| {
            let mut offsets = examples[class(y, height)][column_classes[x]];
            if let Some(overpasses) = overpasses {
                overpasses.relink(self.bounds, features, Point { x, y }, &mut offsets);
            }
            offsets
        })))
    }

    /// What leads from `cell` to each cell that touches it.
    pub(super) fn offsets_around(self, cell: Point) -> Offsets {
        let mut offsets = Offsets::default();
        if self.has(cell) {
            for (side, next) in self.around(cell) {
                let offset = |next: Point| next.index(self.size()) as i32 - cell.index(self.size()) as i32;
                offsets[usize::from(side.number())] = next.map_or(0, offset);
            }
        }
        offsets
    }
}

/// Its drawing.
impl Tiling {
    /// The width and the height of its drawing, in units of about one corridor.
    pub fn extent(self) -> Xy {
        self.geometry().extent(self.bounds)
    }

    /// Where `cell` is drawn, from the top left of the [extent](Self::extent).
    pub fn centre(self, cell: Point) -> Xy {
        self.geometry().centre(self.bounds, cell)
    }

    /// The sides of `cell`, clockwise, each with the cell that touches it. It must be in the grid.
    #[inline]
    pub fn around(self, cell: Point) -> impl Iterator<Item = (Side, Option<Point>)> {
        let touches = move |other: &Point| self.has(*other) && self.floor_of(*other) == self.floor_of(cell);
        self.geometry().around(cell).into_iter().map(move |(side, other)| (side, Some(other).filter(touches)))
    }

    /// The outline of `cell`, clockwise. It must be in the grid.
    #[inline]
    pub fn edges(self, cell: Point) -> impl Iterator<Item = Edge> {
        let corners = self.geometry().corners(self.bounds, cell);
        self.around(cell).enumerate().map(move |(at, (side, neighbour))| {
            let (from, curve) = corners[at];
            let (to, _) = *corners.get(at + 1).unwrap_or(&corners[0]);
            Edge { side, neighbour, from, to, curve }
        })
    }

    /// A cell at `place` and those that touch it. If any cell [holds](Self::holds) it, one of these does.
    pub fn cells_near(self, place: Xy) -> impl Iterator<Item = Point> {
        let Point { x, y } = self.geometry().near(self.bounds, place);
        let y = y.min(self.size().height - 1);
        let cell = Point { x: x.min(self.row_len(y) - 1), y };
        std::iter::once(cell).chain(self.around(cell).filter_map(|(_, neighbour)| neighbour))
    }

    /// Whether `place` lies inside the outline of `cell`.
    pub fn holds(self, cell: Point, place @ (x, y): Xy) -> bool {
        // The outline runs clockwise, so the inside is to the right of every edge.
        self.edges(cell).all(|Edge { from, to, curve, .. }| match curve {
            Some(curve) => {
                let (_, from_centre) = curve.polar(place);
                let runs_clockwise = curve.start < curve.end;
                (from_centre < curve.radius) == runs_clockwise
            }
            None => (to.0 - from.0) * (y - from.1) >= (to.1 - from.1) * (x - from.0),
        })
    }
}

/// What the rest of the library asks of its grid.
impl Tiling {
    #[inline]
    pub(crate) fn bounds(self) -> Bounds {
        self.bounds
    }

    #[inline]
    pub(crate) fn geometry(self) -> &'static dyn Geometry {
        self.kind.definition().geometry()
    }

    fn sizing(self) -> &'static dyn Sizing {
        self.kind.definition().sizing()
    }

    pub(crate) fn overpasses(self) -> Option<&'static dyn Overpasses> {
        self.kind.definition().overpasses()
    }

    /// The sides that lead to other floors. There are none on a grid of one level.
    pub(crate) fn stairs(self) -> &'static [Side] {
        self.overpasses().map_or(&[], Overpasses::stairs)
    }

    pub(crate) fn masks(self) -> MaskFit {
        self.kind.definition().masks()
    }

    pub(crate) fn look(self) -> Look {
        self.kind.definition().look()
    }

    /// The settings that give it its size.
    pub(crate) fn dimensions(self) -> Dimensions {
        self.sizing().dimensions(self.bounds)
    }

    /// Its size alone, such as "20x15" or "10 rings".
    pub(crate) fn describe_size(self) -> String {
        self.sizing().describe_size(self.bounds)
    }

    /// The end of a message about an address in row `y` that no cell has. It starts with "is outside".
    pub(crate) fn explain_outside(self, y: i64) -> String {
        self.sizing().explain_outside(self.kind.name(), self.bounds, y)
    }

    /// Refuses an address that no cell has. `role` is what it was meant to be, such as "entry".
    pub(crate) fn vet_cell(self, role: &str, cell: Point) -> Result<(), Problem> {
        if self.has(cell) {
            return Ok(());
        }
        Err(Problem::malformed(format!("the {role} {cell} {}", self.explain_outside(cell.y as i64))))
    }

    /// The advice to give a grid of this kind this size.
    pub(crate) fn advise_size(self) -> Remedy {
        self.sizing().advise_size(self.bounds)
    }

    /// The advice to make it a little larger.
    pub(crate) fn advise_growth(self) -> Remedy {
        self.sizing().advise_growth(self.bounds)
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.sizing().describe(self.kind.name(), self.bounds))
    }
}

/// It is stored as the settings that give it. Squares have only `width` and `height`.
impl serde::Serialize for Tiling {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(name) = self.kind.as_setting() {
            map.serialize_entry(key::GRID, name)?;
        }
        let Dimensions { width, height, rings, floors } = self.dimensions();
        for (key, value) in
            [(key::WIDTH, width), (key::HEIGHT, height), (key::RINGS, rings), (key::FLOORS, floors)]
        {
            if self.kind.takes(key) {
                map.serialize_entry(key, &value)?;
            }
        }
        map.end()
    }
}
