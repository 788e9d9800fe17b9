//! The native part of the Python package. It translates to and from the library, and steps the Gymnasium
//! environments. The package's own face is in `src/mazehost/`.

#![expect(clippy::needless_pass_by_value, reason = "PyO3 hands arguments over by value")]

mod algorithm;
mod dataset;
mod errors;
mod grid;
mod item;
mod learning;
mod making;
mod maze;
mod own_mazes;
mod places;
mod random;
mod sets;
mod settings;
mod waiting;
mod walkers;
mod world;

use pyo3::prelude::*;

#[pymodule]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        algorithm::Algorithm,
        dataset::Dataset,
        grid::Grid,
        making::Tally,
        maze::{Maze, read},
        own_mazes::{from_passages, from_tiles, from_walls},
        places::{Cell, Dir, Dirs},
        random::Rng,
        sets::DisjointSets,
        settings::{Settings, is_about_looks, read_config, seed_of},
        walkers::Walkers,
        world::World,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `mazehost` program, and returns its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> PyResult<u8> {
        let worker = crate::settings::worker(py)?;
        Ok(py.detach(|| mazehost::cli::main_within(arguments, worker)))
    }
}
