//! The shape of one wall and of one cell. All run the same way round, so that they add up.

use std::f64::consts::{FRAC_PI_2, PI, SQRT_2};

use super::{Contour, Corner};
use crate::maze::{Edge, Point, Tiling, WallEnds, Xy};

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
            let mut add = |Station { at: (x, y), heading }, turn: f64, stretch: f64| {
                let (sin, cos) = (heading + about_turn + turn).sin_cos();
                let length = stretch * reach / self.cell;
                contour.push(self.corner((x + length * cos, y + length * sin)));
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

    /// Turns a place in the tiling into steps. Drawings count `y` downwards, and machines upwards.
    fn corner(self, (x, y): Xy) -> Corner {
        // The nudge makes an exact half round the same way, whatever small error it was worked out with.
        let steps = |length: f64| (length * self.cell + self.margin + 1e-4).round() as i32;
        let (_, height) = self.tiling.extent();
        Corner::new(steps(x), steps(height - y))
    }
}

/// The places along `edge`: its two ends, and on a curve as many between as keep within [`SAG`] of it.
fn stations(Edge { from, to, curve, .. }: Edge) -> impl Iterator<Item = Station> {
    let chords =
        curve.map_or(1.0, |curve| (curve.end - curve.start).abs() / (8.0 * SAG / curve.radius).sqrt());
    let chords = chords.ceil() as u32;
    (0..=chords).map(move |index| {
        let Some(curve) = curve else {
            let at = if index == 0 { from } else { to };
            return Station { at, heading: (to.1 - from.1).atan2(to.0 - from.0) };
        };
        let angle = curve.start + (curve.end - curve.start) * f64::from(index) / f64::from(chords);
        let heading = if curve.start < curve.end { angle } else { angle + PI };
        Station { at: curve.at(angle), heading }
    })
}
