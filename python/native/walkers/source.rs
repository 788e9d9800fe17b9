//! Where the maze of each episode comes from.

use std::sync::Arc;

use mazehost::generate::Lookup;
use mazehost::{AnyMaze, Dataset, Size};
use pyo3::prelude::*;

use super::walker::Episode;
use crate::errors::warn;
use crate::learning;
use crate::making::make_one;
use crate::maze::Maze;
use crate::settings::Settings;
use crate::waiting::{Spares, run_on_this_thread};

pub enum Source {
    /// A walker has the mazes of the data set of its seed, in order.
    Made { settings: Py<Settings>, lookups: Spares<Lookup> },
    /// A function in Python, which takes a list of episodes and returns their mazes.
    Given(Py<PyAny>),
}

impl Source {
    /// The source of the mazes that `settings` make, and their size.
    pub fn making(py: Python, settings: Py<Settings>) -> PyResult<(Self, Size)> {
        let mut lookup = new_lookup(py, settings.get())?;
        let factory = lookup.mix().factory(0);
        let tiling = factory.tiling();
        if !tiling.is_square() {
            return Err(learning::needs_squares(tiling));
        }
        settings.get().warn(py)?;
        warn(py, factory.typed_notices())?;
        let lookups = Spares::new();
        lookups.put(lookup);
        Ok((Self::Made { settings, lookups }, tiling.size()))
    }

    pub fn mazes(&self, py: Python, episodes: &[Episode]) -> PyResult<Vec<Arc<AnyMaze>>> {
        match self {
            Self::Made { settings, lookups } => {
                let mut lookup = lookups.take().map_or_else(|| new_lookup(py, settings.get()), Ok)?;
                let made = episodes.iter().map(|&episode| make(py, &mut lookup, episode)).collect();
                lookups.put(lookup);
                made
            }
            Self::Given(choose) => {
                let chosen: Vec<Py<Maze>> = choose.call1(py, (episodes,))?.extract(py)?;
                Ok(chosen.iter().map(|maze| Arc::clone(&maze.get().maze)).collect())
            }
        }
    }
}

fn new_lookup(py: Python, settings: &Settings) -> PyResult<Lookup> {
    let ready = settings.make_ready(py, &[], &[])?;
    run_on_this_thread(py, || Dataset::new(u64::MAX, 0).lookup(ready.settings.factory()?))
}

/// As in any data set, a maze that an add-on declines is drawn again.
fn make(py: Python, lookup: &mut Lookup, (seed, episode): Episode) -> PyResult<Arc<AnyMaze>> {
    py.check_signals()?;
    lookup.reseed(seed);
    let mut records = run_on_this_thread(py, || make_one(lookup, episode))?;
    Ok(records.remove(0).maze.into())
}
