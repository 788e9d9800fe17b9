//! How a plugin is to be run.

use std::ffi::OsString;
use std::fmt;
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use mazehost_plugin_api::harness::Board;

use super::Stopper;
use crate::problem::{Error, Result};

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
    /// In the caller's process. A panic becomes an error, but a crash or a hang is the caller's.
    #[default]
    InProcess,
    /// In a child process: the `mazehost` program at this path. Every failure becomes an error.
    Worker(PathBuf),
    /// The same, with a program that needs these arguments first, such as an interpreter. It must pass
    /// those that follow to [`serve_if_asked`](super::serve_if_asked).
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

/// What becomes of each line that a plugin prints in a worker. By default it is dropped.
#[derive(Clone, Default)]
pub struct PluginOutput(Option<Arc<AssertUnwindSafe<Box<LineHandler>>>>);

impl PluginOutput {
    /// Hands each line, made safe for a terminal, to `take`. It is called on another thread.
    pub fn to(take: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(AssertUnwindSafe(Box::new(take)))))
    }

    /// Handles `line` as if a plugin had printed it.
    pub fn pass_on(&self, line: &str) {
        self.0.iter().for_each(|take| take.0(line));
    }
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
    /// How long a worker may take over one maze. Zero is for ever, and `None` grows with the size.
    pub timeout: Option<Duration>,
    /// Where its printing goes, from a worker.
    pub output: PluginOutput,
    /// Whether the file may be rebuilt while this process lives, so that it must load copies.
    pub reloads: bool,
    /// Lets another thread end the worker.
    pub stopper: Stopper,
}

/// Handles are no part of what settings mean.
impl PartialEq for Launch {
    fn eq(&self, other: &Self) -> bool {
        (&self.isolation, self.timeout, self.reloads) == (&other.isolation, other.timeout, other.reloads)
    }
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
    let size = board.size();
    let open = board.cell_count() as f64;
    let cells = (size.width * size.height) as f64;
    let length = size.width.max(size.height) as f64;
    // A step costs more where it takes a table of links, and a triangle has few ways out.
    let slowdown = if board.links().is_some() { 5.0 } else { 1.0 };
    slowdown * (20e-6 * cells + 0.1e-6 * (length * length + open * mask_edge(board) as f64 / 2.0))
}

/// How many walls lie between an open cell and a masked one.
fn mask_edge(board: &Board) -> usize {
    let size = board.size();
    let mut below = board.runs().peekable();
    let edge_of = |run: Range<usize>| {
        let (x, y) = size.position(run.start);
        let shadow = run.start + size.stride()..run.end + size.stride();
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::Size;

    fn seconds(side: usize, is_open: impl FnMut(usize, usize) -> bool) -> u64 {
        let board = Board::from_fn(Size { width: side, height: side }, is_open);
        Launch::default().time_for(Some(&board)).unwrap().as_secs()
    }

    #[test]
    fn the_default_time_limit_grows_with_the_corridors_of_a_mask() {
        assert_eq!(seconds(300, |_, _| true), 12);
        assert_eq!(seconds(300, |x, y| (x, y) != (9, 9)), 12);
        // One corridor of 45,150 cells, which a walk covers in some four billion steps.
        let winds =
            |along: usize, across: usize| across.is_multiple_of(2) || along == [299, 0][across / 2 % 2];
        assert_eq!([seconds(300, winds), seconds(300, |x, y| winds(y, x))], [214, 214]);
    }
}
