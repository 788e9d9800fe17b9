//! The walls and the passages.

use pyo3::prelude::*;

use super::Grid;
use crate::places::{Cell, Dir, Dirs};
use crate::random::Rng;

#[pymethods]
impl Grid {
    /// The directions in which `cell` has no wall.
    fn passages(&self, cell: Cell) -> PyResult<Dirs> {
        self.with(|grid| Dirs(grid.passages(cell.0)))
    }

    /// Removes a wall, visits both of its cells, and returns the far one.
    fn carve(&self, cell: Cell, dir: Dir) -> PyResult<Cell> {
        self.with(|grid| Cell(grid.carve(cell.0, dir.0)))
    }

    /// Builds a wall.
    fn build(&self, cell: Cell, dir: Dir) -> PyResult<()> {
        self.with(|grid| grid.build(cell.0, dir.0))
    }

    /// Removes every wall between two open cells.
    #[expect(clippy::redundant_closure_for_method_calls, reason = "the path would fix the lifetime")]
    fn open_all(&self) -> PyResult<()> {
        self.with(|grid| grid.open_all())
    }

    /// Each boundary between two open cells, in random order.
    fn shuffled_walls(&self, rng: &mut Rng) -> PyResult<Vec<(Cell, Dir)>> {
        self.with(|grid| grid.shuffled_walls(&mut rng.0).map(|(cell, dir)| (Cell(cell), Dir(dir))).collect())
    }

    /// The cells that have just one passage now, in reading order.
    fn dead_ends(&self) -> PyResult<Vec<Cell>> {
        self.with(|grid| grid.dead_ends().map(Cell).collect())
    }

    /// A table of the fewest moves to each cell from the nearest of `starts`, whatever locks there are. A cell
    /// that no passage leads to has `None`.
    fn distances(&self, starts: Vec<Cell>) -> PyResult<Vec<Option<u32>>> {
        starts.iter().try_for_each(|&start| self.vet_open(start))?;
        let starts: Vec<_> = starts.into_iter().map(|start| start.0).collect();
        self.with(|grid| grid.distances(&starts))
    }
}
