//! The sizes of a level, in millimetres. They suit a player who is 2 m tall and 1 m wide.

use crate::maze::Tiling;
use crate::write::footprint::{Measures, narrowest};

/// From one floor to the next.
pub(super) const STOREY: f64 = 3000.0;
/// The thickness of a floor, and of a bridge.
pub(super) const SLAB: f64 = 200.0;
const WALL: f64 = 400.0;
/// The narrowest corridor of a flat grid.
const CORRIDOR: f64 = 2000.0;

/// The clear width of a cell where there are stairs. It holds a flight, and a way round it on every side.
const HALL: f64 = 6000.0;

/// The width of a corridor where there are bridges.
pub(super) const LANE: f64 = 3000.0;
/// How far a bridge rises, and how far the passage under it sinks.
pub(super) const RAMP_RISE: f64 = 1400.0;
/// The length of each ramp. A crossing has two of them in a row, and a lane between them.
pub(super) const RAMP_RUN: f64 = 2100.0;
/// The height of the walls above a bridge. Nobody can see over them, or jump down.
const PARAPET: f64 = 2200.0;

pub(super) fn measures(tiling: Tiling) -> Measures {
    let narrowest = narrowest(tiling);
    let cell = (CORRIDOR + WALL) / narrowest;
    let flat = Measures { cell, wall: WALL, height: STOREY - SLAB, base: SLAB, narrowest, ball: None };
    if tiling.overpasses().is_none() {
        flat
    } else if tiling.stairs().is_empty() {
        let wall = 2.0 * RAMP_RUN;
        Measures { cell: LANE + wall, wall, height: RAMP_RISE + PARAPET, base: RAMP_RISE + SLAB, ..flat }
    } else {
        Measures { cell: HALL + WALL, ..flat }
    }
}
