//! The things in the cells.

use super::{Cell, Grid};
use crate::Item;

impl Grid<'_> {
    /// Puts an item in its cell, which must be [floor](Self::is_floor) in the finished maze.
    pub fn place(&mut self, item: Item) {
        self.exchange.items.push(item);
    }

    /// The items so far. An add-on also finds those of the generator and of the add-ons before it.
    pub fn items(&self) -> &[Item] {
        &self.exchange.items
    }

    /// The cells that hold something already: the entry, the exits, and each item but those with a size, such
    /// as rooms.
    pub fn taken_cells(&self) -> Vec<Cell> {
        let things = self.items().iter().filter(|item| item.size.is_none()).map(|item| item.cell);
        [self.entry].into_iter().chain(self.exits().iter().copied()).chain(things).collect()
    }

    /// The open cells that `item` covers, row by row.
    pub fn cells_under(&self, item: &Item) -> Vec<Cell> {
        let (left, top) = self.position(item.cell);
        let (width, height) = item.size.unwrap_or((1, 1));
        let columns = left..left.saturating_add(width).min(self.width());
        let rows = top..top.saturating_add(height).min(self.height());
        rows.flat_map(|y| columns.clone().filter_map(move |x| self.at(x, y))).collect()
    }
}
