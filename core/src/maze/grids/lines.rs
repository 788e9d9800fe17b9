//! Places, straight lines and arcs in the drawing of a grid.

use crate::maze::{Point, Side};

/// A place in a drawing.
pub type Xy = (f64, f64);

/// One side of a cell's outline, which runs clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Which side it is.
    pub side: Side,
    /// The cell that touches it, or `None` on the border.
    pub neighbour: Option<Point>,
    /// Where it starts.
    pub from: Xy,
    /// Where it ends.
    pub to: Xy,
    /// How it bends, unless it is straight.
    pub curve: Option<Curve>,
}

/// Part of a circle. Its angles are in radians, clockwise from the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    /// The centre of the circle.
    pub centre: Xy,
    /// Its radius.
    pub radius: f64,
    /// The angle at which it starts.
    pub start: f64,
    /// The angle at which it ends, which is the smaller if it runs anticlockwise.
    pub end: f64,
}

impl Edge {
    /// How far `place` is from it.
    pub fn distance(self, place: Xy) -> f64 {
        let Some(curve) = self.curve else { return distance_to_line(place, self.from, self.to) };
        let (angle, radius) = curve.polar(place);
        if (curve.start.min(curve.end)..=curve.start.max(curve.end)).contains(&angle) {
            (radius - curve.radius).abs()
        } else {
            distance_to_line(place, self.from, self.from).min(distance_to_line(place, self.to, self.to))
        }
    }
}

/// The straight distance. It may decide a maze, so it avoids `hypot`, whose last digit differs between
/// systems.
pub(crate) fn distance(from: Xy, to: Xy) -> f64 {
    let across = to.0 - from.0;
    let down = to.1 - from.1;
    (across * across + down * down).sqrt()
}

/// How far `place` is from the straight line between two others.
pub(crate) fn distance_to_line(place: Xy, from: Xy, to: Xy) -> f64 {
    let (x, y) = (place.0 - from.0, place.1 - from.1);
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    // The nearest point of the line, as a share of its length. A line of no length is its own start.
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}

impl Curve {
    /// The angle of `place` round the centre, and its distance from it.
    pub(super) fn polar(self, place: Xy) -> (f64, f64) {
        let right = place.0 - self.centre.0;
        let up = self.centre.1 - place.1;
        (right.atan2(up).rem_euclid(std::f64::consts::TAU), right.hypot(up))
    }

    /// The point of the circle at `angle`.
    pub fn at(self, angle: f64) -> Xy {
        (self.centre.0 + self.radius * angle.sin(), self.centre.1 - self.radius * angle.cos())
    }
}
