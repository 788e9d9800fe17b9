//! A grid of some kind and size.

use std::fmt;

use serde::ser::SerializeMap;

use super::circle::{Rings, is_along_ring, ring_len};
use super::hexagon::Hexagons;
use super::octagon::Octagons;
use super::square::Squares;
use super::triangle::Triangles;
use super::{Edge, Geometry, GridKind, Xy};
use crate::key;
use crate::maze::{Point, Side, Size, checked_size};
use crate::problem::{Problem, Remedy, Result};
use crate::text::counted;

/// The most cells of any grid but the square one. Their links take up to 36 bytes each.
const MOST_CELLS: usize = 1 << 24;
const MOST_RINGS: usize = 1000;

/// A grid of some kind and size: which cells there are, and where each is drawn.
///
/// Each cell has an address `x,y`. That is its column and its row; in a circle, its place in its ring
/// and its ring. The columns of several floors are counted on, from one floor to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiling {
    kind: GridKind,
    /// Of the addresses.
    size: Size,
    floors: usize,
}

impl From<Size> for Tiling {
    /// Squares.
    fn from(size: Size) -> Self {
        Self { kind: GridKind::Square, size, floors: 1 }
    }
}

impl Tiling {
    /// Takes the numbers that `kind` has a use for. They are not yet [checked](Self::checked).
    pub(crate) fn of(kind: GridKind, width: usize, height: usize, rings: usize, floors: usize) -> Self {
        let (width, height, floors) = match kind {
            GridKind::Circle => (ring_len(rings), rings.saturating_add(1), 1),
            GridKind::Floors => (width.saturating_mul(floors.max(1)), height, floors),
            _ => (width, height, 1),
        };
        Self { kind, size: Size { width, height }, floors }
    }

    /// A circle with so many rings round its centre.
    ///
    /// # Errors
    ///
    /// If there are none, or too many.
    pub fn circle(rings: usize) -> Result<Self, Problem> {
        Self::of(GridKind::Circle, 0, 0, rings, 1).checked()
    }

