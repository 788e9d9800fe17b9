//! Times a plugin, and counts its dead ends.

use std::num::NonZero;
use std::time::{Duration, Instant};

use mazehost_plugin_api::harness::{Board, Case, verify_whole};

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
    /// Whether an algorithm gave the same walls for each of several seeds.
    pub ignores_seed: bool,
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
        // The first case goes from the first cell to the last, unless the plugin chooses its ends.
        let Case { board, mut task, mut brief, .. } = Case::new(&self.info, size, board, 1);
        task.exit.take_if(|_| self.info.exit_is_farthest && !self.info.is_add_on);
        self.pictures.draw_into(&mut brief.pictures, size.into());
        let mut times = Vec::new();
        let mut dead_ends = 0;
        let mut first_walls = None;
        let mut ignores_seed = seeds.get() > 1 && !self.info.is_add_on;
        for seed in 0..seeds.get() {
            task.seed = seed;
            let start = Instant::now();
            let batch = Batch {
                board: &board,
                options: &self.options,
                tasks: &[task],
                brief: &brief,
                most_steps: None,
            };
            let carved = self.runner.carve(batch, |_, mut carving| {
                verify_whole(&board, &mut carving, task, &brief, &self.info)
                    .map_err(|violation| Problem::new(ProblemKind::WrongMaze, violation.to_string()))?;
                times.push(start.elapsed());
                let cells = Routes::of_plugin(size.into(), &board, carving.buffer).into_cells();
                dead_ends += cells.all().iter().filter(|sides| sides.len() == 1).count();
                ignores_seed &= first_walls.get_or_insert_with(|| cells.all().to_vec()) == cells.all();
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
            ignores_seed,
        }))
    }
}
