//! Openings in the outer wall at the entry and the exit, each with an arrow.

use super::Scene;
use crate::draw::outline::{Node, Outline, arrow, moved};
use crate::maze::{Edge, GridKind, Point, Side, Sides, Xy};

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
    /// Draws an endpoint on the border as an opening with an arrow, which fills the margin.
    pub fn with_doors(self) -> Self {
        // In at the top and out at the bottom, but the top of a floor is for its label.
        let (x, y) = if self.tiling.kind() == GridKind::Floors { (1.0, 0.2) } else { (0.2, 1.0) };
        Self { doors: [self.door(self.maze.entry(), (-x, -y)), self.door(self.maze.exit(), (x, y))], ..self }
    }

    /// The door that the tiles have at `cell`, if any.
    pub(super) fn door_in_tiles(&self, cell: Point) -> Option<Door> {
        let open: Vec<_> =
            self.tiling.edges(cell).filter(|edge| self.tiles.has_door(cell, edge.side)).collect();
        let (first, last) = (open.first()?, open.last()?);
        let middle = first.curve.zip(last.curve).map_or_else(
            || (first.from.0.midpoint(last.to.0), first.from.1.midpoint(last.to.1)),
            |(first, last)| first.at(first.start.midpoint(last.end)),
        );
        let (along, sides) =
            (Node::from(last.to).heading(first.from), open.iter().map(|edge| edge.side).collect());
        Some(Door { cell, sides, middle: self.metrics.pixel(middle), outwards: (along.1, -along.0) })
    }

    /// The door of `cell` that faces most nearly `towards`, if it lies on the border.
    fn door(&self, cell: Point, towards: Xy) -> Option<Door> {
        let border: Vec<_> = self.tiling.edges(cell).filter(|edge| edge.neighbour.is_none()).collect();
        let through = |edges: &[Edge]| {
            let [from, to] = [edges[0].from, edges[edges.len() - 1].to].map(|end| self.metrics.pixel(end));
            let (along, sides) = (Node::from(to).heading(from), edges.iter().map(|edge| edge.side).collect());
            let outwards = (along.1, -along.0);
            let middle = match edges[0].curve {
                Some(_) => moved(self.centre(cell), outwards, self.metrics.cell as f64 / 2.0),
                None => (from.0.midpoint(to.0), from.1.midpoint(to.1)),
            };
            Door { cell, sides, middle, outwards }
        };
        let facing = |door: &Door| door.outwards.0 * towards.0 + door.outwards.1 * towards.1;
        // The rim of a circle's cell may be in two parts, each too narrow for a door.
        border
            .chunk_by(|edge, _| edge.curve.is_some())
            .map(through)
            .max_by(|a, b| facing(a).total_cmp(&facing(b)))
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
