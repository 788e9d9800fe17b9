//! Cells and directions, for an algorithm in Python.

#![expect(clippy::trivially_copy_pass_by_ref, reason = "PyO3 lends `self`")]

use mazehost_plugin_api as api;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};

/// A place in a grid. It is also an index into a table of the grid.
#[pyclass(frozen, eq, ord, hash, from_py_object, module = "mazehost")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub struct Cell(pub api::Cell);

#[pymethods]
impl Cell {
    /// Its place in a table.
    fn index(&self) -> usize {
        self.0.index()
    }

    fn __index__(&self) -> usize {
        self.0.index()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }
}

/// A way out of a cell.
#[pyclass(frozen, eq, ord, hash, from_py_object, module = "mazehost")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Hash)]
pub struct Dir(pub api::Dir);

#[pymethods]
impl Dir {
    #[classattr]
    const NORTH: Self = Self(api::Dir::NORTH);
    #[classattr]
    const EAST: Self = Self(api::Dir::EAST);
    #[classattr]
    const SOUTH: Self = Self(api::Dir::SOUTH);
    #[classattr]
    const WEST: Self = Self(api::Dir::WEST);

    /// The way back.
    fn opposite(&self) -> Self {
        Self(self.0.opposite())
    }

    fn __or__(&self, other: AnyDirs) -> Dirs {
        Dirs(api::Dirs::from(self.0) | other)
    }

    fn __repr__(&self) -> String {
        let names =
            [(Self::NORTH, "NORTH"), (Self::EAST, "EAST"), (Self::SOUTH, "SOUTH"), (Self::WEST, "WEST")];
        match names.iter().find(|(dir, _)| dir == self) {
            Some((_, name)) => format!("Dir.{name}"),
            None => format!("{:?}", self.0),
        }
    }
}

/// A set of directions.
#[pyclass(frozen, eq, from_py_object, module = "mazehost")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dirs(pub api::Dirs);

/// Where a set of directions is wanted, a list or a single one will do.
#[derive(FromPyObject)]
pub enum AnyDirs {
    Dirs(Dirs),
    Dir(Dir),
    List(Vec<Dir>),
}

impl From<AnyDirs> for api::Dirs {
    fn from(dirs: AnyDirs) -> Self {
        match dirs {
            AnyDirs::Dirs(dirs) => dirs.0,
            AnyDirs::Dir(dir) => dir.0.into(),
            AnyDirs::List(list) => list.into_iter().fold(Self::default(), |dirs, dir| dirs | dir.0),
        }
    }
}

#[pymethods]
impl Dirs {
    /// Whether it has no direction.
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has `dir`.
    fn contains(&self, dir: Dir) -> bool {
        self.0.contains(dir.0)
    }

    /// The direction whose neighbour comes first among the cells.
    fn earliest(&self) -> Option<Dir> {
        self.0.earliest().map(Dir)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __contains__(&self, dir: Dir) -> bool {
        self.contains(dir)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.0.into_iter().map(Dir).collect::<Vec<_>>())?.try_iter()
    }

    fn __or__(&self, other: AnyDirs) -> Self {
        Self(self.0 | other)
    }

    fn __and__(&self, other: AnyDirs) -> Self {
        Self(self.0 & other)
    }

    fn __sub__(&self, other: AnyDirs) -> Self {
        Self(self.0 - other)
    }

    fn __repr__(&self) -> String {
        let each: Vec<_> = self.0.into_iter().map(|dir| Dir(dir).__repr__()).collect();
        format!("Dirs({})", each.join(", "))
    }
}