    /// Itself, or why no maze can have this grid.
    pub(crate) fn checked(self) -> Result<Self, Problem> {
        let Size { width, height } = self.floor_size();
        let kind = self.kind;
        let key = if height == 0 || height > width { "height" } else { "width" };
        let is_past_limit = self.size.width.saturating_mul(height) > MOST_CELLS;
        Err(match self.rings() {
            Some(1..=MOST_RINGS) => return Ok(self),
            Some(0) => Problem::bad_value("a circle needs a ring")
                .about(key::RINGS)
                .remedy(Remedy::Raise(key::RINGS)),
            Some(_) => Problem::past_limit(format!("a {self} is past the limit of {MOST_RINGS} rings"))
                .about(key::RINGS)
                .remedy(Remedy::Lower(key::RINGS)),
            None if self.floors == 0 => Problem::bad_value("a maze needs a floor")
                .about(key::FLOORS)
                .remedy(Remedy::Raise(key::FLOORS)),
            None if is_past_limit && !self.is_square() => {
                let problem = Problem::past_limit(format!(
                    "{self} is past this grid's limit of 2^24 cells (4096x4096)"
                ));
                if self.floors > width.max(height) {
                    problem.about(key::FLOORS).remedy(Remedy::Lower(key::FLOORS))
                } else {
                    problem.about(key).remedy("choose a smaller size")
                }
            }
            None if kind == GridKind::Triangle && width == 1 && height > 2 => {
                Problem::bad_value("a single column of triangles falls apart")
                    .about(key::WIDTH)
                    .remedy(Remedy::Raise(key::WIDTH))
            }
            None => return checked_size(width, height).map(|_| self).map_err(|problem| problem.about(key)),
        })
    }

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
        self.size
    }

    /// The columns and the rows of one floor.
    pub fn floor_size(self) -> Size {
        Size { width: self.size.width / self.floors.max(1), height: self.size.height }
    }

    /// How many floors it has, which on a flat grid is one.
    pub fn floor_count(self) -> usize {
        self.floors
    }

    /// The floor that `cell` lies on, from 0.
    pub fn floor_of(self, cell: Point) -> usize {
        if self.floors > 1 { cell.x / self.floor_size().width } else { 0 }
    }

    /// The rings round the centre, if it is a circle.
    pub fn rings(self) -> Option<usize> {
        (self.kind == GridKind::Circle).then(|| self.size.height - 1)
    }

    /// The cells in row or ring `y`.
    #[inline]
    pub fn row_len(self, y: usize) -> usize {
        if self.kind == GridKind::Circle { ring_len(y) } else { self.size.width }
    }

    /// Whether a cell has this address.
    #[inline]
    pub fn has(self, cell: Point) -> bool {
        cell.y < self.size.height && cell.x < self.row_len(cell.y)
    }

    /// How many cells it has, solid ones included.
    pub fn cell_count(self) -> usize {
        self.rings().map_or(self.size.width * self.size.height, |rings| (0..=rings).map(ring_len).sum())
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        (0..self.size.height).flat_map(move |y| (0..self.row_len(y)).map(move |x| Point { x, y }))
    }

    /// Where the entry and the exit lie by default: in opposite corners, or at the rim and the centre.
    pub fn corners(self) -> [Point; 2] {
        let last = Point { x: self.size.width.saturating_sub(1), y: self.size.height.saturating_sub(1) };
        self.rings().map_or([Point::default(), last], |rings| [Point { x: 0, y: rings }, Point::default()])
    }

    fn geometry(self) -> &'static dyn Geometry {
        match self.kind {
            GridKind::Square | GridKind::Weave | GridKind::Floors => &Squares,
            GridKind::Hexagon => &Hexagons,
            GridKind::Triangle => &Triangles,
            GridKind::Octagon => &Octagons,
            GridKind::Circle => &Rings,
        }
    }

    /// The width and the height of its drawing, in units of about one corridor.
    pub fn extent(self) -> Xy {
        self.geometry().extent(self)
    }

    /// Where `cell` is drawn, from the top left of the [extent](Self::extent).
    pub fn centre(self, cell: Point) -> Xy {
        self.geometry().centre(self, cell)
    }

    /// The sides of `cell`, clockwise, each with the cell that touches it. It must be in the grid.
    pub fn around(self, cell: Point) -> impl Iterator<Item = (Side, Option<Point>)> {
        let touches = move |other: &Point| self.has(*other) && self.floor_of(*other) == self.floor_of(cell);
        self.geometry()
            .around(self, cell)
            .into_iter()
            .map(move |(side, other)| (side, Some(other).filter(touches)))
    }

    /// The outline of `cell`, clockwise. It must be in the grid.
    pub fn edges(self, cell: Point) -> impl Iterator<Item = Edge> {
        let corners = self.geometry().corners(self, cell);
        self.around(cell).enumerate().map(move |(at, (side, neighbour))| {
            let (from, curve) = corners[at];
            let (to, _) = corners[(at + 1) % corners.len()];
            Edge { side, neighbour, from, to, curve }
        })
    }

    /// A cell at `place` and those that touch it. If any cell [holds](Self::holds) it, one of these does.
    pub fn cells_near(self, place: Xy) -> impl Iterator<Item = Point> {
        let Point { x, y } = self.geometry().near(self, place);
        let y = y.min(self.size.height - 1);
        let cell = Point { x: x.min(self.row_len(y) - 1), y };
        std::iter::once(cell).chain(self.around(cell).filter_map(|(_, neighbour)| neighbour))
    }

    /// Whether `place` lies inside the outline of `cell`.
    pub fn holds(self, cell: Point, place @ (x, y): Xy) -> bool {
        self.edges(cell).all(|Edge { from, to, curve, .. }| match curve {
            Some(curve) => (curve.polar(place).1 < curve.radius) == (curve.start < curve.end),
            None => (to.0 - from.0) * (y - from.1) >= (to.1 - from.1) * (x - from.0),
        })
    }

    /// Whether a way in by one side and out by the other goes straight on.
    pub(crate) fn are_in_line(self, one: Side, other: Side) -> bool {
        if self.kind == GridKind::Circle {
            is_along_ring(one) == is_along_ring(other)
        } else {
            one == other.opposite()
        }
    }

    /// The setting that gives a grid of this kind this size.
    pub(crate) fn as_remedy(self) -> Remedy {
        self.rings()
            .map_or_else(|| Remedy::set(key::SIZE, self.floor_size()), |rings| Remedy::set(key::RINGS, rings))
    }

    /// Which addresses there are, in words, for one that is not among them.
    pub(crate) fn explain_outside(self, y: i64) -> String {
        let Size { width, height } = self.size;
        match (self.rings(), usize::try_from(y)) {
            (Some(rings), Ok(ring)) if ring <= rings => {
                format!("is outside the circle: in ring {ring}, x runs from 0 to {}", ring_len(ring) - 1)
            }
            (Some(rings), _) => {
                format!("is outside the circle: y is the ring, from 0 at the centre to {rings}")
            }
            _ => format!(
                "is outside the {self} grid: cells are counted from 0, so it runs from 0,0 to {},{}",
                width - 1,
                height - 1
            ),
        }
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            GridKind::Square => self.size.fmt(f),
            GridKind::Circle => write!(f, "circle of {}", counted(self.size.height - 1, "ring")),
            GridKind::Floors => write!(f, "{}-floor {}", self.floors, self.floor_size()),
            kind => write!(f, "{} {kind}", self.size),
        }
    }
}

/// As the settings that give it. Squares have only `width` and `height`.
impl serde::Serialize for Tiling {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if !self.is_square() {
            map.serialize_entry("grid", &self.kind)?;
        }
        if let Some(rings) = self.rings() {
            map.serialize_entry("rings", &rings)?;
        } else {
            map.serialize_entry("width", &self.floor_size().width)?;
            map.serialize_entry("height", &self.size.height)?;
        }
        if self.kind == GridKind::Floors {
            map.serialize_entry("floors", &self.floors)?;
        }
        map.end()
    }
}
