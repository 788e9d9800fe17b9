//! The random stream and the sets of cells, for an algorithm in Python.

use mazehost_plugin_api as api;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::grid::Grid;
use crate::places::{AnyDirs, Cell, Dir};

/// A random stream that never changes between releases. It is the one that a plugin in Rust gets.
#[pyclass(module = "mazehost")]
pub struct Rng(pub api::Rng);

#[pymethods]
impl Rng {
    /// 64 random bits.
    fn bits(&mut self) -> u64 {
        self.0.bits()
    }

    /// A number from 0 up to, but not including, `bound`.
    fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    /// True half of the time.
    fn coin(&mut self) -> bool {
        self.0.coin()
    }

    /// True with this probability.
    fn chance(&mut self, probability: f64) -> bool {
        self.0.chance(probability)
    }

    /// One of `dirs`, or `None` if there are none.
    fn pick(&mut self, dirs: AnyDirs) -> Option<Dir> {
        self.0.pick(dirs.into()).map(Dir)
    }

    /// Removes and returns a random item. The last item takes its place.
    fn take<'py>(&mut self, items: &Bound<'py, PyList>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(last) = items.len().checked_sub(1) else { return Ok(None) };
        let place = self.0.below(items.len());
        let taken = items.get_item(place)?;
        items.set_item(place, items.get_item(last)?)?;
        items.del_item(last).map(|()| Some(taken))
    }

    /// Puts `items` in random order.
    fn shuffle(&mut self, items: &Bound<PyList>) -> PyResult<()> {
        let mut shuffled: Vec<_> = items.iter().collect();
        self.0.shuffle(&mut shuffled);
        shuffled.into_iter().enumerate().try_for_each(|(place, item)| items.set_item(place, item))
    }
}

/// Tracks which cells are connected. Each cell starts in a set of its own.
#[pyclass(module = "mazehost")]
pub struct DisjointSets {
    sets: api::DisjointSets,
    /// A stray cell is an exception while that is in use.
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
