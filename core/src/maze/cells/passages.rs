//! Cells from a list of the passages between them.

use super::Cells;
use crate::maze::{Point, Tiling};
use crate::problem::{Problem, Result};

impl Cells {
    /// With these passages open, and any crossings and stairs that they need. Each cell must be in the grid.
    pub fn with_passages(tiling: Tiling, passages: &[(Point, Point)]) -> Result<Self, Problem> {
        let size = tiling.size();
        let mut features = vec![None; size.buffer_len()];
        let feature_for =
            |&(one, other): &_| tiling.overpasses()?.feature_between(tiling.bounds(), one, other);
        for (cell, feature) in passages.iter().filter_map(feature_for) {
            features[cell.index(size)] = Some(feature);
        }
        let mut cells = Self::with_features(tiling, &features);
        for &(one, other) in passages {
            let from = one.index(size);
            let to = other.index(size);
            let link = cells
                .neighbours(from)
                .find(|&(side, next)| next == to && cells.beyond(to, side.opposite()) == from);
            let (side, _) = link.ok_or_else(|| {
                Problem::malformed(format!(
                    "a passage joins {one} and {other}, which are not neighbours on this grid"
                ))
            })?;
            cells.set_wall(from, side, true);
        }
        Ok(cells)
    }
}
