//! A loaded plugin, wherever it runs.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use mazehost_plugin_api::harness::{Board, Info, Plugin, StepLog, Task, prefer_huge_pages};

use super::file::{Copying, LoadFailure};
use super::worker::{Stopper, Worker};
use super::{Algorithm, file};
use crate::error::PluginFailure;
use crate::limits::Limit;
use crate::text::printable;
use crate::{Error, Result};

/// Where a plugin runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Isolation {
    /// In the caller's process. A panic becomes an error, but a crash or a hang is the caller's.
    #[default]
    InProcess,
    /// In a child process: the `mazehost` program at this path. Every failure becomes an error.
    Worker(PathBuf),
}

/// How to run a plugin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Launch {
    pub isolation: Isolation,
    pub timeout: Option<Duration>,
    /// Whether what the plugin prints in a worker is dropped, and not passed on to stderr.
    pub silent: bool,
    /// Whether the file may be rebuilt while this process lives, so that it must load copies.
    pub reloads: bool,
    /// Lets another thread end the worker.
    pub stopper: Stopper,
}

impl Launch {
    /// How long one maze on `board` may take, or loading if there is no board. `None` is for ever.
    pub(super) fn time_for(&self, board: Option<&Board>) -> Option<Duration> {
        let default = || Duration::from_secs_f64((10.0 + board.map_or(0.0, walking_seconds)).round());
        Some(self.timeout.unwrap_or_else(default)).filter(|limit| !limit.is_zero())
    }
}

/// Ample time for a random walk to reach every cell, which is the slowest honest way to carve.
///
/// A walk needs the cells times the length of any corridor among them. A thin maze is one such
/// corridor, and those in a mask are at most half as long as its edge.
fn walking_seconds(board: &Board) -> f64 {
    let (size, open) = (board.size(), board.cell_count() as f64);
    let (cells, length) = ((size.width * size.height) as f64, size.width.max(size.height) as f64);
    20e-6 * cells + 0.1e-6 * (length * length + open * mask_edge(board) as f64 / 2.0)
}

