//! Dead-end filling.

use super::{Event, Search, bfs};
use crate::Direction;

pub(super) fn run(search: &mut Search) -> Option<usize> {
    for mut cell in 0..search.cells.len() {
        while search.cells[cell].is_power_of_two() && cell != search.start && !search.is_exit(cell) {
            let way_out = Direction::from_bit(std::mem::take(&mut search.cells[cell]));
            search.visited += 1;
            search.record(Event::Discard, cell);
            cell = way_out.beyond(cell, search.size);
            search.cells[cell] &= !way_out.opposite().bit();
        }
    }
    // Loops are never filled, so what is left may still hold a choice.
    bfs::run(search)
}
