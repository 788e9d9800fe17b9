//! The things in the cells.

use mazehost_plugin_api as api;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use super::Grid;
use crate::item::Item;
use crate::places::Cell;

/// The columns and the rows that an item covers, which must be at least one of each.
fn vetted_size([width, height]: [i64; 2]) -> PyResult<(usize, usize)> {
    let side = |side: i64| usize::try_from(side).ok().filter(|&side| side > 0);
    side(width).zip(side(height)).ok_or_else(|| {
        PyValueError::new_err(format!("an item can't be {width}x{height}; count its columns and rows from 1"))
    })
}

#[pymethods]
impl Grid {
    /// Puts an item in `cell`, which must be floor in the finished maze. With a `size` of `(columns, rows)`,
    /// that is its top left cell.
    #[pyo3(signature = (kind, cell, text=None, size=None))]
    fn place(&self, kind: String, cell: Cell, text: Option<String>, size: Option<[i64; 2]>) -> PyResult<()> {
        self.vet_open(cell)?;
        let mut item = api::Item::new(kind, cell.0).with_text(text.unwrap_or_default());
        item.size = size.map(vetted_size).transpose()?;
        self.with(|grid| grid.place(item))
    }

    /// The items so far. An add-on also finds those of the algorithm and of the add-ons before it.
    fn items<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let items: Vec<_> =
            self.with(|grid| grid.items().iter().map(|item| Item::in_grid(item, grid)).collect())?;
        items.into_iter().map(|item| item.into_python(py)).collect()
    }

    /// The cells that hold something already: the entry, the exits, and each item but those with a size.
    fn taken_cells(&self) -> PyResult<Vec<Cell>> {
        self.with(|grid| grid.taken_cells().into_iter().map(Cell).collect())
    }

    /// The open cells that `item` covers, row by row.
    fn cells_under(&self, item: Item) -> PyResult<Vec<Cell>> {
        let (x, y) = item.at;
        let (width, height) = item.size.unwrap_or((1, 1));
        let cells = self.with(|grid| {
            let item = api::Item::new(item.kind, grid.at(x, y)?);
            // Each place is tried, so a size far beyond the grid would take for ever.
            let item = item.with_size(width.min(grid.width()), height.min(grid.height()));
            Some(grid.cells_under(&item).into_iter().map(Cell).collect())
        })?;
        cells.ok_or_else(|| {
            PyIndexError::new_err(format!("the item at {x},{y} is masked or outside the grid"))
        })
    }
}
