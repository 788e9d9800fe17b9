//! Opens a shared library, and checks that it is a plugin that this host can call.

mod c_entry;
mod c_guard;
mod c_links;
mod rust_entry;

use std::collections::BTreeMap;
use std::error::Error as _;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use mazehost_plugin_api::harness::Plugin;

use super::in_process::{Copying, unusable};
use crate::problem::{Problem, ProblemKind, Result};
use crate::system::{Limit, libraries};

/// What tells one build of a file from the next.
type Version = (PathBuf, u64, Option<SystemTime>, Option<SystemTime>);

/// Loads a plugin file into this process, to call it with no checks around it, as a benchmark does.
///
/// # Errors
///
/// If the file is not a plugin that this host can call.
#[doc(hidden)]
pub fn load_plugin(path: &Path) -> Result<Arc<Plugin>, Problem> {
    load(path, Copying::Never)
}

pub(super) fn load(path: &Path, copying: Copying) -> Result<Arc<Plugin>, Problem> {
    // A library is never unloaded, so each version of a file is copied only once.
    static COPIES: Mutex<BTreeMap<Version, Arc<Plugin>>> = Mutex::new(BTreeMap::new());
    let unreadable = |error: io::Error| match Limit::behind(&error) {
        Some(_) => host_failed("open", path, &error),
        None => unusable(format!("it cannot be read: {error}")),
    };
    let metadata = path.metadata().map_err(unreadable)?;
    let absolute = std::path::absolute(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(unusable("it is not a regular file"));
    }
    let open =
        |file: &Path| match libraries::damage(File::open(file).map_err(unreadable)?).map_err(unreadable)? {
            Some(damage) => Err(unusable(damage)),
            None => instantiate(file, path).map(Arc::new),
        };
    if copying == Copying::Never {
        return open(&absolute);
    }
    let version = (absolute.clone(), metadata.len(), metadata.modified().ok(), metadata.created().ok());
    let mut copies = COPIES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(plugin) = copies.get(&version) {
        return Ok(Arc::clone(plugin));
    }
    match libraries::private_copy(File::open(path).map_err(unreadable)?) {
        Ok(copy) => {
            let plugin = open(&copy);
            libraries::forget_copy(&copy);
            Ok(Arc::clone(copies.entry(version).or_insert(plugin?)))
        }
        Err(error) if copying == Copying::Always => Err(host_failed("make a private copy of", path, &error)),
        Err(_) => open(&absolute),
    }
}

fn host_failed(action: &str, path: &Path, error: &io::Error) -> Problem {
    Problem::new(ProblemKind::Host, format!("cannot {action} {}: {error}", path.display()))
        .or_raise(Limit::behind(error))
}

/// `file` is `original`, or a copy of it.
fn instantiate(file: &Path, original: &Path) -> Result<Plugin, Problem> {
    // SAFETY: running this file is what the user asked for, and the docs say what that means.
    let library = unsafe { libraries::open(file) }.map_err(|error| {
        let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        // The system's loader gives its reasons only in words.
        if Limit::on_memory().is_some() && reason.contains("failed to map") {
            return host_failed("load", original, &io::ErrorKind::OutOfMemory.into());
        }
        unusable(format!("it cannot be loaded: {}", reason.replace(&format!("{}: ", file.display()), "")))
    })?;
    // Unloading would leave abi_stable's layout cache pointing at unmapped memory.
    let library = Box::leak(Box::new(library));
    let plugin = c_entry::find(library).or_else(|| rust_entry::find(library));
    plugin.unwrap_or_else(|| Err(unusable("it is a shared library with no plugin entry symbol")))
}

fn other_version(theirs: impl std::fmt::Display) -> Problem {
    let ours = <mazehost_plugin_api::abi::ModuleRef as abi_stable::library::RootModule>::VERSION_STRINGS;
    unusable(format!("it was built for plugin ABI {theirs}, and this host has {ours}"))
}

fn other_layout(how: impl std::fmt::Display) -> Problem {
    unusable(format!("its ABI layout differs from this host's: {how}"))
}
