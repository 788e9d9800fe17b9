//! Opens a shared library, and checks that it is a plugin that this host can call.

mod c_declaration;
mod c_entry;
mod c_guard;
mod c_links;
mod c_text;
mod refusals;
mod rust_entry;

use std::collections::BTreeMap;
use std::error::Error as _;
use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use mazehost_plugin_api::harness::Plugin;

use self::refusals::unusable;
use super::plugin_file::{FileVersion, host_failed, unreadable};
use crate::problem::{Problem, Result};
use crate::system::{Limit, libraries};

/// Loads a plugin file into this process, to call it with no checks around it, as a benchmark does.
///
/// **This runs native code**, although it is not an `unsafe fn`. Loading a library runs its initialisers
/// before anything can be checked, with all the rights of this process, and the library can break any of
/// Rust's guarantees. Load only a file that you would trust as a program. It is never unloaded.
///
/// # Errors
///
/// If the file is not a plugin that this host can call.
#[doc(hidden)]
pub fn load_plugin(path: &Path) -> Result<Arc<Plugin>, Problem> {
    instantiate(&FileVersion::of(path)?.absolute_path, path).map(Arc::new)
}

/// Loads a private copy of a plugin file, so that overwriting the file does no harm. If no copy can be
/// made, the result is what `without_copy` makes of that problem.
pub(super) fn load_private_copy(
    path: &Path,
    without_copy: impl FnOnce(Problem) -> Result<Arc<Plugin>, Problem>,
) -> Result<Arc<Plugin>, Problem> {
    // A library is never unloaded, so each version of a file is copied only once.
    static COPIES: Mutex<BTreeMap<FileVersion, Arc<Plugin>>> = Mutex::new(BTreeMap::new());
    let version = FileVersion::of(path)?;
    let mut copies = COPIES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(plugin) = copies.get(&version) {
        return Ok(Arc::clone(plugin));
    }
    let original = File::open(path).map_err(|error| unreadable(path, &error))?;
    let copy = match libraries::private_copy(original) {
        Ok(copy) => copy,
        Err(error) => return without_copy(host_failed("make a private copy of", path, &error)),
    };
    let loaded = instantiate(&copy, path);
    libraries::forget_copy(&copy);
    let plugin = Arc::new(loaded?);
    copies.insert(version, Arc::clone(&plugin));
    Ok(plugin)
}

/// Opens `file`, which is `original` or a copy of it. Messages name `original`.
fn instantiate(file: &Path, original: &Path) -> Result<Plugin, Problem> {
    let damage =
        File::open(file).and_then(libraries::find_damage).map_err(|error| unreadable(original, &error))?;
    if let Some(damage) = damage {
        return Err(unusable(damage));
    }
    // SAFETY: running this file is what the user asked for, and the docs say what that means.
    let library = unsafe { libraries::open(file) }.map_err(|error| {
        if let Some(cause) = libraries::diagnose(file, &error) {
            return unusable(cause);
        }
        let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        // The system's loader gives its reasons only in words.
        if Limit::on_memory().is_some() && reason.contains("failed to map") {
            return host_failed("load", original, &io::ErrorKind::OutOfMemory.into());
        }
        let reason_without_path = reason.replace(&format!("{}: ", file.display()), "");
        unusable(format!("it cannot be loaded: {reason_without_path}"))
    })?;
    // Unloading would leave abi_stable's layout cache pointing at unmapped memory.
    let library = Box::leak(Box::new(library));
    let plugin = c_entry::find(library).or_else(|| rust_entry::find(library));
    plugin.unwrap_or_else(|| Err(unusable("it is a shared library with no plugin entry symbol")))
}
