//! The mazes of a run of many. Maze `i` is the first of its own draws that passes the filter, and that no
//! add-on declines.

use std::ops::Range;

use super::{Factory, seed};
use crate::key;
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Error, Location, Problem, ProblemKind, Result};

/// If an add-on declines so many draws of one maze, it is the settings that don't suit it.
const MOST_DECLINES: u64 = 200;

/// What a maze must be like to be kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// The fewest moves of its shortest path.
    pub min_length: Option<usize>,
    /// The most moves of its shortest path.
    pub max_length: Option<usize>,
    /// Its least [difficulty](AnyMaze::difficulty).
    pub min_difficulty: Option<usize>,
}

impl Filter {
    fn passes(self, maze: &AnyMaze) -> bool {
        let length = maze.solution().unwrap_or_default().len();
        (self.min_length.unwrap_or(0)..=self.max_length.unwrap_or(usize::MAX)).contains(&length)
            && self.min_difficulty.is_none_or(|least| maze.difficulty() >= Some(least))
    }
}

/// One draw of one index.
pub(super) struct Sample {
    pub index: u64,
    pub attempt: u64,
    /// Whether it is known to pass the filter.
    is_settled: bool,
    pub maze: AnyMaze,
}

/// Draws the mazes of one run, each from a seed that is derived from its index and its attempt.
#[derive(Clone, Copy)]
pub(super) struct Sampler {
    pub seed: u64,
    pub filter: Filter,
    /// How many times an index is drawn before giving up.
    pub most_draws: u64,
}

impl Sampler {
    /// It gives up on an index after a second or two of work, whatever the size.
    pub fn new(seed: u64, filter: Filter, tiling: Tiling) -> Self {
        Self { seed, filter, most_draws: ((1 << 26) / tiling.cell_count() as u64).clamp(20, 100_000) }
    }

    /// The first draw of each index that is a maze. Unless an add-on declines one, it is one request to the worker.
    pub fn first(self, factory: &mut Factory, indexes: impl Iterator<Item = u64>) -> Result<Vec<Sample>> {
        let indexes: Vec<_> = indexes.collect();
        match self.draw(factory, indexes.iter().map(|&index| (index, 0)).collect()) {
            Err(error) if is_declined_by_add_on(&error) => {
                indexes.into_iter().map(|index| self.first_accepted(factory, index)).collect()
            }
            drawn => drawn,
        }
    }

    /// Draws again until the maze passes the filter and `is_wanted`. `None` if no draw does.
    pub fn settle(
        self,
        factory: &mut Factory,
        sample: Sample,
        mut is_wanted: impl FnMut(&AnyMaze) -> bool,
    ) -> Result<Option<Sample>> {
        let mut is_kept = |sample: &Sample| {
            (sample.is_settled || self.filter.passes(&sample.maze)) && is_wanted(&sample.maze)
        };
        let index = sample.index;
        let mut next = sample.attempt + 1;
        let mut kept = Some(sample).filter(&mut is_kept);
        while kept.is_none() && next < self.most_draws {
            // The longer it has taken, the more draws are asked for at once.
            let at_once = (next / 2).clamp(1, factory.chunk_len());
            let attempts = next..self.most_draws.min(next + at_once);
            next = attempts.end;
            kept = self.accepted(factory, index, attempts)?.into_iter().find(&mut is_kept);
        }
        Ok(kept.map(|kept| Sample { is_settled: true, ..kept }))
    }

    /// The first draw of `index` that no add-on declines.
    fn first_accepted(self, factory: &mut Factory, index: u64) -> Result<Sample> {
        let mut attempt = 0;
        loop {
            match self.draw(factory, vec![(index, attempt)]) {
                Err(error)
                    if is_declined_by_add_on(&error) && attempt + 1 < MOST_DECLINES.min(self.most_draws) =>
                {
                    attempt += 1;
                }
                drawn => return Ok(drawn?.remove(0)),
            }
        }
    }

    /// Those of these draws of `index` that no add-on declines.
    fn accepted(self, factory: &mut Factory, index: u64, attempts: Range<u64>) -> Result<Vec<Sample>> {
        match self.draw(factory, attempts.clone().map(|attempt| (index, attempt)).collect()) {
            Err(error) if is_declined_by_add_on(&error) => {}
            drawn => return drawn,
        }
        let mut samples = Vec::new();
        for attempt in attempts {
            match self.draw(factory, vec![(index, attempt)]) {
                Err(error) if is_declined_by_add_on(&error) => {}
                drawn => samples.extend(drawn?),
            }
        }
        Ok(samples)
    }

    /// Makes a maze for each pair of an index and an attempt.
    pub fn draw(self, factory: &mut Factory, wanted: Vec<(u64, u64)>) -> Result<Vec<Sample>> {
        let seeds: Vec<_> =
            wanted.iter().map(|&(index, attempt)| seed::derived(self.seed, index, attempt)).collect();
        // A plugin's failure names only the seed, and the user knows a maze by its index.
        let with_index = |problem: Problem| {
            let mut location = problem.location().cloned();
            if let Some(Location::Plugin { seed, index, .. }) = &mut location {
                let failed = seeds.iter().zip(&wanted).find(|&(&own, _)| Some(own) == *seed);
                *index = failed.map(|(_, &(index, _))| index);
            }
            problem.at(location)
        };
        let mazes = factory.make_each(&seeds, None).map_err(|error| error.map_problems(with_index))?;
        Ok(wanted
            .into_iter()
            .zip(mazes)
            .map(|((index, attempt), maze)| Sample { index, attempt, is_settled: false, maze })
            .collect())
    }
}

/// An add-on judges each maze, so it may well take the next.
fn is_declined_by_add_on(error: &Error) -> bool {
    error
        .problems()
        .iter()
        .all(|problem| problem.kind() == ProblemKind::Declined && problem.key() == Some(key::ADD))
}
