//! The sizes of a model or a cut, and which of them can be made.

use crate::draw::Style;
use crate::key;
use crate::maze::{GridKind, Model, Tiling};
use crate::problem::{Problem, Remedy, Result};
use crate::text::listed;

const MOST_CELLS: usize = 1 << 16;
/// The longest side, in cells. It keeps every coordinate exact in the 24 bits of an STL's numbers.
const LONGEST_SIDE: f64 = 1024.0;
/// The thinnest wall, as a share of a cell.
const THINNEST_WALL: f64 = 0.02;

/// The sizes of a model or a cut in millimetres, with the defaults filled in.
#[derive(Clone, Copy)]
pub(in crate::write) struct Measures {
    pub cell: f64,
    pub wall: f64,
    pub height: f64,
    pub base: f64,
}

impl Measures {
    pub fn of(Style { making, .. }: &Style) -> Self {
        let cell = making.cell_mm.unwrap_or(8.0);
        Self {
            cell,
            wall: making.wall_mm.unwrap_or(cell / 5.0),
            height: making.height_mm.unwrap_or(5.0),
            base: making.base_mm.unwrap_or(2.0),
        }
    }

    /// The distance from the middle of the outer wall to the edge of the base.
    pub fn margin(self) -> f64 {
        self.wall * 0.75
    }
}

/// What a model or a cut of this grid is like, or why there can be none.
pub(super) fn model_of(tiling: Tiling) -> Result<Model, Problem> {
    let kind = tiling.kind();
    kind.definition().model().ok_or_else(|| {
        let flat = GridKind::ALL.iter().filter(|other| other.definition().model().is_some());
        Problem::conflict(format!("a model or a cut needs a flat grid, and {kind} has passages above others"))
            .remedy(format!("choose the grid {}", listed(flat, "or")))
    })
}

/// Refuses a grid or sizes of which no model or cut can be made.
pub(in crate::write) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    let Measures { cell, wall, height, base } = Measures::of(style);
    let corridor = cell * model_of(tiling)?.narrowest;
    let (across, down) = tiling.extent();
    let rounded = |length: f64| (length * 1000.0).round() / 1000.0;
    if tiling.cell_count() > MOST_CELLS || across.max(down) > LONGEST_SIDE {
        let message =
            format!("{tiling} is past its limit of {MOST_CELLS} cells, and {LONGEST_SIDE} corridors a side");
        return Err(Problem::past_limit(message).remedy("choose a smaller maze"));
    }
    // The settings refuse these, but the library takes any number. The least is a fifth of what the
    // settings take, since that is the default wall of the smallest cell.
    if ![cell, wall, height, base].iter().all(|length| (0.01..=1000.0).contains(length)) {
        return Err(
            Problem::bad_value("a length is out of range").remedy("use millimetres from 0.05 to 1000")
        );
    }
    if wall >= corridor {
        let corridor = rounded(corridor);
        let message =
            format!("a wall of {wall} mm leaves no room in the narrowest corridor, of {corridor} mm");
        return Err(Problem::conflict(message)
            .about(key::WALL_MM)
            .remedy(Remedy::Lower(key::WALL_MM))
            .remedy(Remedy::Raise(key::CELL_MM)));
    }
    if wall < cell * THINNEST_WALL {
        let message = format!("a wall of {} mm is under a fiftieth of a cell of {cell} mm", rounded(wall));
        return Err(Problem::past_limit(message)
            .about(key::WALL_MM)
            .remedy(Remedy::Raise(key::WALL_MM))
            .remedy(Remedy::Lower(key::CELL_MM)));
    }
    Ok(())
}
