//! Runs a plugin in a child process, so that its crashes and hangs become errors.
//!
//! This contains accidents. It is not a sandbox: a shared library still has the user's rights.

mod child;
mod parent;
mod relay;
mod wire;
mod wire_extras;

use std::path::{Path, PathBuf};

pub use self::child::{OUT_OF_MEMORY_STATUS, is_worker, serve_if_asked, serve_if_worker};
use self::parent::Worker;
use super::time_limit::Pace;
use super::{Accept, Algorithm, Backend, Batch, Info, Launch};
use crate::problem::{Problem, ProblemKind, Result};

/// The first argument that makes the program a worker. It names the protocol's version, so that
/// a library and a program of different releases never misread each other.
const WORKER_FLAG: &str = "--worker-3";

/// Keeps a worker running, and starts another after a failure.
pub(super) struct WorkerBackend {
    program: PathBuf,
    algorithm: Algorithm,
    launch: Launch,
    worker: Option<Worker>,
}

impl WorkerBackend {
    pub fn start(program: &Path, algorithm: &Algorithm, launch: &Launch) -> Result<(Self, Info), Problem> {
        let (worker, info) = Worker::start(program, algorithm, launch)?;
        let backend = Self {
            program: program.into(),
            algorithm: algorithm.clone(),
            launch: launch.clone(),
            worker: Some(worker),
        };
        Ok((backend, info))
    }

    /// Carves the batches, and adds to `done` each maze that is accepted. All are asked for at once, so the worker
    /// carves the next while the host is busy with the last.
    fn try_carve(&mut self, batches: &[Batch], accept: &mut Accept, done: &mut usize) -> Result<(), Problem> {
        let pace = Pace::of(&self.algorithm);
        let largest_board = batches.iter().map(|batch| batch.board).max_by_key(|board| board.cell_count());
        let limit = self.launch.time_for(largest_board, pace);
        let worker = match &mut self.worker {
            Some(worker) => worker,
            slot => {
                let (worker, _) = Worker::start(&self.program, &self.algorithm, &self.launch)?;
                slot.insert(worker)
            }
        };
        worker.request(batches, limit);
        for &batch in batches {
            for &task in batch.tasks {
                if let Err(problem) = accept(task, worker.receive(batch)?) {
                    // The worker knows nothing of this, and may have answers left that nobody will read.
                    self.worker = None;
                    return Err(problem);
                }
                *done += 1;
            }
        }
        Ok(())
    }
}

impl Backend for WorkerBackend {
    fn carve(&mut self, batch: Batch, accept: &mut Accept) -> Result<(), (usize, Problem)> {
        let mut done = 0;
        let Err(problem) = self.try_carve(&[batch], accept, &mut done) else { return Ok(()) };
        // A worker that declines is still in good order, and is kept: a check may meet thousands of refusals.
        if problem.kind() == ProblemKind::Declined {
            return Err((done, problem));
        }
        let has_died = self.worker.take().is_some_and(|worker| worker.has_ended());
        // A worker that dies loses the mazes that it had not sent yet, so the task that killed it may be a
        // later one than `done`. Trying each alone finds out which.
        if has_died && batch.tasks.len() - done > 1 {
            for at in done..batch.tasks.len() {
                let alone = Batch { tasks: &batch.tasks[at..=at], most_steps: None, ..batch };
                self.carve(alone, &mut |_, _| Ok(())).map_err(|(_, problem)| (at, problem))?;
            }
        }
        Err((done, problem))
    }

    fn carve_each(&mut self, batches: &[Batch], accept: &mut Accept) -> Result<(), (usize, Problem)> {
        let mut done = 0;
        self.try_carve(batches, accept, &mut done).map_err(|problem| {
            // Even one that is in good order has answers left that nobody will read.
            self.worker = None;
            (done, problem)
        })
    }
}
