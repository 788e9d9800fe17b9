//! Times a plugin, and counts its dead ends.

use std::num::NonZero;
use std::time::{Duration, Instant};

use mazehost_plugin_api::harness::{Board, Task};

use super::PluginCheck;
use crate::backend::Batch;
use crate::maze::{Routes, Size, checked_size};
use crate::problem::{Problem, ProblemKind, Result};

/// How a plugin does at one size, with no mask, once the host has checked and joined its maze.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// The median time for one maze.
    pub time: Duration,
    /// The share of the cells that are dead ends.
    pub dead_ends: f64,
}

impl PluginCheck {
    /// Carves a maze of this `size` once for each of some `seeds`. `None` if the plugin declines it.
    ///
    /// # Errors
    ///
    /// If the plugin fails, or the size is too small or too large.
    pub fn measure(&mut self, size: Size, seeds: NonZero<u64>) -> Result<Option<Measurement>> {
        let Size { width, height } = checked_size(size.width, size.height)?;
        let board = Board::from_fn(size, |_, _| true);
        let exit = (!self.info.exit_is_farthest).then(|| size.index(width - 1, height - 1));
        let mut times = Vec::new();
        let mut dead_ends = 0;
        for seed in 0..seeds.get() {
            let task = Task { seed, entry: size.index(0, 0), exit };
            let start = Instant::now();
            let batch = Batch { board: &board, options: &self.options, tasks: &[task], most_steps: None };
            let carved = self.runner.carve(batch, |_, carving| {
                let routes = Routes::verified(size.into(), &board, carving.buffer, task, &self.info, None)
                    .map_err(|violation| Problem::new(ProblemKind::WrongMaze, violation.to_string()))?;
                times.push(start.elapsed());
                dead_ends += routes.into_cells().all().iter().filter(|sides| sides.len() == 1).count();
                Ok(())
            });
            match carved {
                Err(error) if error.problems()[0].kind() == ProblemKind::Declined => return Ok(None),
                carved => carved?,
            }
        }
        times.sort();
        Ok(Some(Measurement {
            time: times[times.len() / 2],
            dead_ends: dead_ends as f64 / (width * height * times.len()) as f64,
        }))
    }
}
