//! Dead-end filling.

use super::{Search, bfs};
use crate::maze::Action;

pub(super) fn run(search: &mut Search) -> Option<usize> {
    for mut cell in search.maze.cells.indexes() {
        while let Some(way_out) =
            search.routes.sides(cell).only().filter(|_| cell != search.start && !search.is_exit(cell))
        {
            search.routes.close(cell, way_out);
            search.record.visited += 1;
            search.record.add(Action::Discard, cell);
            cell = search.beyond(cell, way_out);
        }
    }
    // Loops are never filled, so what is left may still hold a choice.
    bfs::run(search)
}
