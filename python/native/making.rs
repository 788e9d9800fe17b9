//! Makes many mazes of a data set, on several cores if each takes long.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use mazehost::generate::{Lookup, Record};
use pyo3::prelude::*;

/// If a maze takes this long, more threads pay for themselves.
const SLOW_MAZE: Duration = Duration::from_millis(1);
/// So many portions in a row must be slow, as one or two may only have been held up.
const TELLING_PORTIONS: usize = 3;

/// How many mazes have been made so far. Another thread reads it, to show the progress.
#[pyclass(frozen, from_py_object, module = "_mazehost.native")]
#[derive(Clone, Default)]
pub struct Tally(Arc<AtomicUsize>);

#[pymethods]
impl Tally {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn count(&self) -> usize {
        self.0.load(Relaxed)
    }
}

/// Hands `take` the mazes of `indexes` in order, a few at a time, until it returns false. It uses up to `jobs`
/// threads.
pub fn make_each(
    lookup: &mut Lookup,
    indexes: &[u64],
    jobs: usize,
    tally: &Tally,
    mut take: impl FnMut(Vec<Record>) -> bool,
) -> mazehost::Result<()> {
    let mut count_and_take = |records: Vec<Record>| {
        tally.0.fetch_add(records.len(), Relaxed);
        take(records)
    };
    let mut made = 0;
    let mut slow_portions = 0;
    let mut is_wanted = true;
    while is_wanted && made < indexes.len() {
        let left = &indexes[made..];
        if slow_portions >= TELLING_PORTIONS && jobs > 1 && left.len() > 1 {
            return make_on_threads(lookup, left, jobs.min(left.len()), count_and_take);
        }
        // The portions start at one maze and double while they are quick, so the tally never stands still for long.
        let portion = &left[..left.len().min(if slow_portions > 0 { 1 } else { made.max(1) })];
        let start = Instant::now();
        lookup.each(portion, |records| {
            is_wanted = count_and_take(records);
            is_wanted
        })?;
        made += portion.len();
        let is_slow = start.elapsed().div_f64(portion.len() as f64) > SLOW_MAZE;
        slow_portions = if is_slow { slow_portions + 1 } else { 0 };
    }
    Ok(())
}

/// Each thread claims the next maze when it is free, as some mazes take far longer than others.
fn make_on_threads(
    lookup: &mut Lookup,
    indexes: &[u64],
    jobs: usize,
    mut take: impl FnMut(Vec<Record>) -> bool,
) -> mazehost::Result<()> {
    // If the system has no more processes or threads, fewer do the same work.
    let mut others: Vec<_> = (1..jobs).map_while(|_| lookup.try_clone().ok()).collect();
    let next_place = &AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(jobs);
        for (number, lookup) in [lookup].into_iter().chain(&mut others).enumerate() {
            let sender = sender.clone();
            let work = move || {
                loop {
                    let place = next_place.fetch_add(1, Relaxed);
                    let Some(&index) = indexes.get(place) else { break };
                    // Sending fails once nobody takes any more.
                    if sender.send((place, make_one(lookup, index))).is_err() {
                        break;
                    }
                }
            };
            if let (Err(error), 0) = (std::thread::Builder::new().spawn_scoped(scope, work), number) {
                return Err(mazehost::Error::io("start a thread", error));
            }
        }
        drop(sender);
        let mut early = HashMap::new();
        let mut due = 0;
        for (place, made) in receiver {
            early.insert(place, made);
            while let Some(made) = early.remove(&due) {
                if !take(made?) {
                    return Ok(());
                }
                due += 1;
            }
        }
        Ok(())
    })
}

pub fn make_one(lookup: &mut Lookup, index: u64) -> mazehost::Result<Vec<Record>> {
    let mut made = Vec::new();
    lookup.each(&[index], |records| {
        made.extend(records);
        true
    })?;
    Ok(made)
}
