//! Measures an algorithm over many seeds.

use std::time::{Duration, Instant};

use super::sampler::Sampler;
use super::{Factory, Filter};
use crate::maze::AnyMaze;
use crate::problem::Result;

/// Means over many mazes of one factory.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Averages {
    /// The algorithm's name.
    pub name: String,
    /// How many mazes were made.
    pub count: u64,
    /// The nanoseconds a cell for the whole of making a maze: carving, verifying, loops and solving.
    pub ns_per_cell: f64,
    /// The cells with one way out.
    pub dead_ends: f64,
    /// The cells with three or more ways out.
    pub junctions: f64,
    /// The moves of a shortest path.
    pub solution_length: f64,
    /// See [`AnyMaze::difficulty`].
    pub difficulty: f64,
}

impl Factory {
    /// Measures the first `count` mazes of the data set of `seed`, and shows each to `look` afterwards.
    ///
    /// # Errors
    ///
    /// If the plugin fails.
    #[doc(hidden)]
    pub fn averages(&mut self, seed: u64, count: u64, look: &mut dyn FnMut(AnyMaze)) -> Result<Averages> {
        let sampler = Sampler::new(seed, Filter::default(), self.tiling());
        let mut time = Duration::ZERO;
        let mut dead_ends = 0;
        let mut junctions = 0;
        let mut solution_length = 0;
        let mut difficulty = 0;
        for start in (0..count).step_by(self.chunk_len() as usize) {
            let indexes = start..count.min(start + self.chunk_len());
            let began = Instant::now();
            let chunk = sampler.first(self, indexes)?;
            time += began.elapsed();
            for maze in chunk.into_iter().map(|sample| sample.maze) {
                let counts = maze.cell_counts();
                dead_ends += counts.dead_ends;
                junctions += counts.junctions;
                solution_length += maze.solution().unwrap_or_default().len();
                difficulty += maze.difficulty().unwrap_or(0);
                look(maze);
            }
        }
        let ns_per_cell = time.as_secs_f64() * 1e9 / self.tiling().cell_count() as f64 / count as f64;
        let mean = |sum: usize| sum as f64 / count as f64;
        Ok(Averages {
            name: self.algorithm().name.clone(),
            count,
            ns_per_cell,
            dead_ends: mean(dead_ends),
            junctions: mean(junctions),
            solution_length: mean(solution_length),
            difficulty: mean(difficulty),
        })
    }
}
