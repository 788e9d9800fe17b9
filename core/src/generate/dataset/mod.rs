//! Many mazes from one seed. Maze `i` depends only on the settings, the seed and `i`.

#[cfg(feature = "files")]
mod jobs;
mod lookup;
mod portions;

use std::collections::HashSet;
use std::ops::Range;

#[cfg(feature = "files")]
pub(crate) use self::jobs::Consumer;
pub use self::lookup::Lookup;
pub use self::portions::{Shard, Split};
use super::sampler::{Sample, Sampler};
use super::{Factory, Filter, Mix};
use crate::key;
use crate::maze::AnyMaze;
use crate::problem::{Problem, ProblemKind, Remedy, Result};
use crate::text::counted;

/// Which mazes of a [`Factory`], or of a [`Mix`] of them, make up a data set.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Dataset, Maze};
///
/// let mut dataset = Dataset::new(1_000_000, 1);
/// dataset.filter.min_length = Some(60);
/// dataset.split = Some("train=0.9,test=0.1".parse()?);
/// for record in dataset.records(Maze::builder().size(20, 20).factory()?).take(5) {
///     assert!(record?.maze.stats().solution_length >= Some(60));
/// }
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dataset {
    /// How many mazes the whole set has.
    pub count: u64,
    /// The seed from which each maze's own is derived.
    pub seed: u64,
    /// A maze that fails this is drawn again.
    pub filter: Filter,
    /// Whether a maze with the walls of an earlier one is drawn again.
    pub unique: bool,
    /// How often one maze is drawn before giving up. `None` is a second or two of work.
    pub max_draws: Option<u64>,
    /// Makes only one slice of the set.
    #[doc(hidden)]
    pub shard: Option<Shard>,
    /// Shares the mazes out by their walls.
    pub split: Option<Split>,
}

/// One maze of a data set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Its place in the whole set, from 0.
    pub index: u64,
    /// The place of its split among [`Split::names`], if the set is split.
    pub split: Option<usize>,
    /// The maze.
    pub maze: AnyMaze,
}

impl Dataset {
    /// `count` mazes, with no filter.
    pub fn new(count: u64, seed: u64) -> Self {
        Self { count, seed, ..Self::default() }
    }

    /// The indexes of the mazes that will be made.
    #[doc(hidden)]
    pub fn indexes(&self) -> Range<u64> {
        self.shard.map_or(0..self.count, |shard| shard.slice_of(self.count))
    }

    /// Finds settings that can't go together, before any maze is made.
    ///
    /// # Errors
    ///
    /// If there are any.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), Problem> {
        if self.shard.is_some() && self.unique {
            let problem =
                Problem::conflict("a unique set looks at all earlier mazes, which a shard doesn't have");
            return Err(problem.remedy(Remedy::Unset(key::UNIQUE)).remedy(Remedy::Unset(key::SHARD)));
        }
        if self.filter.min_length.zip(self.filter.max_length).is_some_and(|(least, most)| least > most) {
            let problem =
                Problem::conflict("the least length is above the greatest, so no maze could be kept");
            return Err(problem
                .remedy("swap them")
                .remedy(Remedy::Lower(key::MIN_LENGTH))
                .remedy(Remedy::Raise(key::MAX_LENGTH)));
        }
        Ok(())
    }

    /// The mazes in order, made as they are asked for. An error ends them.
    pub fn records(&self, mix: impl Into<Mix>) -> Records<'_> {
        Records {
            dataset: self,
            mix: mix.into(),
            left: self.indexes(),
            ready: Vec::new().into_iter(),
            seen: HashSet::new(),
        }
    }

    fn sampler(&self, factory: &Factory) -> Sampler {
        let sampler = Sampler::new(self.seed, self.filter, factory.tiling());
        Sampler { most_draws: self.max_draws.unwrap_or(sampler.most_draws), ..sampler }
    }

    /// The first maze of each index that passes the filter. It may still repeat an earlier one.
    fn draw(&self, mix: &mut Mix, indexes: &[u64]) -> Result<Vec<Sample>> {
        let first = |factory: &mut Factory, share: &[u64]| {
            self.sampler(factory).first(factory, share.iter().copied())
        };
        let samples = mix.by_turns(indexes, first)?;
        self.settle(mix, samples, None)
    }

    /// In a unique set, replaces each maze that has been `seen`. Chunks must come here in their order.
    fn make_unique(
        &self,
        mix: &mut Mix,
        samples: Vec<Sample>,
        seen: &mut HashSet<u128>,
    ) -> Result<Vec<Sample>> {
        if self.unique { self.settle(mix, samples, Some(seen)) } else { Ok(samples) }
    }

    /// Replaces each maze that fails the filter, or has been `seen`.
    fn settle(
        &self,
        mix: &mut Mix,
        samples: Vec<Sample>,
        mut seen: Option<&mut HashSet<u128>>,
    ) -> Result<Vec<Sample>> {
        let wants_new = seen.is_some();
        let settle = |sample: Sample| {
            let index = sample.index;
            let factory = mix.factory(sample.index);
            let sampler = self.sampler(factory);
            let is_new =
                |maze: &AnyMaze| seen.as_mut().is_none_or(|seen| seen.insert(maze.cells.fingerprint()));
            let kept = sampler.settle(factory, sample, is_new)?;
            kept.ok_or_else(|| none_found(index, sampler.most_draws, wants_new).into())
        };
        samples.into_iter().map(settle).collect()
    }

    pub(crate) fn record(&self, index: u64, maze: AnyMaze) -> Record {
        Record { index, split: self.split.as_ref().map(|split| split.of(&maze)), maze }
    }
}

fn none_found(index: u64, draws: u64, wants_new: bool) -> Problem {
    let draws = counted(draws as usize, "draw");
    let no_maze_that = |wanted: &str| {
        Problem::new(ProblemKind::NoMazeFound, format!("no maze for index {index} {wanted} in {draws}"))
    };
    let problem = if wants_new {
        no_maze_that("was new").remedy("choose a larger size").remedy(Remedy::Lower(key::COUNT))
    } else {
        no_maze_that("passed the filters").remedy("loosen them").remedy("change the size")
    };
    problem.remedy(Remedy::Raise(key::MAX_DRAWS))
}

/// The iterator of [`Dataset::records`].
#[doc(hidden)]
pub struct Records<'a> {
    dataset: &'a Dataset,
    mix: Mix,
    /// The indexes whose mazes have not been made yet.
    left: Range<u64>,
    ready: std::vec::IntoIter<Sample>,
    seen: HashSet<u128>,
}

impl Records<'_> {
    fn make_more(&mut self) -> Result<()> {
        // Taking the range leaves it empty if this fails, and so an error ends the iterator.
        let left = std::mem::take(&mut self.left);
        let dataset = self.dataset;
        let middle = left.end.min(left.start.saturating_add(self.mix.chunk_len()));
        dataset.validate()?;
        let samples = dataset.draw(&mut self.mix, &(left.start..middle).collect::<Vec<_>>())?;
        self.ready = dataset.make_unique(&mut self.mix, samples, &mut self.seen)?.into_iter();
        self.left = middle..left.end;
        Ok(())
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0
            && !self.left.is_empty()
            && let Err(error) = self.make_more()
        {
            return Some(Err(error));
        }
        self.ready.next().map(|sample| Ok(self.dataset.record(sample.index, sample.maze)))
    }
}
