//! Which cells there are, and how they lie.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Grid;
use crate::places::{Cell, Dir, Dirs};

#[pymethods]
impl Grid {
    /// Whether the cells are squares in rows, so that the compass means something.
    fn is_square(&self) -> PyResult<bool> {
        self.with(|grid| grid.is_square())
    }

    /// The columns.
    fn width(&self) -> PyResult<usize> {
        self.with(|grid| grid.width())
    }

    /// The rows.
    fn height(&self) -> PyResult<usize> {
        self.with(|grid| grid.height())
    }

    /// How many cells are open.
    fn cell_count(&self) -> PyResult<usize> {
        self.with(|grid| grid.cell_count())
    }

    /// Every open cell, in reading order.
    pub(super) fn cells(&self) -> PyResult<Vec<Cell>> {
        self.with(|grid| grid.cells().map(Cell).collect())
    }

    /// An open cell near the middle.
    fn central_cell(&self) -> PyResult<Cell> {
        self.with(|grid| Cell(grid.central_cell()))
    }

    /// The open cells from `first` to `last`.
    fn cells_between(&self, first: Cell, last: Cell) -> PyResult<Vec<Cell>> {
        self.with(|grid| grid.cells_between(first.0, last.0).map(Cell).collect())
    }

    /// The open cell at `x,y`, if there is one.
    fn at(&self, x: i64, y: i64) -> PyResult<Option<Cell>> {
        self.with(|grid| {
            grid.at(x.try_into().unwrap_or(usize::MAX), y.try_into().unwrap_or(usize::MAX)).map(Cell)
        })
    }

    /// The `x,y` of `cell`.
    fn position(&self, cell: Cell) -> PyResult<(usize, usize)> {
        self.with(|grid| grid.position(cell.0))
    }

    /// The directions in which `cell` has an open neighbour.
    fn neighbours(&self, cell: Cell) -> PyResult<Dirs> {
        self.with(|grid| Dirs(grid.neighbours(cell.0)))
    }

    /// The open cell that way, if there is one.
    fn neighbour(&self, cell: Cell, dir: Dir) -> PyResult<Option<Cell>> {
        self.with(|grid| grid.neighbour(cell.0, dir.0).map(Cell))
    }

    /// The cell that way, for a direction that the grid gave.
    fn step(&self, cell: Cell, dir: Dir) -> PyResult<Cell> {
        self.with(|grid| Cell(grid.step(cell.0, dir.0)))
    }

    /// A list with `value` for each cell, to be indexed by cells.
    fn table<'py>(&self, value: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let len = self.with(|grid| grid.table(()).len())?;
        PyList::new(value.py(), std::iter::repeat_n(&value, len))
    }
}
