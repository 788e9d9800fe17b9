//! Dead-end filling.

use super::{Search, bfs};
use crate::maze::Action;

pub(super) fn run(search: &mut Search) -> Option<usize> {
    for mut cell in search.maze.cells.indexes() {
        // Filling a dead end may turn its neighbour into one, so the corridor is followed.
        while let Some(way_out) = search.routes.sides(cell).only()
            && cell != search.start
            && !search.is_exit(cell)
        {
            search.routes.close(cell, way_out);
            search.log.visited += 1;
            search.log.add(Action::Discard, cell);
            cell = search.beyond(cell, way_out);
        }
    }
    // Loops are never filled, so what is left may still hold a choice.
    bfs::run(search)
}
