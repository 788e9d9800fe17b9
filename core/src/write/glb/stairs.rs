//! A straight flight of stairs in the middle of a cell, and the hole that it comes up through. One can walk
//! all round both, so they block none of the cell's passages.

use std::ops::Range;

use super::sizes::{SLAB, STOREY};
use crate::maze::{Point, Side, Xy};
use crate::write::facets::{Facet, prism};
use crate::write::footprint::{Footprint, Island};

const STEPS: u32 = 15;
/// The foot of a flight lies to the west of the centre, and its head to the east. Lengths are in millimetres.
const LENGTH: Range<f64> = -1800.0..1800.0;
const WIDTH: Range<f64> = -800.0..800.0;
const RAIL_HEIGHT: f64 = 1000.0;
const RAIL_THICKNESS: f64 = 100.0;

/// A cell with stairs that lead up from it, or down, or both.
pub(super) struct Stairwell<'a> {
    footprint: &'a Footprint<'a>,
    cell: Point,
    leads_up: bool,
    leads_down: bool,
}

impl<'a> Stairwell<'a> {
    /// From the centre of the cell to the free ground beside the stairs.
    pub const ASIDE: Xy = (0.0, -2000.0);

    pub fn at(footprint: &'a Footprint, cell: Point) -> Option<Self> {
        let maze = footprint.layout.maze;
        // On other grids, the same slots are sides of the cell's outline.
        let leads =
            |way| maze.tiling().stairs().contains(&way) && maze.ways_from(cell).any(|(side, _)| side == way);
        let leads_up = leads(Side::UP);
        let leads_down = leads(Side::DOWN);
        (leads_up || leads_down).then_some(Self { footprint, cell, leads_up, leads_down })
    }

    /// What the flight from below takes out of the ground.
    pub fn hole(&self) -> Option<Island> {
        self.leads_down.then(|| self.area(LENGTH, WIDTH))
    }

    /// The flight that leads up, and the railing round the hole.
    pub fn facets(&self) -> Vec<Facet> {
        let mut facets = Vec::new();
        if self.leads_up {
            facets.extend((0..STEPS).flat_map(|step| self.step(f64::from(step))));
        }
        if self.leads_down {
            facets.extend(prism(&self.railing(), 0.0, RAIL_HEIGHT));
        }
        facets
    }

    /// A flight is open underneath, which leaves headroom for another one below it.
    fn step(&self, number: f64) -> Vec<Facet> {
        let tread = (LENGTH.end - LENGTH.start) / f64::from(STEPS);
        let rise = STOREY / f64::from(STEPS);
        let start = LENGTH.start + number * tread;
        prism(&[self.area(start..start + tread, WIDTH)], number * rise - SLAB, (number + 1.0) * rise)
    }

    fn railing(&self) -> Vec<Island> {
        let outer = WIDTH.start - RAIL_THICKNESS..WIDTH.end + RAIL_THICKNESS;
        let mut rails =
            vec![self.area(LENGTH, outer.start..WIDTH.start), self.area(LENGTH, WIDTH.end..outer.end)];
        // The next flight, if there is one, starts at the deep end of the hole.
        if !self.leads_up {
            rails.push(self.area(LENGTH.start - RAIL_THICKNESS..LENGTH.start, outer));
        }
        rails
    }

    fn area(&self, right: Range<f64>, up: Range<f64>) -> Island {
        vec![self.footprint.rectangle(self.cell, right, up)]
    }
}