/// How many walls lie between an open cell and a masked one.
fn mask_edge(board: &Board) -> usize {
    let size = board.size();
    let mut below = board.runs().peekable();
    let edge_of = |run: Range<usize>| {
        let ((x, y), shadow) = (size.position(run.start), run.start + size.stride()..run.end + size.stride());
        while below.next_if(|other| other.end <= shadow.start).is_some() {}
        let overlap = |other: Range<usize>| other.end.min(shadow.end) - other.start.max(shadow.start);
        let stacked: usize = below.clone().take_while(|other| other.start < shadow.end).map(overlap).sum();
        let ends = usize::from(x > 0) + usize::from(x + run.len() < size.width);
        let faces = run.len() * (usize::from(y > 0) + usize::from(y + 1 < size.height));
        (ends + faces, 2 * stacked)
    };
    let (sides, shared) = board.runs().map(edge_of).fold((0, 0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
    sides - shared
}

/// What a plugin left in the buffer, not yet checked.
pub(crate) struct Carving {
    pub cells: Vec<u8>,
    pub log: Option<StepLog>,
}

/// Why a plugin delivered nothing.
pub(super) enum Mishap {
    Fault(String),
    TimedOut(Duration),
    /// Nothing that the plugin is to blame for.
    Host(Error),
}

impl Mishap {
    pub fn no_room() -> Self {
        let message = "there is not enough memory for a maze of this size; choose a smaller one";
        Self::Host(Error::refused(message.to_owned() + &Limit::Memory.hint().replacen(';', ", or", 1)))
    }
}

impl From<LoadFailure> for Mishap {
    fn from(failure: LoadFailure) -> Self {
        match failure {
            LoadFailure::Plugin(cause) => Self::Fault(cause),
            LoadFailure::Host(message) => Self::Host(Error::refused(message)),
        }
    }
}

impl Carving {
    pub(super) fn with_room_for(board: &Board, step_cap: Option<usize>) -> Result<Self, Mishap> {
        let mut cells = Vec::new();
        let no_room = |_| Mishap::no_room();
        cells.try_reserve_exact(board.size().buffer_len()).map_err(no_room)?;
        prefer_huge_pages(&mut cells);
        Ok(Self { cells, log: step_cap.map(StepLog::new) })
    }
}

enum Place {
    Here(Plugin),
    /// `None` after a failure, until the next maze starts another.
    Apart(Option<Worker>),
}

pub(crate) struct Runner {
    algorithm: Algorithm,
    launch: Launch,
    runner: Place,
}

impl Runner {
    pub fn start(algorithm: Algorithm, launch: Launch) -> Result<(Self, Info)> {
        let started = match &launch.isolation {
            Isolation::InProcess => {
                let copying = if launch.reloads { Copying::Always } else { Copying::Never };
                let plugin = file::open(&algorithm.name, algorithm.file.as_deref(), copying);
                plugin.map(|plugin| (plugin.info().clone(), Place::Here(plugin))).map_err(Mishap::from)
            }
            Isolation::Worker(_) => {
                Worker::start(&algorithm, &launch).map(|(worker, info)| (info, Place::Apart(Some(worker))))
            }
        };
        let (info, runner) = started.map_err(|mishap| blame(&algorithm, None, mishap))?;
        Ok((Self { algorithm, launch, runner }, info))
    }

    pub fn twin(&self) -> Result<Self> {
        Self::start(self.algorithm.clone(), self.launch.clone()).map(|(runner, _)| runner)
    }

    pub fn algorithm(&self) -> &Algorithm {
        &self.algorithm
    }

    /// Carves each order and hands it to `accept`, which may find fault with it.
    pub fn carve(
        &mut self,
        board: &Board,
        options: &[f64],
        tasks: &[Task],
        step_cap: Option<usize>,
        mut accept: impl FnMut(Task, Carving) -> Result<(), String>,
    ) -> Result<()> {
        let mut done = 0;
        let outcome = self.try_carve(board, options, tasks, step_cap, &mut |carving| {
            accept(tasks[done], carving).map_err(Mishap::Fault)?;
            done += 1;
            Ok(())
        });
        let Err(mishap) = outcome else { return Ok(()) };
        if let Place::Apart(worker) = &mut self.runner {
            let had_answered = worker.take().is_none_or(|worker| worker.has_answered());
            // A worker that dies loses the mazes it had not sent yet, so find the guilty seed anew.
            if !had_answered && tasks.len() - done > 1 {
                for task in &tasks[done..] {
                    self.carve(board, options, &[*task], None, accept_any)?;
                }
            }
        }
        Err(blame(&self.algorithm, Some(tasks[done].seed), mishap))
    }

    fn try_carve(
        &mut self,
        board: &Board,
        options: &[f64],
        tasks: &[Task],
        step_cap: Option<usize>,
        accept: &mut dyn FnMut(Carving) -> Result<(), Mishap>,
    ) -> Result<(), Mishap> {
        match &mut self.runner {
            Place::Here(plugin) => tasks.iter().try_for_each(|&task| {
                let mut carving = Carving::with_room_for(board, step_cap)?;
                plugin
                    .carve(board, options, task, &mut carving.cells, carving.log.as_mut())
                    .map_err(Mishap::Fault)?;
                accept(carving)
            }),
            Place::Apart(slot) => {
                let worker = match slot {
                    Some(worker) => worker,
                    None => slot.insert(Worker::start(&self.algorithm, &self.launch)?.0),
                };
                worker.request(board, options, tasks, step_cap, self.launch.time_for(Some(board)))?;
                tasks.iter().try_for_each(|_| accept(worker.receive(board, step_cap)?))
            }
        }
    }
}

#[expect(clippy::unnecessary_wraps, reason = "it stands in for a check that can fail")]
fn accept_any(_: Task, _: Carving) -> Result<(), String> {
    Ok(())
}

fn blame(algorithm: &Algorithm, seed: Option<u64>, mishap: Mishap) -> Error {
    const LONGEST_CAUSE: usize = 400;
    let (cause, remedy) = match mishap {
        Mishap::Host(error) => return error,
        Mishap::TimedOut(limit) => (
            format!("it timed out, still running after {} s", limit.as_secs_f64()),
            "If it is only slow, allow more time with `--timeout SECONDS`; 0 turns the limit off.",
        ),
        Mishap::Fault(cause) if seed.is_none() => {
            (cause, "Rebuild the file or replace it; `mazehost plugin new` shows how a plugin is built.")
        }
        Mishap::Fault(cause) => (
            cause,
            "Choose another `--algo`, or find its smallest failing case with `mazehost plugin check`.",
        ),
    };
    let plugin = if algorithm.file.is_some() { algorithm.source() } else { algorithm.to_string() };
    let cause = printable(&cause.chars().take(LONGEST_CAUSE).collect::<String>());
    PluginFailure { plugin, index: None, seed, cause, remedy: remedy.into() }.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Size;

    fn seconds(side: usize, is_open: impl FnMut(usize, usize) -> bool) -> u64 {
        let board = Board::from_fn(Size { width: side, height: side }, is_open);
        Launch::default().time_for(Some(&board)).unwrap().as_secs()
    }

    #[test]
    fn the_default_time_limit_grows_with_the_corridors_of_a_mask() {
        assert_eq!(seconds(300, |_, _| true), 12);
        assert_eq!(seconds(300, |x, y| (x, y) != (9, 9)), 12);
        // One corridor of 45,150 cells, which a walk covers in some four billion steps.
        let winds = |along: usize, across: usize| across % 2 == 0 || along == [299, 0][across / 2 % 2];
        assert_eq!([seconds(300, winds), seconds(300, |x, y| winds(y, x))], [214, 214]);
    }
}
