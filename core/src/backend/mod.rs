//! Where an algorithm runs: linked in, loaded from a file, or in a worker process.
//!
//! Choose with [`Isolation`](crate::Isolation). A program that is to be its own worker calls
//! [`serve_if_worker`].

mod bundled;
mod catalog;
mod conformance;
mod function;
mod in_process;
mod launch;
#[cfg(not(target_family = "wasm"))]
mod load;
mod options;
mod probe;
mod runner;
mod trial_boards;
mod worker;

use mazehost_plugin_api::harness::{Board, StepLog, Task, prefer_huge_pages};
#[doc(hidden)]
pub use mazehost_plugin_api::harness::{CarveError, Info, OptionInfo, OptionKind, OptionValue, PluginError};

#[doc(hidden)]
pub use self::bundled::CLASSICS;
pub(crate) use self::bundled::DEFAULT_ALGORITHM;
#[cfg(feature = "files")]
pub(crate) use self::catalog::is_library;
#[doc(hidden)]
pub use self::catalog::{Algorithm, Catalog};
#[doc(hidden)]
pub use self::conformance::{Cases, Conformance, Joining, Measurement, PluginCheck};
#[doc(hidden)]
pub use self::function::{Declaration, Function};
#[doc(hidden)]
pub use self::launch::{Isolation, Launch, PluginOutput};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use self::load::load_plugin;
pub(crate) use self::options::option_values;
#[doc(hidden)]
pub use self::options::{OptionSetting, UnclaimedOptions, declaration_json, describe_values, option_json};
pub(crate) use self::runner::Runner;
pub use self::worker::serve_if_worker;
#[doc(hidden)]
pub use self::worker::{OUT_OF_MEMORY_STATUS, Stopper, is_worker, serve_if_asked};
use crate::problem::{Problem, Result};

/// The one seam between the host and an algorithm.
trait Backend: Send {
    /// Carves each task in order and hands it to `accept`, which may find fault with it.
    /// A failure comes with the place of the task that caused it.
    fn carve(&mut self, batch: Batch, accept: &mut Accept) -> Result<(), (usize, Problem)>;
}

type Accept<'a> = dyn FnMut(Task, Carving) -> Result<(), Problem> + 'a;

/// Some mazes to carve on one board.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub board: &'a Board,
    pub options: &'a [OptionValue],
    pub tasks: &'a [Task],
    /// How many steps of each to log, if any.
    pub most_steps: Option<usize>,
}

/// What a plugin left in the buffer, not yet checked.
pub(crate) struct Carving {
    pub buffer: Vec<u8>,
    pub log: Option<StepLog>,
}

impl Batch<'_> {
    fn room_for_one(self) -> Result<Carving, Problem> {
        let mut buffer = Vec::new();
        buffer.try_reserve_exact(self.board.buffer_len()).map_err(|_| Problem::out_of_memory())?;
        prefer_huge_pages(&mut buffer);
        Ok(Carving { buffer, log: self.most_steps.map(StepLog::new) })
    }
}
