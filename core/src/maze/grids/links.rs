//! Which cells of a grid are neighbours: those that touch, but for crossings and stairs.

use std::sync::Arc;

use mazehost_plugin_api::harness::Links;

use super::Tiling;
use crate::maze::{Direction, Point, Side};

/// What the host has built into a cell of a weave or of several floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// The cell leads east and west, and its other two neighbours are linked underneath it.
    BridgeAcross,
    /// The cell leads north and south, and its other two neighbours are linked underneath it.
    BridgeDown,
    /// The cell is linked by [`Side::UP`] to the same cell of the next floor.
    Stairs,
}

impl Feature {
    /// Whether a move this way passes underneath.
    pub fn is_above(self, direction: Direction) -> bool {
        let is_level = matches!(direction, Direction::East | Direction::West);
        self == if is_level { Self::BridgeDown } else { Self::BridgeAcross }
    }
}

impl Tiling {
    /// The links of its cells, or `None` for squares. `features` is empty, or has one for each index.
    pub(crate) fn links(self, features: &[Option<Feature>]) -> Option<Arc<Links>> {
        let size = self.size();
        let floor_width = self.floor_size().width;
        let feature = |cell: Point| features.get(cell.index(size)).copied().flatten();
        let passes_under =
            |cell, side: Side| feature(cell).is_some_and(|feature| feature.is_above(side.compass()));
        let neighbours = |x, y| {
            let cell = Point { x, y };
            let mut slots = [None; 8];
            if !self.has(cell) {
                return slots;
            }
            for (side, next) in self.around(cell).filter(|&(side, _)| !passes_under(cell, side)) {
                let next =
                    next.map(|next| if passes_under(next, side) { next.step(side.compass()) } else { next });
                slots[usize::from(side.number())] = next.filter(|&next| self.has(next)).map(Into::into);
            }
            if feature(cell) == Some(Feature::Stairs) {
                slots[usize::from(Side::UP.number())] = Some((x + floor_width, y));
            }
            if x >= floor_width && feature(Point { x: x - floor_width, y }) == Some(Feature::Stairs) {
                slots[usize::from(Side::DOWN.number())] = Some((x - floor_width, y));
            }
            slots
        };
        (!self.is_square()).then(|| Arc::new(Links::from_fn(size, neighbours)))
    }
}
