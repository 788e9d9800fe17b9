//! The host's side of the contract with a `.wasm` plugin, which `docs/webassembly.md` gives.
//!
//! Nothing that a module says is trusted. This module reads and writes the bytes, and an [`Engine`] runs the
//! code: the interpreter, or in the live page the browser.

mod answer;
mod declaration;
#[cfg(feature = "wasm")]
mod interpreter;
mod job;
mod listener;
mod prints;
mod reader;
#[cfg(feature = "wasm")]
pub(super) mod sandbox;
mod vet;

use mazehost_plugin_api::harness::{CarveError, Plugin, PluginError};

use self::answer::Answer;
use self::declaration::Declaration;
use self::job::LentJob;
pub use self::listener::Listener;
use self::listener::Topic;
use self::prints::PrintBudget;
pub use self::vet::vet;

/// The memory that any module may have, and how much more it may have for each cell.
const LEAST_MEMORY: u64 = 128 << 20;
const MEMORY_PER_CELL: u64 = 256;
/// All that 32 bits can address, less a page, so that the number itself fits them.
const MOST_MEMORY: u64 = (1 << 32) - (1 << 16);
/// The most tables of functions that a module may have.
pub const MOST_TABLES: u32 = 4;
/// The most elements in each of those.
pub const MOST_TABLE_ELEMENTS: u64 = 100_000;

/// Runs one module, which has passed `vet`.
pub trait Engine: Send + Sync + 'static {
    /// Makes a fresh instance, and calls its `_initialize` if it has one. Then it calls `mazehost_carve` with
    /// the length of the job, or `mazehost_describe` if there is none. Each `send` goes to the `listener`.
    ///
    /// # Errors
    ///
    /// What the module did wrong, such as a trap. The error is ignored if the listener ended the call.
    fn run(&self, call: Call, listener: &mut Listener) -> Result<(), PluginError>;

    /// Shows a line that the module has printed. It is safe for a terminal.
    fn print(&self, line: &str);
}

/// One call of a module.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// What `receive` copies. There is none when the module is to describe itself.
    pub job: Option<&'a [u8]>,
    /// The width times the height of the maze, which the limits grow with. It is 0 if there is no job.
    pub cells: usize,
}

impl Call<'_> {
    /// The most bytes of memory that the module may have.
    pub fn most_memory(self) -> usize {
        (LEAST_MEMORY + MEMORY_PER_CELL * self.cells as u64).min(MOST_MEMORY) as usize
    }
}

/// Asks the module what it is, and returns the plugin that calls it for each maze.
pub(super) fn plugin_of(engine: impl Engine) -> Result<Plugin, PluginError> {
    let budget = PrintBudget::default();
    let mut declaration = Declaration::default();
    let call = Call { job: None, cells: 0 };
    converse(&engine, call, Topic::Declaration(&mut declaration), &budget).map_err(|error| match error {
        CarveError::Failed(PluginError(cause)) | CarveError::Declined(cause) => {
            PluginError(format!("{cause}, while loading"))
        }
    })?;
    Ok(Plugin::new(declaration.finish()?, move |job, extras| {
        // SAFETY: a plugin is only given jobs and extras that keep their promises.
        let job = unsafe { LentJob::new(job, extras) };
        let bytes = job.to_bytes();
        let call = Call { job: Some(&bytes), cells: job.area() };
        let mut answer = Answer::new(job, call.most_memory());
        converse(&engine, call, Topic::Answer(&mut answer), &budget)?;
        Ok(answer.finish()?)
    }))
}

/// Makes one call, and hands what the module sends to `topic`.
fn converse(engine: &impl Engine, call: Call, topic: Topic, budget: &PrintBudget) -> Result<(), CarveError> {
    let print = |line: &str| engine.print(line);
    let mut listener = Listener::new(topic, budget, &print);
    let ran = engine.run(call, &mut listener);
    listener.finish()?;
    Ok(ran?)
}
