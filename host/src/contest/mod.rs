//! Runs other people's programs on the same mazes, and judges them.
//!
//! An [`Entrant`] is started anew for each maze, and `process` keeps it within its limits. What it prints goes
//! to the referee of its protocol, in `solver` or in `mouse`, whose verdict becomes a [`Run`]. A [`Standing`]
//! sums up the runs of one entrant.

mod entrant;
mod mouse;
mod process;
mod run;
mod solver;
mod standing;
mod streams;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use mazehost_core::{AnyMaze, Error, Format, Result};

pub(crate) use self::entrant::{Entrant, entrants, pasted_name};
#[cfg(feature = "fuzzing")]
pub use self::mouse::fuzz_mouse;
pub(crate) use self::mouse::{MOST_COMMANDS, USUAL_COMMANDS};
use self::process::Launcher;
pub(crate) use self::run::{Outcome, Run};
pub(crate) use self::solver::{handout_format, handout_style};
pub(crate) use self::standing::{Standing, rank};
use crate::system::Families;

/// Looking for the processes that programs have left behind takes some milliseconds, so it is done only so often.
const STRAYS_EVERY: Duration = Duration::from_millis(100);

/// One maze of a contest.
pub(crate) struct ContestMaze {
    pub name: String,
    pub maze: AnyMaze,
    /// The command that makes it again, if that is known.
    pub command: Option<String>,
}

/// How a program learns of its maze, and gives its answer.
#[derive(Clone, Copy)]
pub(crate) enum Protocol {
    /// It reads the whole maze, and prints a path. With no format, it gets the one that suits the grid.
    Text { format: Option<Format> },
    /// It is a mouse for the mms simulator. With no limit, it gets the one that suits the size of the maze.
    Mms { most_commands: Option<u64> },
}

pub(crate) struct Contest<'a> {
    pub entrants: &'a [Entrant],
    pub tasks: &'a [ContestMaze],
    pub protocol: Protocol,
    /// The time for each run.
    pub timeout: Option<Duration>,
    /// How many bytes the replay of each run may have, if replays are wanted.
    pub replay_room: Option<usize>,
}

impl Contest<'_> {
    pub fn run_count(&self) -> usize {
        self.entrants.len() * self.tasks.len()
    }

    /// Holds up to `jobs` runs at once, and tells `progress` of each as it ends. `take` gets the number of the
    /// entrant with each run, and gets them in order: all of the first entrant's, and then those of the next.
    pub fn hold(
        &self,
        jobs: usize,
        progress: &(dyn Fn() + Sync),
        mut take: impl FnMut(usize, Run) -> Result<()>,
    ) -> Result<()> {
        let families = Families::new().map_err(|error| Error::io("listen for signals", error))?;
        let launcher = Launcher { families: &families, timeout: self.timeout };
        let next = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(jobs);
            for _ in 0..jobs.min(self.run_count()) {
                let sender = sender.clone();
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let work = move || {
                    for number in numbers.take_while(|&number| number < self.run_count()) {
                        let run = self.run(number, launcher);
                        progress();
                        // Nobody listens any more once the contest has failed.
                        if sender.send((number, run)).is_err() {
                            break;
                        }
                    }
                };
                let spawned = std::thread::Builder::new().spawn_scoped(scope, work);
                spawned.map_err(|error| Error::io("start a thread", error))?;
            }
            drop(sender);
            take_in_order(&finished, &families, |number, run| take(number / self.tasks.len(), run))
        })
    }

    fn run(&self, number: usize, launcher: Launcher) -> Result<Run> {
        let entrant = &self.entrants[number / self.tasks.len()];
        let task = &self.tasks[number % self.tasks.len()];
        let (conduct, verdict) = match self.protocol {
            Protocol::Text { format } => {
                solver::run(entrant, &task.maze, format, self.replay_room, launcher)?
            }
            Protocol::Mms { most_commands } => {
                mouse::run(entrant, &task.maze, most_commands, self.replay_room, launcher)?
            }
        };
        Ok(Run::new(entrant, task, conduct, verdict))
    }
}

/// Hands the runs to `take` by their numbers, from 0 up, and clears up after them meanwhile.
fn take_in_order(
    finished: &Receiver<(usize, Result<Run>)>,
    families: &Families,
    mut take: impl FnMut(usize, Run) -> Result<()>,
) -> Result<()> {
    let mut early = BTreeMap::new();
    let mut awaited = 0;
    let mut last_cleared = Instant::now();
    loop {
        match finished.recv_timeout(STRAYS_EVERY) {
            Ok((number, run)) => drop(early.insert(number, run?)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        while let Some(run) = early.remove(&awaited) {
            take(awaited, run)?;
            awaited += 1;
        }
        if last_cleared.elapsed() >= STRAYS_EVERY {
            families.kill_strays();
            last_cleared = Instant::now();
        }
    }
}
