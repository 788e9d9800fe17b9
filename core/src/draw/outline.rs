//! Lines of straight pieces and arcs, and the small shapes that mark a maze.

use std::f64::consts::PI;

use crate::maze::{Xy, distance};

/// A point of a line, and the way to it from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Node {
    pub at: Xy,
    /// The angle of the arc that leads here, clockwise and under half a turn, or 0 for a straight piece.
    pub turn: f64,
}

/// A line, or the edge of a shape. It is never empty. Most are one straight wall, which needs no allocation.
pub(crate) type Outline = smallvec::SmallVec<[Node; 2]>;

impl From<Xy> for Node {
    fn from(at: Xy) -> Self {
        Self { at, turn: 0.0 }
    }
}

impl Node {
    pub fn is_arc(self) -> bool {
        self.turn != 0.0
    }

    /// Of the arc that leads here.
    pub fn radius(self, from: Xy) -> f64 {
        distance(from, self.at) / (2.0 * (self.turn / 2.0).sin().abs())
    }

    /// The direction, of length 1, in which the way here sets out.
    pub fn heading(self, from: Xy) -> Xy {
        let length = distance(from, self.at);
        let chord = ((self.at.0 - from.0) / length, (self.at.1 - from.1) / length);
        if self.is_arc() { turned(chord, -self.turn / 2.0) } else { chord }
    }

    /// The arc that leads here as cubic curves: two handles and an end each.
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
            (start, heading) = (end, turned(heading, turn));
            let second = moved(end, heading, -handle);
            [first.0, first.1, second.0, second.1, end.0, end.1].map(|number| number as f32)
        })
    }
}

pub(super) fn moved((x, y): Xy, heading: Xy, length: f64) -> Xy {
    (x + heading.0 * length, y + heading.1 * length)
}

/// Clockwise, as `y` grows downwards.
fn turned((x, y): Xy, angle: f64) -> Xy {
    let (sin, cos) = angle.sin_cos();
    (x * cos - y * sin, x * sin + y * cos)
}

pub(crate) fn straight(points: impl IntoIterator<Item = Xy>) -> Outline {
    points.into_iter().map(Node::from).collect()
}

pub(super) fn diamond((x, y): Xy, tip: f64) -> Outline {
    straight([(x, y - tip), (x + tip, y), (x, y + tip), (x - tip, y)])
}

/// An arrow in the `room` that starts `gap` outwards of a point. It points out if `heading` is 1, and in if -1.
pub(super) fn arrow((x, y): Xy, (dx, dy): Xy, gap: f64, room: f64, heading: f64) -> Outline {
    const OUTLINE: [Xy; 7] =
        [(0.45, 0.0), (0.0, 0.3), (0.0, 0.09), (-0.45, 0.09), (-0.45, -0.09), (0.0, -0.09), (0.0, -0.3)];
    // The arrow is symmetric, so this only chooses which way round its corners are listed.
    let (across_x, across_y) = if dx == 0.0 { (dy, 0.0) } else { (-dy, dx) };
    straight(OUTLINE.map(|(along, across)| {
        let along = gap + room * (0.55 + along * heading);
        let across = room * across;
        (x + dx * along + across_x * across, y + dy * along + across_y * across)
    }))
}
