//! The host's handle on a worker process.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::relay::{LastWords, StderrRelay};
use super::wire::{self, CarveRequest, MazeHeader, Ready, Refusal};
use super::wire_extras::receive_answer;
use super::{OUT_OF_MEMORY_STATUS, WORKER_FLAG};
use crate::backend::time_limit::{self, Pace};
use crate::backend::watchdog::{Watchdog, WorkerExit};
use crate::backend::{Algorithm, Batch, Carving, Info, Launch};
use crate::problem::{Problem, ProblemKind, Result};
use crate::system::Limit;
use crate::system::process::{Death, spawn_family};

/// A running worker. Dropping it kills the process, and any that it started.
pub(super) struct Worker {
    watchdog: Arc<Watchdog>,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    relay: StderrRelay,
    /// How long it may take over one answer.
    limit: Option<Duration>,
}

impl Worker {
    pub fn start(program: &Path, algorithm: &Algorithm, launch: &Launch) -> Result<(Self, Info), Problem> {
        let mut worker = Self::spawn(program, algorithm, launch)
            .map_err(|error| Problem::io(&format!("start the worker {}", program.display()), &error))?;
        worker.hear::<Ready>().map_err(|_| did_not_start(program))?;
        let loaded = worker.hear::<Result<Info, Refusal>>().map_err(|problem| match problem.kind() {
            ProblemKind::PluginFailed => {
                Problem::new(ProblemKind::PluginUnusable, format!("{} while loading", problem.message()))
            }
            _ => problem,
        })?;
        Ok((worker, loaded?))
    }

    fn spawn(program: &Path, algorithm: &Algorithm, launch: &Launch) -> io::Result<Self> {
        let (stderr_reader, stderr_writer) = io::pipe()?;
        let relay = StderrRelay::follow(stderr_reader, launch.output.clone())?;
        let first_arguments = launch.isolation.worker().map(|(_, arguments)| arguments).unwrap_or_default();
        let mut process = spawn_family(
            Command::new(program)
                .args(first_arguments)
                .args([WORKER_FLAG, &algorithm.name])
                .args(&algorithm.file)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(stderr_writer),
        )?;
        let requests = process.stdin.take().expect("stdin is piped");
        let answers = process.stdout.take().expect("stdout is piped");
        let watchdog = Watchdog::start(process, &launch.stopper)?;
        let answers = BufReader::with_capacity(1 << 16, answers);
        Ok(Self { watchdog, requests, answers, relay, limit: launch.time_for(None, Pace::of(algorithm)) })
    }

    /// Asks for some mazes, each within `limit`. If the worker dies meanwhile, [`receive`](Self::receive) finds
    /// that out, after the mazes that it did deliver.
    pub fn request(&mut self, batches: &[Batch], limit: Option<Duration>) {
        self.limit = limit;
        let mut requests = BufWriter::with_capacity(1 << 16, &mut self.requests);
        let send = || {
            batches.iter().try_for_each(|&batch| CarveRequest::send(&mut requests, batch))?;
            requests.flush()
        };
        drop(self.watchdog.within(limit, send));
    }

    /// The next maze that was asked for.
    pub fn receive(&mut self, batch: Batch) -> Result<Carving, Problem> {
        let header = self.hear::<Result<MazeHeader, Refusal>>()??;
        let mut carving = batch.empty_carving()?;
        carving.buffer.resize(batch.board.buffer_len(), 0);
        self.read_bulk(&header, batch, &mut carving).map_err(|error| self.post_mortem(&error))?;
        Ok(carving)
    }

    /// Reads all that follows a header. The plugin has returned, so this is not timed.
    fn read_bulk(
        &mut self,
        MazeHeader(header, has_answer): &MazeHeader,
        batch: Batch,
        carving: &mut Carving,
    ) -> io::Result<()> {
        self.answers.read_exact(&mut carving.buffer)?;
        if let Some(header) = header
            && let Some(log) = &mut carving.log
        {
            wire::receive_steps(&mut self.answers, header, log)?;
        }
        if *has_answer {
            carving.answer = receive_answer(&mut self.answers, batch.board)?;
        }
        Ok(())
    }

    /// Whether the process is gone, as it is after any failure that it did not report itself.
    pub fn has_ended(&self) -> bool {
        self.watchdog.has_ended()
    }

    /// Reads one message, and kills the worker if that takes longer than its limit.
    fn hear<T: DeserializeOwned>(&mut self) -> Result<T, Problem> {
        let heard = self.watchdog.within(self.limit, || wire::receive(&mut self.answers));
        heard.map_err(|error| self.post_mortem(&error))
    }

    /// Ends a worker whose pipe gave `error`, and works out what happened to it.
    fn post_mortem(&self, error: &io::Error) -> Problem {
        let failed = |cause: &str| Problem::new(ProblemKind::PluginFailed, cause);
        let WorkerExit { status, timed_out } = self.watchdog.end();
        match self.relay.finish() {
            Some(LastWords::StackOverflow) => return failed(Death::StackOverflow.cause()),
            // Under a limit on memory, the fault is more likely the limit's than the plugin's.
            Some(LastWords::OutOfMemory) if Limit::on_memory().is_some() => return Problem::out_of_memory(),
            Some(LastWords::OutOfMemory) => return failed("it ran out of memory"),
            None => {}
        }
        match (Death::of(status), status.code()) {
            (_, Some(OUT_OF_MEMORY_STATUS)) => Problem::out_of_memory(),
            (Some(Death::Killed), _) if timed_out => time_limit::timed_out(self.limit.unwrap_or_default()),
            (Some(Death::Killed), _) if error.kind() == io::ErrorKind::InvalidData => {
                failed("it garbled its answer to the host")
            }
            (Some(Death::Killed | Death::OutOfCpuTime), _) if Limit::CpuTime.is_set() => {
                Problem::new(ProblemKind::Host, "the worker was stopped, as its CPU time ran out")
                    .or_raise_limit(Some(Limit::CpuTime))
            }
            (_, Some(3)) if cfg!(windows) => {
                failed("it aborted, or called exit(3), which Windows reports alike")
            }
            (_, Some(code @ 0..=255)) => failed(&format!("it called exit({code})")),
            (Some(death), _) => failed(death.cause()),
            _ => failed(&format!("it crashed with {status}")),
        }
    }
}

fn did_not_start(program: &Path) -> Problem {
    let problem = Problem::new(ProblemKind::Host, format!("the worker {} did not start", program.display()));
    match Limit::on_memory() {
        None => problem.remedy("it must be the `mazehost` of this release, and be allowed threads and files"),
        limit => problem.or_raise_limit(limit),
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.watchdog.end();
        self.relay.finish();
    }
}
