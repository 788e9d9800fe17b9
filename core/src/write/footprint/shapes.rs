//! The shape of one wall and of one cell. All run the same way round, so that they add up.

use std::f64::consts::{FRAC_PI_2, PI, SQRT_2};

use super::{Contour, Corner};
use crate::maze::{Curve, Edge, Point, Tiling, WallEnds, Xy, distance};

/// How far a chord may stray from the arc that it stands for, in cells.
const SAG: f64 = 0.001;
/// Cells overlap by a hair, as rounding could leave a crack between them. Their walls hide it.
const GROWTH: f64 = 1.005;

/// Makes the contours of one tiling.
#[derive(Clone, Copy)]
pub(super) struct Shapes {
    pub tiling: Tiling,
    pub wall_ends: WallEnds,
    /// The width of a cell, in steps.
    pub cell: f64,
    /// The room round the tiling's extent, in steps.
    pub margin: f64,
}

/// A place on an edge.
#[derive(Clone, Copy)]
struct Station {
    at: Xy,
    /// The angle at which the edge runs there.
    heading: f64,
}

impl Shapes {
    /// The contour of the whole of `cell`.
    pub fn block(self, cell: Point) -> Contour {
        let (centre_x, centre_y) = self.tiling.centre(cell);
        let grown = |(x, y): Xy| (centre_x + (x - centre_x) * GROWTH, centre_y + (y - centre_y) * GROWTH);
        // Each edge starts where the one before it ends.
        let outline = self.tiling.edges(cell).flat_map(|edge| stations(edge).skip(1));
        outline.map(|station| self.corner(grown(station.at))).collect()
    }

    /// The contour of all that lies within `reach` of `edge`. Its ends overlap those of other walls, so
    /// that no two meet at a mere corner.
    pub fn stroke(self, edge: Edge, reach: f64) -> Contour {
        let mut stations: Vec<_> = stations(edge).collect();
        let mut contour = Contour::new();
        // The contour goes along one side and round the end, and then does the same on the way back.
        for about_turn in [0.0, PI] {
            // Adds the corner that lies `stretch` times the reach from a station, at the angle `turn`.
            let mut add = |Station { at, heading }, turn: f64, stretch: f64| {
                contour.push(self.offset(at, heading + about_turn + turn, stretch * reach));
            };
            let end = stations[stations.len() - 1];
            match self.wall_ends {
                WallEnds::Square => {
                    add(end, -PI / 4.0, SQRT_2);
                    add(end, PI / 4.0, SQRT_2);
                }
                WallEnds::Faceted(facets) => {
                    for &station in &stations {
                        add(station, -FRAC_PI_2, 1.0);
                    }
                    for facet in 1..facets {
                        add(end, PI * f64::from(facet) / f64::from(facets) - FRAC_PI_2, 1.0);
                    }
                }
            }
            stations.reverse();
        }
        contour
    }

    /// The contour of the ground in `doorway`, out to the edge of the base. It keeps `clear` steps from each
    /// end, where a wall stands.
    pub fn threshold(self, doorway: Edge, clear: f64) -> Contour {
        let stations: Vec<_> = stations(shortened(doorway, clear / self.cell)).collect();
        let inside = stations.iter().rev().map(|station| self.corner(station.at));
        stations.iter().map(|&station| self.outside(station)).chain(inside).collect()
    }

    pub fn middle(self, edge: Edge) -> Corner {
        self.corner(station(edge, 0.5).at)
    }

    /// The place at the edge of the base that lies straight out from the middle of `doorway`.
    pub fn way_out(self, doorway: Edge) -> Corner {
        self.outside(station(doorway, 0.5))
    }

    /// The corners of an arc that bends clockwise by the angle `turn`, or of a straight line if that is 0.
    pub fn arc(self, from: Xy, to: Xy, turn: f64) -> Vec<Corner> {
        // The ends are the very places that were given, so that other lines meet them.
        let mut corners = vec![self.corner(from)];
        if turn != 0.0 {
            let curve = arc_between(from, to, turn);
            let between = shares(chords(curve)).filter(|&share| 0.0 < share && share < 1.0);
            corners.extend(between.map(|share| self.corner(curve.at(curve.start + share * turn))));
        }
        corners.push(self.corner(to));
        corners
    }

    /// The place at the edge of the base that lies beside a station of the outer wall.
    fn outside(self, Station { at, heading }: Station) -> Corner {
        self.offset(at, heading - FRAC_PI_2, self.margin)
    }

    /// The corner that lies so many `steps` from a place, at some angle.
    fn offset(self, (x, y): Xy, angle: f64, steps: f64) -> Corner {
        let (sin, cos) = angle.sin_cos();
        let length = steps / self.cell;
        self.corner((x + length * cos, y + length * sin))
    }

    /// Turns a place in the tiling into steps. Drawings count `y` downwards, and machines upwards.
    pub fn corner(self, (x, y): Xy) -> Corner {
        // The nudge makes an exact half round the same way, whatever small error it was worked out with.
        let steps = |length: f64| (length * self.cell + self.margin + 1e-4).round() as i32;
        let (_, height) = self.tiling.extent();
        Corner::new(steps(x), steps(height - y))
    }
}

/// The places along `edge`: its two ends, and on a curve as many between as keep within [`SAG`] of it.
fn stations(edge: Edge) -> impl Iterator<Item = Station> {
    shares(edge.curve.map_or(1, chords)).map(move |share| station(edge, share))
}

/// The arc from one place to another that bends by the angle `turn`, which is negative if it is anticlockwise.
pub(super) fn arc_between(from: Xy, to: Xy, turn: f64) -> Curve {
    let radius = distance(from, to) / (2.0 * (turn / 2.0).sin().abs());
    let heading = (to.1 - from.1).atan2(to.0 - from.0) - turn / 2.0;
    let start = if turn > 0.0 { heading } else { heading + PI };
    let centre = (from.0 - radius * start.sin(), from.1 + radius * start.cos());
    Curve { centre, radius, start, end: start + turn }
}

/// How many chords keep within [`SAG`] of `curve`.
fn chords(curve: Curve) -> u32 {
    ((curve.end - curve.start).abs() / (8.0 * SAG / curve.radius).sqrt()).ceil() as u32
}

/// The ends of so many equal parts of the range from 0 to 1.
fn shares(parts: u32) -> impl Iterator<Item = f64> {
    (0..=parts).map(move |part| f64::from(part) / f64::from(parts))
}

/// The place that lies this `share` of the way along an edge.
fn station(Edge { from, to, curve, .. }: Edge, share: f64) -> Station {
    let Some(curve) = curve else {
        let between = |from: f64, to: f64| from * (1.0 - share) + to * share;
        let at = (between(from.0, to.0), between(from.1, to.1));
        return Station { at, heading: (to.1 - from.1).atan2(to.0 - from.0) };
    };
    let angle = curve.start + (curve.end - curve.start) * share;
    let heading = if curve.start < curve.end { angle } else { angle + PI };
    Station { at: curve.at(angle), heading }
}

/// `edge` with `length` taken off each end.
fn shortened(edge: Edge, length: f64) -> Edge {
    let along_curve = edge.curve.map(|curve| curve.radius * (curve.end - curve.start).abs());
    let share = length / along_curve.unwrap_or(distance(edge.from, edge.to));
    let curve = edge.curve.map(|curve| {
        let angle = (curve.end - curve.start) * share;
        Curve { start: curve.start + angle, end: curve.end - angle, ..curve }
    });
    Edge { from: station(edge, share).at, to: station(edge, 1.0 - share).at, curve, ..edge }
}
