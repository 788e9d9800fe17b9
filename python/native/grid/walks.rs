//! Random walks. One with no end could not be interrupted, so these refuse to start one.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Grid;
use crate::places::{Cell, Dir};
use crate::random::Rng;

#[pymethods]
impl Grid {
    /// Walks at random to a visited cell, which it returns. Each cell on the way keeps its heading.
    fn explore(&self, start: Cell, rng: &mut Rng) -> PyResult<Cell> {
        let end = self.with_loan(|grid, loan| {
            loan.has_visited = loan.has_visited || grid.cells().any(|cell| grid.is_visited(cell));
            loan.has_visited.then(|| Cell(grid.explore(start.0, &mut rng.0)))
        })?;
        end.ok_or_else(|| {
            PyValueError::new_err("no cell is visited, so the walk would never end; `visit` one first")
        })
    }

    /// Walks at random until the next step would reach an unvisited cell, and returns that step.
    fn wander(&self, start: Cell, rng: &mut Rng) -> PyResult<(Cell, Dir)> {
        let end = self.with_loan(|grid, loan| {
            if loan.unvisited.is_none_or(|cell| grid.is_visited(cell)) {
                loan.unvisited = grid.unvisited_cells().next();
            }
            loan.unvisited.map(|_| grid.wander(start.0, &mut rng.0))
        })?;
        let (cell, dir) =
            end.ok_or_else(|| PyValueError::new_err("every cell is visited, so the walk would never end"))?;
        Ok((Cell(cell), Dir(dir)))
    }
}
