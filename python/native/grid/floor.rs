//! Which cells are floor, which is all there is to a tile map.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::Grid;
use crate::places::Cell;

#[pymethods]
impl Grid {
    /// Whether each cell is wall or floor, and no wall stands between two floor tiles.
    fn is_tile_map(&self) -> PyResult<bool> {
        self.with(|grid| grid.is_tile_map())
    }

    /// Whether someone could stand in `cell`: it has a passage, or it is a floor tile of a tile map.
    fn is_floor(&self, cell: Cell) -> PyResult<bool> {
        self.with(|grid| grid.is_floor(cell.0))
    }

    /// Makes a tile of a tile map floor, or wall. An algorithm finds that every tile is wall at first.
    fn set_floor(&self, cell: Cell, is_floor: bool) -> PyResult<()> {
        if !self.is_tile_map()? {
            return Err(PyRuntimeError::new_err(
                "only a tile map has tiles to set; an algorithm needs `makes_tile_map=True`, and an add-on \
                 asks `is_tile_map` first",
            ));
        }
        self.with(|grid| grid.set_floor(cell.0, is_floor))
    }
}
