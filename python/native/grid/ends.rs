//! Where the maze is entered and left, and the way between.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::Grid;
use crate::places::Cell;

impl Grid {
    fn vet_choice_of_end(&self, cell: Cell) -> PyResult<()> {
        if !self.with_loan(|_, loan| loan.chooses_ends)? {
            return Err(PyRuntimeError::new_err(
                "only an algorithm with `chooses_ends=True` may choose the entry or an exit",
            ));
        }
        self.vet_open(cell)
    }
}

#[pymethods]
impl Grid {
    /// Where the maze is entered.
    fn entry(&self) -> PyResult<Cell> {
        self.with(|grid| Cell(grid.entry()))
    }

    /// The first of the exits, or `None` if that is chosen after carving.
    fn exit(&self) -> PyResult<Option<Cell>> {
        self.with(|grid| grid.exit().map(Cell))
    }

    /// The cells where it may be left. If there are none, the exit will be the farthest cell.
    fn exits(&self) -> PyResult<Vec<Cell>> {
        self.with(|grid| grid.exits().iter().copied().map(Cell).collect())
    }

    /// Whether `choose_entry` has its way, as the user has named no entry.
    fn is_entry_free(&self) -> PyResult<bool> {
        self.with(|grid| grid.is_entry_free())
    }

    /// Whether `choose_exit` has its way, as the user has named no exit.
    fn is_exit_free(&self) -> PyResult<bool> {
        self.with(|grid| grid.is_exit_free())
    }

    /// Makes `cell` the entry, unless the user has named one. It needs `chooses_ends=True`.
    fn choose_entry(&self, cell: Cell) -> PyResult<()> {
        self.vet_choice_of_end(cell)?;
        self.with(|grid| grid.choose_entry(cell.0))
    }

    /// Adds `cell` to the exits, unless the user has named any. It needs `chooses_ends=True`.
    fn choose_exit(&self, cell: Cell) -> PyResult<()> {
        self.vet_choice_of_end(cell)?;
        self.with(|grid| grid.choose_exit(cell.0))
    }

    /// For an add-on, the cells of the solution as it was handed over, from the entry to an exit. Where there
    /// are locks it fetches their keys. For an algorithm it is empty.
    fn solution(&self) -> PyResult<Vec<Cell>> {
        self.with(|grid| grid.solution().iter().copied().map(Cell).collect())
    }
}
