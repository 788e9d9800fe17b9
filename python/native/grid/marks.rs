//! What an algorithm notes in the cells: visits, marks and headings.

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Grid;
use crate::places::{Cell, Dir, Dirs};

#[pymethods]
impl Grid {
    /// Notes that the algorithm has reached `cell`.
    fn visit(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.visit(cell.0))
    }

    /// Whether `cell` was visited, or carved into or out of.
    fn is_visited(&self, cell: Cell) -> PyResult<bool> {
        self.with(|grid| grid.is_visited(cell.0))
    }

    /// The directions in which the neighbour of `cell` is not yet visited.
    fn unvisited(&self, cell: Cell) -> PyResult<Dirs> {
        self.with(|grid| Dirs(grid.unvisited(cell.0)))
    }

    /// The directions in which the neighbour of `cell` is visited.
    fn visited(&self, cell: Cell) -> PyResult<Dirs> {
        self.with(|grid| Dirs(grid.visited(cell.0)))
    }

    /// The open cells that are not visited by the time that each is reached.
    fn unvisited_cells<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let filter = this.py().import("itertools")?.getattr("filterfalse")?;
        filter.call1((this.getattr("is_visited")?, this.get().cells()?))
    }

    /// The next unvisited cell from `start` on that has a visited neighbour.
    fn next_beside_visited(&self, start: Cell) -> PyResult<Option<Cell>> {
        self.with(|grid| grid.next_beside_visited(start.0).map(Cell))
    }

    /// Sets or clears a mark, which means whatever the algorithm likes.
    fn set_mark(&self, cell: Cell, marked: bool) -> PyResult<()> {
        self.with(|grid| grid.set_mark(cell.0, marked))
    }

    /// Whether `cell` is marked.
    fn is_marked(&self, cell: Cell) -> PyResult<bool> {
        self.with(|grid| grid.is_marked(cell.0))
    }

    /// Remembers a direction in `cell`, in place of its mark.
    fn set_heading(&self, cell: Cell, dir: Dir) -> PyResult<()> {
        self.with(|grid| grid.set_heading(cell.0, dir.0))
    }

    /// The direction last remembered in `cell`.
    fn heading(&self, cell: Cell) -> PyResult<Dir> {
        self.with(|grid| Dir(grid.heading(cell.0)))
    }

    /// Marks each neighbour that is neither visited nor marked, and appends it to `frontier`.
    fn extend_frontier(&self, cell: Cell, frontier: &Bound<PyList>) -> PyResult<()> {
        let mut added = Vec::new();
        self.with(|grid| grid.extend_frontier(cell.0, &mut added))?;
        added.into_iter().try_for_each(|cell| frontier.append(Cell(cell)))
    }
}
