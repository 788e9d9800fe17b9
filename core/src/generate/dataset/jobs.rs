//! Makes a data set on several threads, each with a worker of its own.
//!
//! A thread claims a chunk of indexes, and makes and encodes it by itself. Whatever depends on
//! earlier mazes happens at a turnstile, in order, so the number of threads changes nothing.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::turnstile::Turnstile;
use super::{Dataset, Mix, Record};
use crate::problem::Result;
use crate::system::room_for_jobs;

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

struct Shared<State> {
    next_chunk: AtomicU64,
    is_over: AtomicBool,
    /// What a unique set remembers, or `None` once a chunk has failed.
    seen: Turnstile<Option<HashSet<u128>>>,
    /// The earliest failure takes the place of the state, which drops it unfinished.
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
        let twins: Vec<_> =
            (1..chunks.min(jobs.min(room_for_jobs()) as u64)).map_while(|_| mix.try_clone().ok()).collect();
        let shared = Shared {
            next_chunk: 0.into(),
            is_over: false.into(),
            seen: Turnstile::new(Some(HashSet::new())),
            delivered: Turnstile::new(Ok(state)),
        };
        std::thread::scope(|scope| {
            let shared = &shared;
            for twin in twins {
                std::thread::Builder::new()
                    .spawn_scoped(scope, move || self.work(consumer, twin, chunks, shared))
                    .ok();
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
            let samples =
                self.draw(&mut mix, &(start..indexes.end.min(start + chunk_len)).collect::<Vec<_>>());
            // Nothing after a failed chunk is encoded, so the files of single mazes never have a hole.
            let samples = shared.seen.pass(chunk, |state| {
                let Some(seen) = state else { return Ok(Vec::new()) };
                samples
                    .and_then(|samples| self.make_unique(&mut mix, samples, seen))
                    .inspect_err(|_| *state = None)
            });
            let encoded = samples.and_then(|samples| {
                consumer.encode(&samples.into_iter().map(|sample| self.record(sample)).collect::<Vec<_>>())
            });
            shared.delivered.pass(chunk, |delivered| {
                let Ok(state) = delivered else { return };
                let wants_more = encoded.and_then(|encoded| consumer.deliver(encoded, state));
                if !wants_more.map_err(|error| *delivered = Err(error)).unwrap_or(false) {
                    shared.is_over.store(true, Relaxed);
                }
            });
        }
    }
}
