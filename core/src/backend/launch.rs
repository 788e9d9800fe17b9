//! How a plugin is to be run.

use std::ffi::OsString;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use mazehost_plugin_api::harness::Board;

use super::time_limit::{Pace, default_time_limit};
use super::watchdog::Stopper;
use crate::problem::{Error, Result};
use crate::text::printable;

/// Where a plugin runs.
///
/// ```no_run
/// # use mazehost_core as mazehost;
/// use mazehost::{Isolation, Maze};
///
/// // If `spiral` crashes or hangs, this is an error, and the program goes on.
/// let maze = Maze::builder()
///     .plugins("plugins")
///     .algorithm("spiral")
///     .isolation(Isolation::Worker("mazehost".into()))
///     .build()?;
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Isolation {
    /// In the caller's process. A panic becomes an error, but a crash or a hang of native code is the
    /// caller's. Every failure of a `.wasm` plugin becomes an error.
    #[default]
    InProcess,
    /// In a child process: the `mazehost` program at this path. Every failure becomes an error.
    Worker(PathBuf),
    /// The same, with a program that needs these arguments first, such as an interpreter. It must pass
    /// those that follow to `backend::serve_if_asked`.
    WorkerWith(PathBuf, Vec<OsString>),
}

impl Isolation {
    /// The program of a worker and its first arguments, if there is a worker.
    pub(super) fn worker(&self) -> Option<(&Path, &[OsString])> {
        match self {
            Self::InProcess => None,
            Self::Worker(program) => Some((program, &[])),
            Self::WorkerWith(program, arguments) => Some((program, arguments)),
        }
    }

    /// A worker that is this very program, which must start by calling
    /// [`serve_if_worker`](super::serve_if_worker).
    ///
    /// # Errors
    ///
    /// If the system can't say where the program is.
    pub fn own_program() -> Result<Self> {
        let program = crate::system::process::own_program();
        program.map(Self::Worker).map_err(|error| Error::io("find this program, to start a worker", error))
    }
}

type LineHandler = dyn Fn(&str) + Send + Sync;

/// What becomes of each line that a plugin prints in a worker, or as a `.wasm`. By default it is dropped.
#[derive(Clone, Default)]
pub struct PluginOutput(Option<Arc<AssertUnwindSafe<Box<LineHandler>>>>);

impl PluginOutput {
    /// Hands each line, made safe for a terminal, to `take`. It may be called on another thread.
    pub fn to(take: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(AssertUnwindSafe(Box::new(take)))))
    }

    /// Handles `line` as if a plugin had printed it.
    pub fn pass_on(&self, line: &str) {
        if let Some(handler) = &self.0 {
            let AssertUnwindSafe(handler) = &**handler;
            handler(line);
        }
    }
}

/// A line that a plugin has printed, made safe for a terminal. It is `None` if the line is blank.
pub(super) fn safe_line(printed: &str) -> Option<String> {
    let line = printed.trim_end();
    (!line.is_empty()).then(|| printable(&line.replace('\t', "    ")))
}

impl fmt::Debug for PluginOutput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.0.is_some() { "PluginOutput(passed on)" } else { "PluginOutput(dropped)" })
    }
}

/// How a plugin is run. None of this changes a maze.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Launch {
    /// Where it runs.
    pub isolation: Isolation,
    /// How long a worker or a `.wasm` plugin may take over one maze. Zero is for ever, and `None` grows with the size.
    pub timeout: Option<Duration>,
    /// Where its printing goes, from a worker or from a `.wasm` plugin.
    pub output: PluginOutput,
    /// Whether the file may be rebuilt while this process lives, so that it must load copies.
    pub reloads: bool,
    /// Lets another thread end the worker, or the `.wasm` plugin.
    pub stopper: Stopper,
}

/// `output` and `stopper` are not compared, as they are handles and say nothing of what was set.
impl PartialEq for Launch {
    fn eq(&self, other: &Self) -> bool {
        self.isolation == other.isolation && self.timeout == other.timeout && self.reloads == other.reloads
    }
}

impl Launch {
    /// How long one maze on `board` may take, or loading if there is no board. `None` is for ever.
    pub(super) fn time_for(&self, board: Option<&Board>, pace: Pace) -> Option<Duration> {
        let limit = self.timeout.unwrap_or_else(|| default_time_limit(board, pace));
        (!limit.is_zero()).then_some(limit)
    }
}
