//! Where the maze of each episode comes from.

use std::sync::Arc;

use mazehost::generate::seed;
use mazehost::{AnyMaze, Factory, Size};
use pyo3::prelude::*;

use super::walker::Episode;
use crate::errors::warn;
use crate::learning;
use crate::maze::Maze;
use crate::settings::Settings;
use crate::waiting::{Spares, run_on_this_thread};

pub enum Source {
    /// A walker has the mazes of the data set of its seed, in order.
    Made { settings: Py<Settings>, factories: Spares<Factory> },
    /// A function in Python, which takes a list of episodes and returns their mazes.
    Given(Py<PyAny>),
}

impl Source {
    /// The source of the mazes that `settings` make, and their size.
    pub fn making(py: Python, settings: Py<Settings>) -> PyResult<(Self, Size)> {
        let factory = new_factory(py, settings.get())?;
        let tiling = factory.tiling();
        if !tiling.is_square() {
            return Err(learning::needs_squares(tiling));
        }
        settings.get().warn(py)?;
        warn(py, factory.typed_notices())?;
        let factories = Spares::new();
        factories.put(factory);
        Ok((Self::Made { settings, factories }, tiling.size()))
    }

    pub fn mazes(&self, py: Python, episodes: &[Episode]) -> PyResult<Vec<Arc<AnyMaze>>> {
        match self {
            Self::Made { settings, factories } => {
                let mut factory = factories.take().map_or_else(|| new_factory(py, settings.get()), Ok)?;
                let make = |&(seed, episode): &Episode| factory.make_any(seed::derived(seed, episode, 0));
                let made = run_on_this_thread(py, || {
                    episodes.iter().map(make).map(|maze| Ok(maze?.into())).collect()
                });
                factories.put(factory);
                made
            }
            Self::Given(choose) => {
                let chosen: Vec<Py<Maze>> = choose.call1(py, (episodes,))?.extract(py)?;
                Ok(chosen.iter().map(|maze| Arc::clone(&maze.get().maze)).collect())
            }
        }
    }
}

fn new_factory(py: Python, settings: &Settings) -> PyResult<Factory> {
    let ready = settings.make_ready(py, &[], &[])?;
    run_on_this_thread(py, || ready.settings.factory())
}
