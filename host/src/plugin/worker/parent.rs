//! The host's handle on a worker process.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use mazehost_plugin_api::harness::{Board, Info, Task};
use rustix::process::{Pid, Signal, kill_process_group};

use super::WORKER_FLAG;
use super::relay::{LastWords, StderrRelay};
use super::wire::{self, LogHeader, Ready, Request};
use crate::limits::Limit;
use crate::plugin::file::LoadFailure;
use crate::plugin::runner::Mishap;
use crate::plugin::{Algorithm, Carving, Launch};
use crate::{Error, Isolation};

/// Ends, from another thread, the worker last started with it, and any that is started later.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stopper(Arc<Mutex<(Weak<UnixStream>, bool)>>);

impl Stopper {
    pub fn stop(&self) {
        self.update(|(_, is_stopped)| *is_stopped = true);
    }

    fn update(&self, change: impl FnOnce(&mut (Weak<UnixStream>, bool))) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut state);
        if let (Some(socket), true) = (state.0.upgrade(), state.1) {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }
}

/// A stopper is no part of what settings mean.
impl PartialEq for Stopper {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Stopper {}

/// A running worker. Dropping it kills the process, and any that it started.
pub(crate) struct Worker {
    process: Child,
    ended: Option<ExitStatus>,
    socket: Arc<UnixStream>,
    input: BufReader<UnixStream>,
    relay: StderrRelay,
    limit: Option<Duration>,
}

impl Worker {
    pub(in crate::plugin) fn start(algorithm: &Algorithm, launch: &Launch) -> Result<(Self, Info), Mishap> {
        let Isolation::Worker(program) = &launch.isolation else {
            unreachable!("only an engine that runs apart has a worker")
        };
        let mut worker = Self::spawn(program, algorithm, launch).map_err(|error| {
            Mishap::Host(Error::io(format!("start the worker {}", program.display()), error))
        })?;
        let ready =
            worker.set_limit(launch.time_for(None)).and_then(|()| wire::receive::<Ready>(&mut worker.input));
        if let Err(error) = ready {
            return Err(match worker.post_mortem(&error) {
                Mishap::Host(error) => Mishap::Host(error),
                _ => Mishap::Host(Error::refused(did_not_start(program))),
            });
        }
        let greeting = wire::receive::<Result<Info, LoadFailure>>(&mut worker.input);
        match greeting.map_err(|error| worker.post_mortem(&error)) {
            Ok(loaded) => Ok((worker, loaded?)),
            Err(Mishap::Fault(cause)) => Err(Mishap::Fault(format!("{cause} while loading"))),
            Err(other) => Err(other),
        }
    }

    fn spawn(program: &Path, algorithm: &Algorithm, launch: &Launch) -> io::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let input = BufReader::with_capacity(1 << 16, socket.try_clone()?);
        let (heard, printer) = io::pipe()?;
        let relay = StderrRelay::follow(heard, launch.silent)?;
        let process = Command::new(program)
            .arg0("mazehost")
            .args([WORKER_FLAG, &algorithm.name])
            .args(&algorithm.file)
            .stdin(OwnedFd::from(far_end))
            .stdout(printer.try_clone()?)
            .stderr(printer)
            .process_group(0)
            .spawn()?;
        let socket = Arc::new(socket);
        launch.stopper.update(|(watched, _)| *watched = Arc::downgrade(&socket));
        Ok(Self { process, ended: None, socket, input, relay, limit: None })
    }

    /// Asks for some mazes, each within `limit`.
    pub(in crate::plugin) fn request(
        &mut self,
        board: &Board,
        options: &[f64],
        tasks: &[Task],
        step_cap: Option<usize>,
        limit: Option<Duration>,
    ) -> Result<(), Mishap> {
        let request = Request {
            size: board.size(),
            run_count: board.runs().len(),
            options: options.into(),
            tasks: tasks.into(),
            step_cap,
        };
        let sent = self.set_limit(limit).and_then(|()| {
            let mut output = BufWriter::new(&*self.socket);
            wire::send(&mut output, &request)?;
            wire::send_runs(&mut output, board)?;
            output.flush()
        });
        sent.map_err(|error| self.post_mortem(&error))
    }

