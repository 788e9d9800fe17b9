//! Has the browser run a `.wasm` plugin, through the functions of `core/page/plugin-host.js`.

use mazehost_core::backend::PluginError;
use mazehost_core::backend::wasm::{Call, Engine, Listener, vet};
use mazehost_core::text::printable;
use serde_json::json;

use crate::buffer;
use crate::confine::{Confined, confine};

const PAGE_BYTES: u64 = 1 << 16;
/// The time for describing, and for the smallest maze. A visitor waits this long for a plugin that hangs.
const LEAST_SECONDS: usize = 5;
/// This leaves time for a random walk to reach every cell, on a slow phone.
const CELLS_A_SECOND: usize = 4000;

// Each text is UTF-8. A function that returns false has left the cause in the buffer.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Compiles a module, which `run` then knows by its name.
    fn compile(name: *const u8, name_len: usize, module: *const u8, module_len: usize) -> bool;
    /// Makes one call, within `terms`, which are JSON. `job` is null if there is none. Each message is handed to
    /// [`hear`], with `listener`.
    fn run(terms: *const u8, terms_len: usize, job: *const u8, job_len: usize, listener: *mut ()) -> bool;
    fn print(line: *const u8, line_len: usize);
}

/// A module that the browser has compiled.
pub struct BrowserModule {
    name: String,
    memory: wasmparser::MemoryType,
}

impl BrowserModule {
    pub fn compile(name: &str, module: &[u8]) -> Result<Self, PluginError> {
        vet(module)?;
        let Confined { bytes, memory } = confine(module).map_err(|error| PluginError(error.to_string()))?;
        // SAFETY: the page only reads the two, and only during the call.
        outcome(unsafe { compile(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) })?;
        Ok(Self { name: name.into(), memory })
    }
}

impl Engine for BrowserModule {
    fn run(&self, call: Call, listener: &mut Listener) -> Result<(), PluginError> {
        let most_pages = call.most_memory() as u64 / PAGE_BYTES;
        if self.memory.initial > most_pages {
            let most = call.most_memory() >> 20;
            let cause =
                format!("it asked for more than the {most} MiB of memory that it may have at this size");
            return Err(PluginError(cause));
        }
        let terms = json!({
            "name": self.name,
            "initial": self.memory.initial,
            "maximum": self.memory.maximum.unwrap_or(most_pages).min(most_pages),
            "seconds": LEAST_SECONDS + call.cells / CELLS_A_SECOND,
        })
        .to_string();
        let (job, job_len) = call.job.map_or((std::ptr::null(), 0), |job| (job.as_ptr(), job.len()));
        // SAFETY: the page only reads the terms and the job, and uses none of the three after the call.
        outcome(unsafe {
            run(terms.as_ptr(), terms.len(), job, job_len, std::ptr::from_mut(listener).cast())
        })
    }

    fn print(&self, line: &str) {
        let line = format!("{}: {line}", self.name);
        // SAFETY: the page only reads the line, and only during the call.
        unsafe { print(line.as_ptr(), line.len()) };
    }
}

fn outcome(has_worked: bool) -> Result<(), PluginError> {
    if has_worked { Ok(()) } else { Err(PluginError(printable(&String::from_utf8_lossy(&buffer::take())))) }
}

/// Takes the message in the buffer, and returns whether the call may go on.
///
/// # Safety
///
/// `listener` must be that of the call of `run` that is under way.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub unsafe extern "C" fn hear(listener: *mut Listener, kind: u32) -> bool {
    let message = buffer::take();
    // SAFETY: `run` holds the only other reference, and leaves it alone until the page returns.
    let is_going_on = unsafe { &mut *listener }.hear(kind, &message).is_continue();
    // A module may send each step alone, so the room is kept for the next.
    buffer::put(message);
    is_going_on
}
