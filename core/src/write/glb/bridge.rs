//! A crossing: one passage rises over a bridge, and the other sinks under it. Both are level again at the edge
//! of the cell, so that crossings may lie side by side.

use std::ops::Range;

use super::sizes::{LANE, RAMP_RISE, RAMP_RUN, SLAB};
use crate::maze::{Direction, Point};
use crate::write::facets::{Facet, prism};
use crate::write::footprint::{Footprint, Island};

/// From the centre of the cell to where a ramp begins, which is also to the side of a lane.
const NEAR: f64 = LANE / 2.0;
/// From the centre to the edge of the cell.
const FAR: f64 = NEAR + RAMP_RUN;
const PARAPET_THICKNESS: f64 = 200.0;

pub(super) struct Crossing<'a> {
    over: Lane<'a>,
    under: Lane<'a>,
}

/// One of the two passages.
struct Lane<'a> {
    footprint: &'a Footprint<'a>,
    cell: Point,
    runs_east: bool,
}

impl<'a> Crossing<'a> {
    pub fn at(footprint: &'a Footprint, cell: Point) -> Option<Self> {
        let under_runs_east = footprint.layout.crossing(cell)?.is_above(Direction::East);
        let lane = |runs_east| Lane { footprint, cell, runs_east };
        Some(Self { over: lane(!under_runs_east), under: lane(under_runs_east) })
    }

    /// What the lower passage takes out of the ground.
    pub fn trench(&self) -> Island {
        self.under.area(-FAR..FAR, -NEAR..NEAR)
    }

    /// The floor of the lower passage.
    pub fn underpass(&self) -> Vec<Facet> {
        self.under.roadway(-RAMP_RISE)
    }

    /// The floor of the upper passage, and its walls above the trench.
    pub fn bridge(&self) -> Vec<Facet> {
        let sides = [-NEAR - PARAPET_THICKNESS..-NEAR, NEAR..NEAR + PARAPET_THICKNESS];
        let parapets = sides.map(|across| self.over.area(-NEAR..NEAR, across));
        let mut facets = self.over.roadway(RAMP_RISE);
        facets.extend(prism(&parapets, RAMP_RISE - SLAB, self.over.footprint.measures.height));
        facets
    }
}

impl Lane<'_> {
    /// A rectangle, in millimetres from the centre of the cell along the lane and across it.
    fn area(&self, along: Range<f64>, across: Range<f64>) -> Island {
        let (right, up) = if self.runs_east { (along, across) } else { (across, along) };
        vec![self.footprint.rectangle(self.cell, right, up)]
    }

    /// A slab that lies at `height` in the middle, with a ramp to the ground at each end.
    fn roadway(&self, height: f64) -> Vec<Facet> {
        let parts = [-FAR..-NEAR, -NEAR..NEAR, NEAR..FAR].map(|along| self.area(along, -NEAR..NEAR));
        let (centre_x, centre_y) = self.footprint.millimetres(self.footprint.beside(self.cell, (0.0, 0.0)));
        let bent = |(corner, z)| {
            let (x, y) = self.footprint.millimetres(corner);
            let is_in_middle = (x - centre_x).abs().max((y - centre_y).abs()) < NEAR.midpoint(FAR);
            (corner, if is_in_middle { z + height } else { z })
        };
        prism(&parts, -SLAB, 0.0).into_iter().map(|facet| facet.map(bent)).collect()
    }
}
