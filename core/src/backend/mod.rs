//! Where an algorithm runs: linked in, loaded from a shared library, or in the sandbox of a `.wasm` file. Each
//! of these may be in a worker process.
//!
//! Choose with [`Isolation`]. A program that is to be its own worker calls
//! [`serve_if_worker`].

mod algorithm;
mod bundled;
mod catalog;
mod conformance;
mod file_kind;
mod function;
mod in_process;
mod launch;
#[cfg(not(target_family = "wasm"))]
mod load;
mod option_descriptions;
mod options;
mod pictures;
#[cfg(any(feature = "wasm", not(target_family = "wasm")))]
mod plugin_file;
mod probe;
mod runner;
mod time_limit;
mod trial_boards;
#[cfg(feature = "files")]
mod usual_folders;
#[cfg(any(feature = "wasm", target_family = "wasm"))]
#[doc(hidden)]
pub mod wasm;
mod watchdog;
mod worker;

use mazehost_plugin_api::harness::{Answer, Board, Brief, Carving, StepLog, Task, prefer_huge_pages};
#[doc(hidden)]
pub use mazehost_plugin_api::harness::{CarveError, Info, OptionInfo, OptionKind, OptionValue, PluginError};

#[doc(hidden)]
pub use self::algorithm::Algorithm;
#[doc(hidden)]
pub use self::bundled::CLASSICS;
pub(crate) use self::bundled::DEFAULT_ALGORITHM;
#[cfg(feature = "formats")]
pub(crate) use self::bundled::rules_of_plugins;
#[doc(hidden)]
pub use self::catalog::Catalog;
#[doc(hidden)]
pub use self::conformance::{Cases, Conformance, Joining, Measurement, PluginCheck};
#[cfg(feature = "files")]
pub(crate) use self::file_kind::FileKind;
#[doc(hidden)]
pub use self::function::{Declaration, Function};
#[doc(hidden)]
pub use self::launch::{Isolation, Launch, PluginOutput};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use self::load::load_plugin;
#[doc(hidden)]
pub use self::option_descriptions::{declaration_json, declarations_json, describe_values, option_json};
#[doc(hidden)]
pub use self::options::{OptionSetting, UnclaimedOptions};
pub(crate) use self::options::{option_values, share_out};
pub(crate) use self::pictures::Pictures;
pub(crate) use self::runner::Runner;
#[doc(hidden)]
pub use self::watchdog::Stopper;
pub use self::worker::serve_if_worker;
#[doc(hidden)]
pub use self::worker::{OUT_OF_MEMORY_STATUS, is_worker, serve_if_asked};
use crate::problem::{Problem, ProblemKind, Result};
#[doc(hidden)]
pub use crate::system::process::{kill_family, spawn_family};

/// The one seam between the host and an algorithm.
trait Backend: Send {
    /// Carves each task in order and hands it to `accept`, which may find fault with it.
    /// A failure comes with the index of the task that caused it.
    fn carve(&mut self, batch: Batch, accept: &mut Accept) -> Result<(), (usize, Problem)>;

    /// As [`carve`](Self::carve), for batches that each have one task, on a board of its own.
    fn carve_each(&mut self, batches: &[Batch], accept: &mut Accept) -> Result<(), (usize, Problem)> {
        for (at, &batch) in batches.iter().enumerate() {
            self.carve(batch, accept).map_err(|(_, problem)| (at, problem))?;
        }
        Ok(())
    }
}

/// The problem of a plugin that won't load.
fn unusable(cause: impl Into<String>) -> Problem {
    Problem::new(ProblemKind::PluginUnusable, cause)
}

/// Takes each carved maze, and may refuse it.
type Accept<'a> = dyn FnMut(Task, Carving) -> Result<(), Problem> + 'a;

/// Some mazes to carve on one board.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub board: &'a Board,
    pub options: &'a [OptionValue],
    pub tasks: &'a [Task],
    pub brief: &'a Brief,
    /// The most steps to log for each maze, or `None` for no log.
    pub most_steps: Option<usize>,
}

impl Batch<'_> {
    /// An empty buffer with room for one maze, and an empty log if steps are wanted.
    fn empty_carving(self) -> Result<Carving, Problem> {
        let mut buffer = Vec::new();
        buffer.try_reserve_exact(self.board.buffer_len()).map_err(|_| Problem::out_of_memory())?;
        prefer_huge_pages(&mut buffer);
        Ok(Carving { buffer, answer: Answer::default(), log: self.most_steps.map(StepLog::new) })
    }
}
