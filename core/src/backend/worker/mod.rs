//! Runs a plugin in a child process, so that its crashes and hangs become errors.
//!
//! This contains accidents. It is not a sandbox: the plugin still has the user's rights.

mod child;
mod parent;
mod relay;
mod watchdog;
mod wire;

use std::path::{Path, PathBuf};

pub use self::child::{OUT_OF_MEMORY_STATUS, is_worker, serve_if_asked, serve_if_worker};
use self::parent::Worker;
pub use self::watchdog::Stopper;
use super::{Accept, Algorithm, Backend, Batch, Info, Launch};
use crate::problem::{Problem, ProblemKind, Result};

/// The first argument that makes the program a worker. It names the protocol's version, so that
/// a library and a program of different releases never misread each other.
const WORKER_FLAG: &str = "--worker-2";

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
        Ok((
            Self {
                program: program.into(),
                algorithm: algorithm.clone(),
                launch: launch.clone(),
                worker: Some(worker),
            },
            info,
        ))
    }

    /// Counts the mazes that were accepted in `done`.
    fn try_carve(&mut self, batch: Batch, accept: &mut Accept, done: &mut usize) -> Result<(), Problem> {
        let worker = match &mut self.worker {
            Some(worker) => worker,
            slot => slot.insert(Worker::start(&self.program, &self.algorithm, &self.launch)?.0),
        };
        worker.request(batch, self.launch.time_for(Some(batch.board)))?;
        for &task in batch.tasks {
            accept(task, worker.receive(batch)?)?;
            *done += 1;
        }
        Ok(())
    }
}

impl Backend for WorkerBackend {
    fn carve(&mut self, batch: Batch, accept: &mut Accept) -> Result<(), (usize, Problem)> {
        let mut done = 0;
        let Err(problem) = self.try_carve(batch, accept, &mut done) else { return Ok(()) };
        // A worker that declines has answered in full, and a check may be declined thousands of times.
        if problem.kind() == ProblemKind::Declined {
            return Err((done, problem));
        }
        let has_died = self.worker.take().is_some_and(|worker| worker.has_ended());
        // A worker that dies loses the mazes it had not sent yet, so find the guilty seed anew.
        if has_died && batch.tasks.len() - done > 1 {
            for at in done..batch.tasks.len() {
                let alone = Batch { tasks: &batch.tasks[at..=at], most_steps: None, ..batch };
                self.carve(alone, &mut |_, _| Ok(())).map_err(|(_, problem)| (at, problem))?;
            }
        }
        Err((done, problem))
    }
}
