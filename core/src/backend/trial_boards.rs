//! The boards of each grid on which a plugin is tried.

use mazehost_plugin_api::harness::{Board, Case};

use super::Info;
use crate::maze::{Dimensions, GridKind, MaskSquares, Point, Size, Tiling};

/// Three floors are the fewest of which one has stairs both up and down.
const FLOORS: usize = 3;

/// The tiling on which a case of this size is tried. A circle is about as wide as the shorter side.
pub(super) fn tiling(grid: GridKind, Size { width, height }: Size) -> Tiling {
    let rings = (width.min(height) / 2).max(1);
    Tiling::of(grid, Dimensions { width, height, rings, floors: FLOORS })
}

/// The board of that tiling. `open` gives the cells that the case's mask leaves open in a rectangle.
pub(super) fn lay(grid: GridKind, size: Size, open: &dyn Fn(Size) -> Board) -> Board {
    let tiling = tiling(grid, size);
    let size = tiling.size();
    let floor = open(tiling.floor_size());
    let floor_size = floor.size();
    // The floors lie side by side in the buffer, and each has the same mask.
    let is_open =
        |x, y| tiling.has(Point { x, y }) && floor.is_open(floor_size.index(x % floor_size.width, y));
    let board = Board::from_fn(size, is_open);
    let mut features = vec![None; size.buffer_len()];
    if let Some(overpasses) = tiling.overpasses() {
        for index in board.runs().flatten() {
            features[index] = overpasses.trial_feature(tiling.bounds(), &board, Point::at(size, index));
        }
    }
    board.with_links(tiling.links(&features))
}

/// The arguments of `mazehost` that make `case`, unless no settings give its board.
pub(super) fn maze_arguments(grid: GridKind, case: &Case, info: &Info) -> Option<String> {
    let tiling = tiling(grid, case.size);
    // A seed places crossings and stairs at random, and never in the pattern of a trial.
    if tiling.overpasses().is_some() {
        return None;
    }
    // Nor do any settings give the made-up maze of an add-on, or a picture on so few cells.
    if info.is_add_on || !info.pictures.is_empty() {
        return None;
    }
    let arguments = match tiling.masks().drawn_mask {
        MaskSquares::Cells(..) => case.arguments(info),
        // A user's mask is laid over the drawing of a disc, but a trial's over the addresses of its cells.
        MaskSquares::InDisc(_) if case.is_masked() => return None,
        MaskSquares::InDisc(_) => {
            format!("--rings {} {}", tiling.dimensions().rings, case.sizeless_arguments(info))
        }
    };
    Some(on_grid(grid, &arguments))
}

/// `arguments`, after the flag that chooses `grid` if it needs one.
pub(super) fn on_grid(grid: GridKind, arguments: &str) -> String {
    grid.as_setting().map_or_else(|| arguments.into(), |name| format!("--grid {name} {arguments}"))
}
