//! The host's handle on a worker process.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::relay::{LastWords, StderrRelay};
use super::watchdog::{Ending, Watchdog};
use super::wire::{self, LogHeader, Ready, Refusal, Request};
use super::{OUT_OF_MEMORY_STATUS, WORKER_FLAG};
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
        let (heard, printer) = io::pipe()?;
        let relay = StderrRelay::follow(heard, launch.output.clone())?;
        let mut process = spawn_family(
            Command::new(program)
                .args(launch.isolation.worker().map_or(&[][..], |(_, arguments)| arguments))
                .args([WORKER_FLAG, &algorithm.name])
                .args(&algorithm.file)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(printer),
        )?;
        let (requests, answers) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let watchdog = Watchdog::start(process, &launch.stopper)?;
        let answers = BufReader::with_capacity(1 << 16, answers);
        Ok(Self { watchdog, requests, answers, relay, limit: launch.time_for(None) })
    }

    /// Asks for some mazes, each within `limit`.
    pub fn request(&mut self, batch: Batch, limit: Option<Duration>) -> Result<(), Problem> {
        self.limit = limit;
        let mut requests = BufWriter::new(&mut self.requests);
        let sent = self
            .watchdog
            .within(limit, || Request::send(&mut requests, batch).and_then(|()| requests.flush()));
        drop(requests);
        sent.map_err(|error| self.post_mortem(&error))
    }

    /// The next maze that was asked for.
    pub fn receive(&mut self, batch: Batch) -> Result<Carving, Problem> {
        let header = self.hear::<Result<Option<LogHeader>, Refusal>>()??;
        let mut carving = batch.room_for_one()?;
        carving.buffer.resize(batch.board.buffer_len(), 0);
        // The plugin has returned, so the rest takes no time of its own.
        let read =
            self.answers.read_exact(&mut carving.buffer).and_then(|()| match (&header, &mut carving.log) {
                (Some(header), Some(log)) => wire::receive_steps(&mut self.answers, header, log),
                _ => Ok(()),
            });
        read.map(|()| carving).map_err(|error| self.post_mortem(&error))
    }

    /// Whether its last failure was one that it did not live to report.
    pub fn has_ended(&self) -> bool {
        self.watchdog.has_ended()
    }

    fn hear<T: DeserializeOwned>(&mut self) -> Result<T, Problem> {
        let heard = self.watchdog.within(self.limit, || wire::receive(&mut self.answers));
        heard.map_err(|error| self.post_mortem(&error))
    }

    fn post_mortem(&self, error: &io::Error) -> Problem {
        let Ending { status, timed_out } = self.watchdog.end();
        let cause = match (self.relay.finish(), Death::of(status), status.code()) {
            (Some(LastWords::StackOverflow), ..) => "it overflowed its stack".into(),
            (Some(LastWords::OutOfMemory), ..) if Limit::on_memory().is_none() => {
                "it ran out of memory".into()
            }
            (Some(LastWords::OutOfMemory), ..) | (.., Some(OUT_OF_MEMORY_STATUS)) => {
                return Problem::out_of_memory();
            }
            (_, Some(Death::Killed), _) if timed_out => {
                let seconds = self.limit.unwrap_or_default().as_secs_f64();
                return Problem::new(
                    ProblemKind::PluginTimedOut,
                    format!("it timed out, still running after {seconds} s"),
                );
            }
            (_, Some(Death::Killed), _) if error.kind() == io::ErrorKind::InvalidData => {
                "it garbled its answer to the host".into()
            }
            (_, Some(Death::Killed | Death::OutOfCpuTime), _) if Limit::CpuTime.is_set() => {
                return Problem::new(ProblemKind::Host, "the worker was stopped, as its CPU time ran out")
                    .or_raise(Some(Limit::CpuTime));
            }
            (.., Some(code @ 0..=255)) => format!("it called exit({code})"),
            (_, Some(Death::Killed), _) => {
                "it was killed (SIGKILL), perhaps for using too much memory".into()
            }
            (_, Some(Death::Segfault), _) => "it crashed with a segmentation fault (SIGSEGV)".into(),
            (_, Some(Death::Abort), _) => "it aborted (SIGABRT)".into(),
            _ => format!("it crashed with {status}"),
        };
        Problem::new(ProblemKind::PluginFailed, cause)
    }
}

fn did_not_start(program: &Path) -> Problem {
    let problem = Problem::new(ProblemKind::Host, format!("the worker {} did not start", program.display()));
    match Limit::on_memory() {
        None => problem.remedy("it must be the `mazehost` of this release, and be allowed threads and files"),
        limit => problem.or_raise(limit),
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.watchdog.end();
        self.relay.finish();
    }
}
