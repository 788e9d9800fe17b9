//! Openings in the outer wall at the entry and the exit, each with an arrow.

use super::Scene;
use crate::draw::outline::{Node, Outline, arrow};
use crate::maze::{Point, Side, Sides, Xy};

#[derive(Clone, Copy)]
pub(super) struct Door {
    pub cell: Point,
    sides: Sides,
    /// The middle of the opening, in pixels.
    pub middle: Xy,
    outwards: Xy,
}

impl Door {
    pub fn opens(self, cell: Point, side: Side) -> bool {
        self.cell == cell && self.sides.has(side)
    }
}

impl Scene<'_> {
    /// The door that the tiles have at `cell`, if any.
    pub(super) fn door(&self, cell: Point) -> Option<Door> {
        let open: Vec<_> =
            self.tiling.edges(cell).filter(|edge| self.tiles.has_door(cell, edge.side)).collect();
        let first = open.first()?;
        let last = open.last()?;
        let middle = first.curve.zip(last.curve).map_or_else(
            || (first.from.0.midpoint(last.to.0), first.from.1.midpoint(last.to.1)),
            |(first, last)| first.at(first.start.midpoint(last.end)),
        );
        let along = Node::from(last.to).heading(first.from);
        let sides = open.iter().map(|edge| edge.side).collect();
        Some(Door { cell, sides, middle: self.metrics.pixel(middle), outwards: (along.1, -along.0) })
    }

    /// It points away from the maze if `heading` is 1, and in if -1.
    pub(super) fn arrow(&self, door: Door, heading: f64) -> Outline {
        // It must fit between two floors.
        let most = if self.tiling.floor_count() > 1 { self.metrics.cell * 4 / 3 } else { usize::MAX };
        arrow(
            door.middle,
            door.outwards,
            self.path_width() / 2.0,
            self.metrics.margin.min(most) as f64,
            heading,
        )
    }
}
