//! The stairs between floors. The plugin decides which of them are used.

use mazehost_plugin_api::Rng;
use mazehost_plugin_api::harness::{Board, Task};

use crate::maze::{Feature, Point, Tiling};

/// Fewer would make the floors separate puzzles, and more would clutter them.
const CELLS_FOR_EACH: usize = 30;

/// Places the stairs from each floor to the next. Returns a feature for each index.
pub(super) fn place(tiling: Tiling, board: &Board, task: Task, rng: &mut Rng) -> Vec<Option<Feature>> {
    let size = tiling.size();
    let width = tiling.floor_size().width;
    let mut features = vec![None; size.buffer_len()];
    // Every floor has the same open cells.
    let ground: Vec<_> = board.runs().flatten().filter(|&cell| Point::at(size, cell).x < width).collect();
    let is_endpoint = |cell: usize| [Some(task.entry), task.exit].contains(&Some(cell));
    for floor in 0..tiling.floor_count() - 1 {
        let mut cells: Vec<_> = ground.iter().map(|cell| cell + floor * width).collect();
        rng.shuffle(&mut cells);
        // A cell has room for one mark, so stairs keep clear of other stairs, and of endpoints if they can.
        cells.retain(|&cell| floor == 0 || features[cell - width].is_none());
        cells.sort_by_key(|&cell| is_endpoint(cell) || is_endpoint(cell + width));
        for &cell in &cells[..(ground.len() / CELLS_FOR_EACH).max(1)] {
            features[cell] = Some(Feature::Stairs);
        }
    }
    features
}
