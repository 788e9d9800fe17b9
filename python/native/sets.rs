//! Disjoint sets of cells, for an algorithm in Python.

use mazehost_plugin_api as api;
use pyo3::prelude::*;

use crate::grid::Grid;
use crate::places::Cell;

/// Tracks which cells are connected. Each cell starts in a set of its own.
#[pyclass(module = "mazehost")]
pub struct DisjointSets {
    sets: api::DisjointSets,
    /// The sets are used only through [`Grid::with`], which turns the panic at a stray cell into an exception.
    grid: Py<Grid>,
}

#[pymethods]
impl DisjointSets {
    #[new]
    fn new(grid: Py<Grid>) -> PyResult<Self> {
        Ok(Self { sets: grid.get().with(|grid| api::DisjointSets::new(grid))?, grid })
    }

    /// The cell that stands for the whole set of `cell`.
    fn find(&mut self, cell: Cell) -> PyResult<Cell> {
        self.grid.get().with(|_| Cell(self.sets.find(cell.0)))
    }

    /// Merges two sets. Returns false if they were one already.
    fn join(&mut self, a: Cell, b: Cell) -> PyResult<bool> {
        self.grid.get().with(|_| self.sets.join(a.0, b.0))
    }
}