    /// The next maze that was asked for.
    pub(in crate::plugin) fn receive(
        &mut self,
        board: &Board,
        step_cap: Option<usize>,
    ) -> Result<Carving, Mishap> {
        let header: Result<Option<LogHeader>, String> =
            wire::receive(&mut self.input).map_err(|error| self.post_mortem(&error))?;
        let header = header.map_err(Mishap::Fault)?;
        let mut carving = Carving::with_room_for(board, step_cap)?;
        carving.cells.resize(board.size().buffer_len(), 0);
        let read =
            self.input.read_exact(&mut carving.cells).and_then(|()| match (&header, &mut carving.log) {
                (Some(header), Some(log)) => wire::receive_steps(&mut self.input, header, log),
                _ => Ok(()),
            });
        read.map(|()| carving).map_err(|error| self.post_mortem(&error))
    }

    /// Whether its last failure, if any, was one that it lived to report.
    pub(in crate::plugin) fn has_answered(&self) -> bool {
        self.ended.is_none()
    }

    fn set_limit(&mut self, limit: Option<Duration>) -> io::Result<()> {
        if std::mem::replace(&mut self.limit, limit) != limit {
            self.socket.set_read_timeout(limit)?;
            self.socket.set_write_timeout(limit)?;
        }
        Ok(())
    }

    /// Ends the process and all that it started, and returns how it ended.
    fn end(&mut self) -> Option<ExitStatus> {
        if self.ended.is_none() {
            let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
            let _ = self.process.kill();
            self.ended = self.process.wait().ok();
        }
        self.ended
    }

    fn post_mortem(&mut self, error: &io::Error) -> Mishap {
        let status = self.end().unwrap_or_default();
        let last_words = self.relay.finish();
        let signal = status.signal().and_then(Signal::from_named_raw);
        let is_timeout = matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut);
        Mishap::Fault(match (last_words, signal, status.code()) {
            (Some(LastWords::StackOverflow), ..) => "it overflowed its stack".into(),
            (Some(LastWords::PluginOutOfMemory), ..) if !Limit::Memory.is_set() => {
                "it ran out of memory".into()
            }
            (Some(_), ..) => return Mishap::no_room(),
            (_, Some(Signal::KILL), _) if is_timeout => {
                return Mishap::TimedOut(self.limit.unwrap_or_default());
            }
            (_, Some(Signal::KILL), _) if error.kind() == io::ErrorKind::InvalidData => {
                "it garbled its answer to the host".into()
            }
            (_, Some(Signal::KILL | Signal::XCPU), _) if Limit::CpuTime.is_set() => {
                let message =
                    format!("the worker was stopped, as its CPU time ran out{}", Limit::CpuTime.hint());
                return Mishap::Host(Error::refused(message));
            }
            (_, Some(Signal::KILL), _) => "it was killed (SIGKILL), perhaps for using too much memory".into(),
            (_, Some(Signal::SEGV), _) => "it crashed with a segmentation fault (SIGSEGV)".into(),
            (_, Some(Signal::ABORT), _) => "it aborted (SIGABRT)".into(),
            (.., Some(code)) => format!("it called exit({code})"),
            _ => format!("it crashed with {status}"),
        })
    }
}

fn did_not_start(program: &Path) -> String {
    let remedy = match Limit::Memory.hint() {
        hint if hint.is_empty() => {
            "; it must be the `mazehost` of this release, and be allowed threads and files".into()
        }
        hint => hint,
    };
    format!("the worker {} did not start{remedy}", program.display())
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.end();
        self.relay.finish();
    }
}
