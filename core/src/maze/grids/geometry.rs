//! Where the cells of a grid lie, and which of them touch.

use arrayvec::ArrayVec;

use super::bounds::Bounds;
use super::lines::{Curve, Xy};
use crate::maze::{Point, Side};

/// The sides of a cell, clockwise, each with the address beyond it, which may lie outside the grid.
pub(crate) type Around = ArrayVec<(Side, Point), 8>;

/// Where each side of a cell starts, and how that side bends.
pub(crate) type Corners = ArrayVec<(Xy, Option<Curve>), 8>;

/// The points of a route in one cell. Each has the angle of the arc that leads to it, or 0 for a
/// straight line.
pub(crate) type Waypoints = ArrayVec<(Xy, f64), 2>;

/// The shape of a grid's cells.
pub(crate) trait Geometry {
    /// The width and the height of the whole drawing.
    fn extent(&self, bounds: Bounds) -> Xy;

    /// Where a mark in `cell` is drawn.
    fn centre(&self, bounds: Bounds, cell: Point) -> Xy;

    /// The cell that holds `place`, or one that touches that cell. It may lie outside the grid.
    fn near(&self, bounds: Bounds, place: Xy) -> Point;

    /// The sides of `cell`. A side that is slot `d` here must be slot `d ^ 2` of the neighbour, and the
    /// cells of a row must each touch the next. If all rows are equally long, the sides must repeat after two
    /// columns and after two rows.
    fn around(&self, cell: Point) -> Around;

    /// The outline of `cell`, in the order of [`around`](Self::around).
    fn corners(&self, bounds: Bounds, cell: Point) -> Corners;

    /// Whether a way in by one side and out by the other counts as straight, and not as a turn.
    fn are_in_line(&self, one: Side, other: Side) -> bool;

    /// The points by which a drawn route crosses `cell`, on its way `from` one neighbour `to` another.
    /// `from` is `None` where the route starts, and `to` where it ends. Most grids use [`through_centre`].
    #[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only pictures draw a route"))]
    fn waypoints(&self, bounds: Bounds, from: Option<Point>, cell: Point, to: Option<Point>) -> Waypoints;
}

/// The sides of `cell`, from the slot of each and what it adds to the column and to the row.
#[inline]
pub(super) fn by_steps(cell: Point, steps: &[(u8, isize, isize)]) -> Around {
    let beyond = |dx, dy| Point { x: cell.x.wrapping_add_signed(dx), y: cell.y.wrapping_add_signed(dy) };
    steps.iter().map(|&(slot, dx, dy)| (Side::new(slot), beyond(dx, dy))).collect()
}

/// The corners of a cell with straight sides, from where each lies relative to the point `x, y`.
#[inline]
pub(super) fn polygon((x, y): Xy, corners: &[Xy]) -> Corners {
    corners.iter().map(|(dx, dy)| ((x + dx, y + dy), None)).collect()
}

/// A route that runs straight to the centre of a cell, and straight on from there.
#[inline]
pub(super) fn through_centre(centre: Xy) -> Waypoints {
    Waypoints::from_iter([(centre, 0.0)])
}
