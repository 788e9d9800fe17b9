//! An item, on its way to or from the class `mazehost.Item`.

use mazehost_plugin_api as api;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

/// Rust has one type of item for a plugin and one for a finished maze. Python has one for both.
#[derive(FromPyObject)]
pub struct Item {
    pub kind: String,
    pub at: (usize, usize),
    pub text: Option<String>,
    pub size: Option<(usize, usize)>,
}

impl Item {
    pub fn in_maze(item: &mazehost::Item) -> Self {
        Self { kind: item.kind.clone(), at: item.at.into(), text: item.text.clone(), size: item.size }
    }

    pub fn in_grid(item: &api::Item, grid: &api::Grid) -> Self {
        let text = (!item.text.is_empty()).then(|| item.text.clone());
        Self { kind: item.kind.clone(), at: grid.position(item.cell), text, size: item.size }
    }

    pub fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS.import(py, "mazehost._results", "Item")?.call1((self.kind, self.at, self.text, self.size))
    }
}
