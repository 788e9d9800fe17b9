//! What an algorithm tells an animation.

use mazehost_plugin_api as api;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Grid;
use crate::places::{Cell, Dir};

/// The names by which `explain` knows the kinds of step.
const STEP_KINDS: [(&str, api::StepKind); 10] = [
    ("carve", api::StepKind::Carve),
    ("build", api::StepKind::Build),
    ("cursor", api::StepKind::Cursor),
    ("frontier", api::StepKind::Frontier),
    ("rejected", api::StepKind::Rejected),
    ("scan", api::StepKind::Scan),
    ("trail", api::StepKind::Trail),
    ("erased", api::StepKind::Erased),
    ("popped", api::StepKind::Popped),
    ("group", api::StepKind::Group),
];

#[pymethods]
impl Grid {
    /// Whether the hints that start with `show_` are wanted.
    fn is_animated(&self) -> PyResult<bool> {
        self.with(|grid| grid.is_animated())
    }

    /// A hint: this wall was tried, and stays.
    fn show_rejected(&self, cell: Cell, dir: Dir) -> PyResult<()> {
        self.with(|grid| grid.show_rejected(cell.0, dir.0))
    }

    /// A hint: the walker is at `cell`.
    fn show_cursor(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_cursor(cell.0))
    }

    /// A hint: `cell` waits for its turn.
    fn show_frontier(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_frontier(cell.0))
    }

    /// A hint: a scan looks at `cell`.
    fn show_scan(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_scan(cell.0))
    }

    /// A hint: the trail grows to `cell`.
    fn show_trail(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_trail(cell.0))
    }

    /// A hint: `cell` was in a loop of the trail.
    fn show_erased(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_erased(cell.0))
    }

    /// A hint: `cell` leaves the trail.
    fn show_popped(&self, cell: Cell) -> PyResult<()> {
        self.with(|grid| grid.show_popped(cell.0))
    }

    /// A hint: `cell` takes the colour of this group, or with `None` loses it.
    fn show_group(&self, cell: Cell, group: Option<usize>) -> PyResult<()> {
        self.with(|grid| grid.show_group(cell.0, group))
    }

    /// What the web page's legend calls the colours of `show_group`.
    fn name_groups(&self, name: &str) -> PyResult<()> {
        self.with(|grid| grid.name_groups(name))
    }

    /// Gives the web page a caption for the steps of this `kind` from now on. A kind is "carve", "build", or
    /// the name of a hint without its `show_`.
    fn explain(&self, kind: &str, caption: &str) -> PyResult<()> {
        let Some(&(_, kind)) = STEP_KINDS.iter().find(|(name, _)| *name == kind) else {
            let names = STEP_KINDS.map(|(name, _)| name).join(", ");
            return Err(PyValueError::new_err(format!("{kind:?} is no kind of step; choose from: {names}")));
        };
        self.with(|grid| grid.explain(kind, caption))
    }
}
