//! Cells from a list of the passages between them.

use super::Cells;
use crate::maze::{Feature, Point, Tiling};
use crate::problem::{Problem, Result};

impl Cells {
    /// The grid with only these passages open, and with any crossings and stairs that they need. Each cell
    /// must be in the grid.
    pub fn with_passages(tiling: Tiling, passages: &[(Point, Point)]) -> Result<Self, Problem> {
        let size = tiling.size();
        let mut cells = Self::with_features(tiling, &features_for(tiling, passages));
        for &(one, other) in passages {
            let from = one.index(size);
            let to = other.index(size);
            // Both cells must agree on the link. They don't where two crossings in a row are in conflict.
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

/// The crossing or the stairs that `passages` need at each index. The list is empty on a flat grid.
fn features_for(tiling: Tiling, passages: &[(Point, Point)]) -> Vec<Option<Feature>> {
    let Some(overpasses) = tiling.overpasses() else { return Vec::new() };
    let mut features = vec![None; tiling.size().buffer_len()];
    for &(one, other) in passages {
        if let Some((cell, feature)) = overpasses.feature_between(tiling.bounds(), one, other) {
            features[cell.index(tiling.size())] = Some(feature);
        }
    }
    features
}
