//! The random stream, for an algorithm in Python.

use mazehost_plugin_api as api;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::places::{AnyDirs, Dir};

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
        items.del_item(last)?;
        Ok(Some(taken))
    }

    /// Puts `items` in random order.
    fn shuffle(&mut self, items: &Bound<PyList>) -> PyResult<()> {
        let mut shuffled: Vec<_> = items.iter().collect();
        self.0.shuffle(&mut shuffled);
        shuffled.into_iter().enumerate().try_for_each(|(place, item)| items.set_item(place, item))
    }
}
