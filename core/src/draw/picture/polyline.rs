//! Lines of straight pieces and arcs.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::maze::{Xy, distance};

/// A point of a line, and the way to it from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Node {
    pub at: Xy,
    /// The angle of the arc that leads here, clockwise and under half a turn, or 0 for a straight piece.
    pub turn: f64,
}

/// A line, or the edge of a shape. It is never empty. Most are one straight wall, which needs no allocation.
pub(crate) type Polyline = smallvec::SmallVec<[Node; 2]>;

impl From<Xy> for Node {
    fn from(at: Xy) -> Self {
        Self { at, turn: 0.0 }
    }
}

impl Node {
    pub fn is_arc(self) -> bool {
        self.turn != 0.0
    }

    /// The radius of the arc that leads here from `from`.
    pub fn radius(self, from: Xy) -> f64 {
        distance(from, self.at) / (2.0 * (self.turn / 2.0).sin().abs())
    }

    /// The direction, of length 1, in which the way here sets out.
    pub fn heading(self, from: Xy) -> Xy {
        let length = distance(from, self.at);
        let chord = ((self.at.0 - from.0) / length, (self.at.1 - from.1) / length);
        if self.is_arc() { turned(chord, -self.turn / 2.0) } else { chord }
    }

    /// The arc that leads here as cubic curves. Each is the `x` and `y` of its two handles and of its end.
    pub fn beziers(self, from: Xy) -> impl Iterator<Item = [f32; 6]> {
        let count = (self.turn.abs() / (PI / 8.0)).ceil();
        let turn = self.turn / count;
        let radius = self.radius(from);
        let chord = 2.0 * radius * (turn / 2.0).sin().abs();
        let handle = radius * (turn / 4.0).tan().abs() / 0.75;
        let mut start = from;
        let mut heading = self.heading(from);
        (0..count as usize).map(move |_| {
            let first = moved(start, heading, handle);
            let end = moved(start, turned(heading, turn / 2.0), chord);
            start = end;
            heading = turned(heading, turn);
            let second = moved(end, heading, -handle);
            [first.0, first.1, second.0, second.1, end.0, end.1].map(|number| number as f32)
        })
    }
}

/// Whether the ways from `at` to `one` and to `other` are parts of one straight line, or of one circle.
#[inline]
pub(super) fn are_in_line(at: Xy, one: Node, other: Node) -> bool {
    if !one.is_arc() && !other.is_arc() {
        let [a, b] = [one.at, other.at].map(|(x, y)| (x - at.0, y - at.1));
        let cross_product = a.0 * b.1 - a.1 * b.0;
        let dot_product = a.0 * b.0 + a.1 * b.1;
        return cross_product.abs() < 1e-6 && dot_product < 0.0;
    }
    // Two arcs are in line if they set out in opposite directions.
    let a = one.heading(at);
    let b = other.heading(at);
    one.is_arc() == other.is_arc() && (a.0 + b.0).abs() + (a.1 + b.1).abs() < 1e-6
}

/// Leads `line` on to `node`. If that `is_in_line` with its last piece, the piece just grows longer. An arc
/// grows to a quarter turn at most, and a new one starts after that.
#[inline]
pub(super) fn lengthen(line: &mut Polyline, node: Node, is_in_line: bool) {
    match line.last_mut() {
        Some(last) if is_in_line && (last.turn + node.turn).abs() < FRAC_PI_2 + 1e-6 => {
            *last = Node { turn: last.turn + node.turn, ..node };
        }
        _ => line.push(node),
    }
}

/// The point `length` away from `x, y`, in the direction `heading`.
pub(super) fn moved((x, y): Xy, heading: Xy, length: f64) -> Xy {
    (x + heading.0 * length, y + heading.1 * length)
}

/// A direction after a turn by `angle`, which is clockwise as `y` grows downwards.
fn turned((x, y): Xy, angle: f64) -> Xy {
    let (sin, cos) = angle.sin_cos();
    (x * cos - y * sin, x * sin + y * cos)
}

pub(crate) fn straight(points: impl IntoIterator<Item = Xy>) -> Polyline {
    points.into_iter().map(Node::from).collect()
}

/// Places that fall in the same 64th of a pixel count as one. The odd offset keeps whole and half pixels away
/// from where the rounding flips.
#[inline]
pub(crate) fn in_64ths(pixels: f64) -> i64 {
    (pixels * 64.0 + 0.37) as i64
}
