//! The mazes of a data set, in any order.

use std::collections::HashSet;

use super::{Dataset, Mix, Record};
use crate::problem::{Problem, Result};

/// Makes any mazes of a data set, by their indexes. See [`Dataset::lookup`].
#[doc(hidden)]
pub struct Lookup {
    dataset: Dataset,
    mix: Mix,
    /// In a unique set, the attempt that was kept for each index so far.
    attempts: Vec<u64>,
    /// The fingerprints of the mazes that those attempts gave.
    seen: HashSet<u128>,
}

impl Dataset {
    /// Gives the mazes in any order that the caller wants.
    ///
    /// # Errors
    ///
    /// As for [`validate`](Self::validate).
    #[doc(hidden)]
    pub fn lookup(self, mix: impl Into<Mix>) -> Result<Lookup> {
        self.validate()?;
        Ok(Lookup { dataset: self, mix: mix.into(), attempts: Vec::new(), seen: HashSet::new() })
    }
}

impl Lookup {
    /// What makes the mazes.
    pub fn mix(&mut self) -> &mut Mix {
        &mut self.mix
    }

    /// From now on, gives the mazes of the set that has this seed and the same settings.
    pub fn reseed(&mut self, seed: u64) {
        self.dataset.seed = seed;
        self.attempts.clear();
        self.seen.clear();
    }

    /// Another lookup of the same set, for another thread.
    ///
    /// # Errors
    ///
    /// If a plugin won't load again.
    pub fn try_clone(&self) -> Result<Self> {
        self.dataset.clone().lookup(self.mix.try_clone()?)
    }

    /// Hands `take` the maze of each of `indexes`, a few at a time, until it returns false.
    ///
    /// In a unique set a maze depends on all before it, so those are made too, once. While that
    /// goes on, `take` is called with none.
    ///
    /// # Errors
    ///
    /// If an index is past the count, the plugin fails, or a maze can't be found.
    pub fn each(&mut self, indexes: &[u64], mut take: impl FnMut(Vec<Record>) -> bool) -> Result<()> {
        for indexes in indexes.chunks(self.mix.chunk_len() as usize) {
            let last = indexes.iter().copied().max().unwrap_or(0);
            let count = self.dataset.count;
            if last >= count {
                return Err(Problem::bad_value(format!("a set of {count} has no index {last}")).into());
            }
            while self.dataset.unique && self.attempts.len() as u64 <= last {
                self.settle_up_to(last)?;
                if !take(Vec::new()) {
                    return Ok(());
                }
            }
            let Self { dataset, mix, attempts, .. } = self;
            let samples = if dataset.unique {
                mix.by_turns(indexes, |factory, share| {
                    let kept = share.iter().map(|&index| (index, attempts[index as usize]));
                    dataset.sampler(factory).draw(factory, kept.collect())
                })
            } else {
                dataset.draw(mix, indexes)
            }?;
            if !take(samples.into_iter().map(|sample| dataset.record(sample.index, sample.maze)).collect()) {
                break;
            }
        }
        Ok(())
    }

    /// Settles the next chunk of a unique set, but no maze after `last`.
    fn settle_up_to(&mut self, last: u64) -> Result<()> {
        let Self { dataset, mix, attempts, seen } = self;
        let indexes: Vec<_> = (attempts.len() as u64..=last).take(mix.chunk_len() as usize).collect();
        // They are settled one by one, so that `seen` and `attempts` still agree after a failure.
        for sample in dataset.draw(mix, &indexes)? {
            attempts.extend(dataset.make_unique(mix, vec![sample], seen)?.iter().map(|kept| kept.attempt));
        }
        Ok(())
    }
}
