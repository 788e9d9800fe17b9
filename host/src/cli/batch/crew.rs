//! Makes a data set on several threads, each with a worker of its own.
//!
//! A thread claims a chunk of indexes, and makes and encodes it by itself. Whatever depends on
//! earlier mazes happens at a turnstile, in order, so the number of threads changes nothing.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use indicatif::ProgressBar;

use super::portions::Split;
use super::sink::{Parcel, Sink, Target};
use super::turnstile::Turnstile;
use crate::generate::{Sample, Sampler};
use crate::text::counted;
use crate::{Error, Factory, Maze, Result};

pub(super) struct Jobs<'a> {
    pub sampler: Sampler,
    pub indexes: Range<u64>,
    pub is_unique: bool,
    pub split: Option<&'a Split>,
    pub targets: &'a [Target<'a>],
    pub bar: ProgressBar,
}

pub(super) struct Tally {
    /// How many mazes each split has.
    pub counts: Vec<u64>,
    /// The first notice about any one maze.
    pub notice: Option<String>,
    /// The outputs that got every maze.
    pub written: Vec<String>,
}

struct Shared {
    next_chunk: AtomicU64,
    is_over: AtomicBool,
    /// What `--unique` remembers, or `None` once a chunk has failed.
    seen: Turnstile<Option<HashSet<u128>>>,
    /// The earliest failure takes the place of the outputs, which drops them unfinished.
    written: Turnstile<Result<(Vec<Sink>, Tally)>>,
}

impl Jobs<'_> {
    pub fn run(&self, factory: Factory, jobs: usize) -> Result<Tally> {
        let chunks = (self.indexes.end - self.indexes.start).div_ceil(factory.chunk_len());
        let sinks = self.targets.iter().map(Target::open).collect::<Result<_>>()?;
        // If the system has no more processes or threads, fewer do the same work.
        let twins: Vec<_> = (1..chunks.min(jobs as u64)).map_while(|_| factory.twin().ok()).collect();
        let shared = Shared {
            next_chunk: 0.into(),
            is_over: false.into(),
            seen: Turnstile::new(Some(HashSet::new())),
            written: Turnstile::new(Ok((sinks, self.empty_tally()))),
        };
        std::thread::scope(|scope| {
            let shared = &shared;
            for twin in twins {
                std::thread::Builder::new().spawn_scoped(scope, move || self.work(twin, chunks, shared)).ok();
            }
            self.work(factory, chunks, shared);
        });
        let (sinks, mut tally) = shared.written.into_inner()?;
        let open = self.targets.iter().zip(&sinks).filter(|(_, sink)| !sink.is_closed());
        tally.written = open.map(|(target, _)| target.describe()).collect();
        Sink::finish(sinks).map(|()| tally)
    }

    fn empty_tally(&self) -> Tally {
        Tally {
            counts: vec![0; self.split.map_or(1, |split| split.names().count())],
            notice: None,
            written: Vec::new(),
        }
    }

    fn work(&self, mut factory: Factory, chunks: u64, shared: &Shared) {
        let chunk_len = factory.chunk_len();
        while !shared.is_over.load(Relaxed)
            && let chunk = shared.next_chunk.fetch_add(1, Relaxed)
            && chunk < chunks
        {
            let start = self.indexes.start + chunk * chunk_len;
            let mut drawn = self.sampler.first(&mut factory, start..self.indexes.end.min(start + chunk_len));
            drawn = drawn.and_then(|drawn| self.settle(&mut factory, drawn, None));
            // Nothing after a failed chunk is packed, so the files of single mazes never have a hole.
            let drawn = shared.seen.pass(chunk, |state| {
                let Some(seen) = state else { return Ok(Vec::new()) };
                let drawn = if self.is_unique {
                    drawn.and_then(|drawn| self.settle(&mut factory, drawn, Some(seen)))
                } else {
                    drawn
                };
                drawn.inspect_err(|_| *state = None)
            });
            let packed = drawn.and_then(|drawn| self.pack(&drawn));
            shared.written.pass(chunk, |written| {
                let Ok((sinks, tally)) = written else { return };
                let delivered = packed.and_then(|packed| self.deliver(packed, sinks, tally));
                if delivered.is_err() || sinks.iter().all(Sink::is_closed) {
                    shared.is_over.store(true, Relaxed);
                }
                if let Err(error) = delivered {
                    *written = Err(error);
                }
            });
        }
    }

    /// Replaces each maze that fails the filter, or has been `seen`.
    fn settle(
        &self,
        factory: &mut Factory,
        drawn: Vec<Sample>,
        mut seen: Option<&mut HashSet<u128>>,
    ) -> Result<Vec<Sample>> {
        let (wanted, remedy) = match seen {
            Some(_) => ("was new", "choose a larger size, lower `--count`,"),
            None => ("passed the filters", "loosen them, change the size,"),
        };
        let settle = |drawn: Sample| {
            let index = drawn.index;
            let is_new = |maze: &Maze| seen.as_mut().is_none_or(|seen| seen.insert(maze.fingerprint()));
            self.sampler.settle(factory, drawn, is_new)?.ok_or_else(|| {
                let tries = counted(self.sampler.most as usize, "draw");
                Error::refused(format!(
                    "no maze for index {index} {wanted} in {tries}; {remedy} or raise `--max-draws`"
                ))
            })
        };
        drawn.into_iter().map(settle).collect()
    }

    fn pack(&self, drawn: &[Sample]) -> Result<(Vec<Parcel>, Tally)> {
        let mut parcels: Vec<_> = self.targets.iter().map(Target::parcel).collect();
        let mut tally = self.empty_tally();
        for Sample { index, maze, .. } in drawn {
            let split = self.split.map(|split| split.of(maze));
            for (target, parcel) in self.targets.iter().zip(&mut parcels) {
                target.pack(*index, maze, split, parcel)?;
            }
            tally.counts[split.map_or(0, |(number, _)| number)] += 1;
            tally.notice =
                tally.notice.or_else(|| Some(format!("index {index}: {}", maze.notices().first()?)));
        }
        Ok((parcels, tally))
    }

    fn deliver(
        &self,
        (parcels, part): (Vec<Parcel>, Tally),
        sinks: &mut [Sink],
        tally: &mut Tally,
    ) -> Result<()> {
        sinks.iter_mut().zip(&parcels).try_for_each(|(sink, parcel)| sink.append(parcel))?;
        tally.counts.iter_mut().zip(&part.counts).for_each(|(total, count)| *total += count);
        tally.notice = tally.notice.take().or(part.notice);
        self.bar.inc(part.counts.iter().sum());
        Ok(())
    }
}
