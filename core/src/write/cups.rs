//! The round hollows in the base of a model, in which a ball starts and ends.

use std::collections::HashSet;

use super::facets::{Facet, Vertex};
use super::footprint::{Ball, Footprint, Island};
use crate::maze::Point;

/// The corners of each of a cup's circles.
const CORNERS: u32 = 32;
/// The bands between its rim and its lowest point.
const BANDS: u32 = 6;

/// Part of a sphere, which is as wide as the ball at its rim.
pub(super) struct Cup {
    /// Its circles, from the rim inwards. The last has shrunk to a point.
    circles: Vec<Vec<Vertex>>,
}

impl Cup {
    /// One at each exit and one at the entry, if the model is for a ball.
    pub fn all_in(footprint: &Footprint) -> Vec<Self> {
        let Some(ball) = footprint.measures.ball else { return Vec::new() };
        let maze = footprint.layout.maze;
        let goals = maze.marked_exits().iter().map(|&exit| (exit, ball.goal_depth()));
        let ends = goals.chain(maze.marked_entry().map(|entry| (entry, ball.start_depth())));
        let mut taken = HashSet::new();
        let ends = ends.filter(|&(cell, _)| taken.insert(cell));
        ends.map(|(cell, depth)| Self::new(footprint, ball, cell, depth)).collect()
    }

    fn new(footprint: &Footprint, Ball(diameter): Ball, cell: Point, depth: f64) -> Self {
        let rim = diameter / 2.0;
        let sphere = (rim * rim + depth * depth) / (2.0 * depth);
        let below_centre = |radius: f64| (sphere * sphere - radius * radius).sqrt();
        let circle = |band: u32| {
            let radius = rim * (1.0 - f64::from(band) / f64::from(BANDS));
            let z = footprint.measures.base - (below_centre(radius) - below_centre(rim));
            footprint.circle(cell, radius, CORNERS).into_iter().map(|corner| (corner, z)).collect()
        };
        Self { circles: (0..=BANDS).map(circle).collect() }
    }

    /// What it takes out of the floor.
    pub fn opening(&self) -> Island {
        vec![self.circles[0].iter().map(|&(corner, _)| corner).collect()]
    }

    pub fn facets(&self) -> Vec<Facet> {
        let mut facets = Vec::new();
        for (outer, inner) in self.circles.iter().zip(&self.circles[1..]) {
            for at in 0..outer.len() {
                let next = (at + 1) % outer.len();
                facets.push([outer[at], outer[next], inner[next]]);
                if inner[at].0 != inner[next].0 {
                    facets.push([outer[at], inner[next], inner[at]]);
                }
            }
        }
        facets
    }
}
