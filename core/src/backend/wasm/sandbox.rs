//! The backend of a `.wasm` file in this process. It keeps the time itself, as no worker is there to be killed.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use mazehost_plugin_api::harness::{Board, Plugin, PluginError};

use super::interpreter::Interpreter;
use super::vet::MOST_MIB;
use super::{Call, Engine, Listener, plugin_of};
use crate::backend::plugin_file::{FileVersion, unreadable};
use crate::backend::time_limit::{Pace, timed_out};
use crate::backend::{Accept, Backend, Batch, Launch, unusable};
use crate::problem::{Problem, Result};
use crate::text::fill_to;

pub(in crate::backend) struct Sandbox {
    pub plugin: Arc<Plugin>,
    timer: Arc<Timer>,
}

/// The time limit of each call, which depends on the board, and whether a call has passed it.
struct Timer {
    launch: Launch,
    state: Mutex<TimerState>,
}

#[derive(Default)]
struct TimerState {
    limit: Option<Duration>,
    has_run_out: bool,
}

/// The interpreter as an [`Engine`].
struct TimedInterpreter {
    interpreter: Interpreter,
    timer: Arc<Timer>,
}

impl Sandbox {
    /// Reads the file, which may then be overwritten, and asks the module what it is.
    pub fn open(path: &Path, launch: &Launch) -> Result<Self, Problem> {
        // This refuses a pipe, which opening would wait on.
        FileVersion::of(path)?;
        let mut bytes = Vec::new();
        // One byte more than is allowed shows that a file is too large.
        let read = File::open(path).and_then(|file| fill_to((MOST_MIB << 20) as u64 + 1, file, &mut bytes));
        read.map_err(|error| unreadable(path, &error))?;

        let timer = Arc::new(Timer { launch: launch.clone(), state: Mutex::default() });
        timer.set_for(None);
        let plugin = contained(|| Interpreter::new(bytes))
            .and_then(|interpreter| plugin_of(TimedInterpreter { interpreter, timer: Arc::clone(&timer) }))
            .map_err(|PluginError(cause)| timer.explain(unusable(cause)))?;
        Ok(Self { plugin: Arc::new(plugin), timer })
    }
}

impl Backend for Sandbox {
    fn carve(&mut self, batch: Batch, accept: &mut Accept) -> Result<(), (usize, Problem)> {
        self.timer.set_for(Some(batch.board));
        self.plugin.carve(batch, accept).map_err(|(at, problem)| (at, self.timer.explain(problem)))
    }
}

impl Timer {
    fn state(&self) -> MutexGuard<'_, TimerState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sets the limit for each maze on `board`, or for loading.
    fn set_for(&self, board: Option<&Board>) {
        *self.state() =
            TimerState { limit: self.launch.time_for(board, Pace::Interpreted), has_run_out: false };
    }

    /// Fails if a call that began at `start` must end.
    fn check(&self, start: Instant) -> Result<(), PluginError> {
        let mut state = self.state();
        state.has_run_out = state.limit.is_some_and(|limit| start.elapsed() > limit);
        if state.has_run_out || self.launch.stopper.is_stopped() {
            return Err(PluginError("it was stopped".into()));
        }
        Ok(())
    }

    /// The problem of a module that was too slow, or else `problem` itself.
    fn explain(&self, problem: Problem) -> Problem {
        match *self.state() {
            TimerState { limit: Some(limit), has_run_out: true } => timed_out(limit),
            _ => problem,
        }
    }
}

impl Engine for TimedInterpreter {
    fn run(&self, call: Call, listener: &mut Listener) -> Result<(), PluginError> {
        let start = Instant::now();
        contained(|| self.interpreter.run(call, listener, &|| self.timer.check(start)))
    }

    fn print(&self, line: &str) {
        self.timer.launch.output.pass_on(line);
    }
}

/// Does `work`, in which a strange module might find a fault of the interpreter's own.
fn contained<T>(work: impl FnOnce() -> Result<T, PluginError>) -> Result<T, PluginError> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(PluginError("it made the interpreter panic".into())))
}
