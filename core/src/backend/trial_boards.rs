//! The boards of each grid on which a plugin is tried.

use mazehost_plugin_api::harness::{Board, Case};

use super::Info;
use crate::maze::{Direction, Feature, GridKind, Point, Size, Tiling};

/// The middle one has stairs both up and down.
const FLOORS: usize = 3;

/// The grid that stands for `size`. A circle is about as wide as its shorter side.
pub(super) fn tiling(grid: GridKind, Size { width, height }: Size) -> Tiling {
    Tiling::of(grid, width, height, (width.min(height) / 2).max(1), FLOORS)
}

/// The board of that grid. `open` gives the cells that a mask leaves in a rectangle.
pub(super) fn lay(grid: GridKind, size: Size, open: &dyn Fn(Size) -> Board) -> Board {
    let tiling = tiling(grid, size);
    let size = tiling.size();
    let floor = open(tiling.floor_size());
    let is_open =
        |x, y| tiling.has(Point { x, y }) && floor.is_open(floor.size().index(x % floor.size().width, y));
    let board = Board::from_fn(size, is_open);
    let mut features = vec![None; size.buffer_len()];
    for index in board.runs().flatten() {
        features[index] = feature(tiling, &board, index);
    }
    board.with_links(tiling.links(&features))
}

/// Crossings and stairs lie in a fixed pattern, so that all the seeds of a mask share a board.
fn feature(tiling: Tiling, board: &Board, index: usize) -> Option<Feature> {
    let cell @ Point { x, y } = Point::at(board.size(), index);
    let has_room = || Direction::ALL.iter().all(|side| board.is_open(side.beyond(index, board.size())));
    match tiling.kind() {
        GridKind::Weave if x % 2 == 1 && y % 2 == 1 && has_room() => {
            Some(if (x + y) % 4 == 0 { Feature::BridgeAcross } else { Feature::BridgeDown })
        }
        GridKind::Floors if tiling.floor_of(cell) + 1 < FLOORS && (x + 2 * y) % 5 == 0 => {
            Some(Feature::Stairs)
        }
        _ => None,
    }
}

/// The arguments of `mazehost` that make `case`, unless no settings give its board.
pub(super) fn maze_arguments(grid: GridKind, case: &Case, info: &Info) -> Option<String> {
    match (grid, tiling(grid, case.size).rings()) {
        (GridKind::Square, _) => Some(case.arguments(info)),
        (GridKind::Weave | GridKind::Floors, _) => None,
        // A user's mask lies on a circle's drawing, and not on its addresses.
        (_, Some(_)) if case.is_masked() => None,
        (_, Some(rings)) => Some(format!("--grid {grid} --rings {rings} {}", case.sizeless_arguments(info))),
        _ => Some(format!("--grid {grid} {}", case.arguments(info))),
    }
}
