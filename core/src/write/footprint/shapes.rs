//! The shape of one wall and of one cell. All run the same way round, so that they add up.

use std::f64::consts::{FRAC_PI_2, PI, SQRT_2};

use super::{Contour, Corner};
use crate::maze::{Edge, Point, Tiling, WallEnds, Xy};

/// How far a chord may stray from its arc, in cells.
const SAG: f64 = 0.001;
/// Cells overlap by a hair, as rounding could leave a crack between them. Their walls hide it.
const GROWTH: f64 = 1.005;

/// Its lengths are in steps.
#[derive(Clone, Copy)]
pub(super) struct Shapes {
    pub tiling: Tiling,
    pub wall_ends: WallEnds,
    pub cell: f64,
    /// Round the tiling's extent.
    pub margin: f64,
}

impl Shapes {
    /// The whole of `cell`.
    pub fn block(self, cell: Point) -> Contour {
        let (x, y) = self.tiling.centre(cell);
        let places = self.tiling.edges(cell).flat_map(|edge| stations(edge).skip(1));
        places.map(|(at, _)| self.corner((x + (at.0 - x) * GROWTH, y + (at.1 - y) * GROWTH))).collect()
    }

    /// All within `reach` of `edge`. Its ends overlap those of other walls, so none meet at a mere corner.
    pub fn stroke(self, edge: Edge, reach: f64) -> Contour {
        let mut stations: Vec<_> = stations(edge).collect();
        let mut contour = Contour::new();
        for about_turn in [0.0, PI] {
            let mut add = |((x, y), heading): (Xy, f64), turn: f64, stretch: f64| {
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

    /// Drawings count `y` downwards, and machines upwards.
    fn corner(self, (x, y): Xy) -> Corner {
        // The nudge rounds a half the same way, however it was reckoned.
        let steps = |length: f64| (length * self.cell + self.margin + 1e-4).round() as i32;
        Corner::new(steps(x), steps(self.tiling.extent().1 - y))
    }
}

/// Places along `edge` from end to end, each with the angle at which it heads there.
fn stations(Edge { from, to, curve, .. }: Edge) -> impl Iterator<Item = (Xy, f64)> {
    let chords =
        curve.map_or(1.0, |curve| (curve.end - curve.start).abs() / (8.0 * SAG / curve.radius).sqrt());
    let chords = chords.ceil() as u32;
    (0..=chords).map(move |at| match curve {
        Some(curve) => {
            let angle = curve.start + (curve.end - curve.start) * f64::from(at) / f64::from(chords);
            (curve.at(angle), if curve.start < curve.end { angle } else { angle + PI })
        }
        None => (if at == 0 { from } else { to }, (to.1 - from.1).atan2(to.0 - from.0)),
    })
}
