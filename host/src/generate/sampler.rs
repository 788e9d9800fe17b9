//! The mazes of a run of many. Maze `i` is the first of its own draws that passes the filter.

use std::ops::Range;

use crate::error::Cause;
use crate::geometry::Size;
use crate::stats::difficulty;
use crate::{Factory, Maze, Result, seed};

/// What a maze must be like to be kept.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(next_help_heading = "Filters")]
pub(crate) struct Filter {
    /// Keep only mazes whose shortest path has at least this many moves
    #[arg(long, value_name = "MOVES", value_parser = amount)]
    pub min_length: Option<usize>,

    /// Keep only mazes whose shortest path has at most this many moves
    #[arg(long, value_name = "MOVES", value_parser = amount)]
    pub max_length: Option<usize>,

    /// Keep only mazes of at least this difficulty, as `mazehost stats` gives it
    #[arg(long, value_name = "N", value_parser = amount)]
    pub min_difficulty: Option<usize>,
}

fn amount(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "use a whole number, such as 100")
}

impl Filter {
    fn passes(self, maze: &Maze) -> bool {
        let length = maze.solution().unwrap_or_default().len();
        (self.min_length.unwrap_or(0)..=self.max_length.unwrap_or(usize::MAX)).contains(&length)
            && self.min_difficulty.is_none_or(|least| difficulty(maze) >= Some(least))
    }
}

/// One draw of one index.
pub(crate) struct Sample {
    pub index: u64,
    attempt: u64,
    /// Whether it is known to pass the filter.
    is_settled: bool,
    pub maze: Maze,
}

#[derive(Clone, Copy)]
pub(crate) struct Sampler {
    pub seed: u64,
    pub filter: Filter,
    /// How many times an index is drawn before giving up.
    pub most: u64,
}

impl Sampler {
    /// The most draws are a second or two of work, whatever the size.
    pub fn new(seed: u64, filter: Filter, size: Size) -> Self {
        Self { seed, filter, most: ((1 << 26) / (size.width * size.height) as u64).clamp(20, 100_000) }
    }

    /// The first draw of each index, with one request to the worker.
    pub fn first(self, factory: &mut Factory, indexes: Range<u64>) -> Result<Vec<Sample>> {
        self.draw(factory, indexes.map(|index| (index, 0)).collect())
    }

    /// Sampler again until the maze passes the filter and `is_wanted`. `None` if no draw does.
    pub fn settle(
        self,
        factory: &mut Factory,
        drawn: Sample,
        mut is_wanted: impl FnMut(&Maze) -> bool,
    ) -> Result<Option<Sample>> {
        let mut is_kept =
            |drawn: &Sample| (drawn.is_settled || self.filter.passes(&drawn.maze)) && is_wanted(&drawn.maze);
        let (index, mut next) = (drawn.index, drawn.attempt + 1);
        let mut kept = Some(drawn).filter(&mut is_kept);
        while kept.is_none() && next < self.most {
            // The longer it has taken, the more draws are asked for at once.
            let attempts = next..self.most.min(next + (next / 2).clamp(1, factory.chunk_len()));
            next = attempts.end;
            kept = self
                .draw(factory, attempts.map(|attempt| (index, attempt)).collect())?
                .into_iter()
                .find(&mut is_kept);
        }
        Ok(kept.map(|kept| Sample { is_settled: true, ..kept }))
    }

    fn draw(self, factory: &mut Factory, wanted: Vec<(u64, u64)>) -> Result<Vec<Sample>> {
        let seeds: Vec<_> =
            wanted.iter().map(|&(index, attempt)| seed::derived(self.seed, index, attempt)).collect();
        let mut mazes = Vec::with_capacity(seeds.len());
        factory.make_each(&seeds, None, |maze| mazes.push(maze)).map_err(|mut error| {
            if let Cause::Plugin(failure) = &mut *error.0 {
                failure.index =
                    seeds.iter().position(|&seed| Some(seed) == failure.seed).map(|at| wanted[at].0);
            }
            error
        })?;
        Ok(wanted
            .into_iter()
            .zip(mazes)
            .map(|((index, attempt), maze)| Sample { index, attempt, is_settled: false, maze })
            .collect())
    }
}
