//! Makes a data set on several threads, each with a worker of its own.
//!
//! A thread claims a chunk of indexes, and makes and encodes it by itself. Whatever depends on
//! earlier mazes happens at a turnstile, in order, so the number of threads changes nothing.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::{Dataset, Mix, Record};
use crate::generate::turnstile::Turnstile;
use crate::problem::Result;
use crate::system::usable_jobs;

/// Takes the mazes of a data set, a chunk at a time.
pub(crate) trait Consumer: Sync {
    type Encoded;
    /// What is changed in order, such as open files.
    type State: Send;

    /// Called on any thread, and in any order.
    fn encode(&self, records: &[Record]) -> Result<Self::Encoded>;

    /// Called in order. Returns whether more is wanted.
    fn deliver(&self, encoded: Self::Encoded, state: &mut Self::State) -> Result<bool>;
}

/// What the threads that make one data set share.
struct Shared<State> {
    next_chunk: AtomicU64,
    is_over: AtomicBool,
    /// What a unique set remembers, or `None` once a chunk has failed.
    seen: Turnstile<Option<HashSet<u128>>>,
    /// The consumer's state, until the earliest failure takes its place. It is then dropped unfinished.
    delivered: Turnstile<Result<State>>,
}

impl Dataset {
    /// Feeds `consumer` from up to `jobs` threads, and returns its state at the end.
    pub(crate) fn feed<C: Consumer>(
        &self,
        consumer: &C,
        state: C::State,
        mix: Mix,
        jobs: usize,
    ) -> Result<C::State> {
        self.validate()?;
        let chunks = (self.indexes().end - self.indexes().start).div_ceil(mix.chunk_len());
        // If the system has no more processes or threads, fewer do the same work.
        let threads = chunks.min(usable_jobs(Some(jobs)) as u64);
        let other_mixes: Vec<_> = (1..threads).map_while(|_| mix.try_clone().ok()).collect();
        let shared = Shared {
            next_chunk: 0.into(),
            is_over: false.into(),
            seen: Turnstile::new(Some(HashSet::new())),
            delivered: Turnstile::new(Ok(state)),
        };
        std::thread::scope(|scope| {
            let shared = &shared;
            for other_mix in other_mixes {
                let work = move || self.work(consumer, other_mix, chunks, shared);
                // A thread that won't start leaves its chunks to the others.
                _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            self.work(consumer, mix, chunks, shared);
        });
        shared.delivered.into_inner()
    }

    fn work<C: Consumer>(&self, consumer: &C, mut mix: Mix, chunks: u64, shared: &Shared<C::State>) {
        let chunk_len = mix.chunk_len();
        let indexes = self.indexes();
        while !shared.is_over.load(Relaxed)
            && let chunk = shared.next_chunk.fetch_add(1, Relaxed)
            && chunk < chunks
        {
            let start = indexes.start + chunk * chunk_len;
            let own_indexes: Vec<_> = (start..indexes.end.min(start + chunk_len)).collect();
            let samples = self.draw(&mut mix, &own_indexes);
            // Nothing after a failed chunk is encoded, so the files of single mazes never have a hole.
            let samples = shared.seen.pass(chunk, |state| {
                let Some(seen) = state else { return Ok(Vec::new()) };
                let unique = samples.and_then(|samples| self.make_unique(&mut mix, samples, seen));
                if unique.is_err() {
                    *state = None;
                }
                unique
            });
            let encoded = samples.and_then(|samples| {
                let records: Vec<_> =
                    samples.into_iter().map(|sample| self.record(sample.index, sample.maze)).collect();
                consumer.encode(&records)
            });
            shared.delivered.pass(chunk, |delivered| {
                let Ok(state) = delivered else { return };
                match encoded.and_then(|encoded| consumer.deliver(encoded, state)) {
                    Ok(true) => {}
                    Ok(false) => shared.is_over.store(true, Relaxed),
                    Err(error) => {
                        *delivered = Err(error);
                        shared.is_over.store(true, Relaxed);
                    }
                }
            });
        }
    }
}
