//! Brings a plugin into this process.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use mazehost_plugin_api::harness::{LoadError, Plugin};
use serde::{Deserialize, Serialize};

use super::bundled::BUNDLED;
use crate::Error;
use crate::limits::Limit;

/// Whether to load a private copy of the file, so that overwriting the file does no harm.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copying {
    Never,
    WherePossible,
    Always,
}

/// Why a plugin was not loaded, by whose trouble that is.
#[derive(Serialize, Deserialize)]
pub(super) enum LoadFailure {
    Plugin(String),
    Host(String),
}

/// Loads `file`, or with none, the bundled algorithm of this name.
pub(super) fn open(name: &str, file: Option<&Path>, copying: Copying) -> Result<Plugin, LoadFailure> {
    file.map_or_else(|| link(name).map_err(LoadFailure::Plugin), |path| load(path, copying))
}

fn link(name: &str) -> Result<Plugin, String> {
    let (_, link) = BUNDLED
        .iter()
        .find(|(bundled, _)| *bundled == name)
        .ok_or("it is not bundled in the worker program")?;
    link().map_err(|error| error.to_string())
}

fn load(path: &Path, copying: Copying) -> Result<Plugin, LoadFailure> {
    let host_failed = |action, error| {
        LoadFailure::Host(Error::io(format!("{action} {}", path.display()), error).to_string())
    };
    let unreadable = |error: io::Error| match rustix::io::Errno::from_io_error(&error) {
        Some(rustix::io::Errno::MFILE | rustix::io::Errno::NFILE) => host_failed("open", error),
        _ => LoadFailure::Plugin(format!("it cannot be read: {error}")),
    };
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(LoadFailure::Plugin("it is not a regular file".into()));
    }
    let file = File::open(path).map_err(unreadable)?;
    let loaded = match (copying != Copying::Never).then(|| private_copy(file)) {
        Some(Ok(copy)) => copy,
        Some(Err(error)) if copying == Copying::Always => {
            return Err(host_failed("make a private copy of", error));
        }
        _ => std::path::absolute(path).map_err(unreadable)?,
    };
    #[cfg(target_os = "linux")]
    check_whole(&File::open(&loaded).map_err(unreadable)?).map_err(LoadFailure::Plugin)?;
    // SAFETY: running this file is what the user asked for, and the docs say what that means.
    unsafe { Plugin::load(&loaded) }.map_err(|error| match error {
        // The system's loader gives its reasons only in words.
        LoadError::Open(reason) if Limit::Memory.is_set() && reason.contains("failed to map") => {
            host_failed("load", io::ErrorKind::OutOfMemory.into())
        }
        error => LoadFailure::Plugin(error.to_string()),
    })
}

/// A library is never unloaded, so each version of a file is copied only once.
fn private_copy(file: File) -> io::Result<PathBuf> {
    static COPIES: Mutex<BTreeMap<(u64, u64, i64, i64), PathBuf>> = Mutex::new(BTreeMap::new());
    let version = file.metadata().map(|file| (file.dev(), file.ino(), file.ctime(), file.ctime_nsec()))?;
    let mut copies = COPIES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(copy) = copies.get(&version) {
        return Ok(copy.clone());
    }
    Ok(copies.entry(version).or_insert(copy_to_memory(file)?).clone())
}

#[cfg(target_os = "linux")]
fn copy_to_memory(mut file: File) -> io::Result<PathBuf> {
    use std::os::fd::{AsRawFd, IntoRawFd};
    let mut copy = File::from(rustix::fs::memfd_create("mazehost-plugin", rustix::fs::MemfdFlags::CLOEXEC)?);
    io::copy(&mut file, &mut copy)?;
    // A debugger opens this path too, and to it `self` is another process.
    let path = Path::new("/proc/self/fd").canonicalize()?.join(copy.as_raw_fd().to_string());
    let _ = copy.into_raw_fd();
    Ok(path)
}

#[cfg(not(target_os = "linux"))]
fn copy_to_memory(_: File) -> io::Result<PathBuf> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The system's loader maps a truncated library without a word, and the process dies on it later.
#[cfg(target_os = "linux")]
fn check_whole(file: &File) -> Result<(), String> {
    const HEADER_LEN: usize = 64;
    let mut header = Vec::new();
    file.take(HEADER_LEN as u64)
        .read_to_end(&mut header)
        .map_err(|error| format!("it cannot be read: {error}"))?;
    if header.is_empty() {
        return Err("the file is empty".into());
    }
    if !header.starts_with(b"\x7FELF") {
        return Err("it is not a shared library".into());
    }
    let field = |at: usize, len: usize| {
        header[at..at + len].iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
    };
    let is_whole = header.len() == HEADER_LEN && {
        // In a 64-bit little-endian file, linkers put the section table last.
        let end = field(0x28, 8).saturating_add(field(0x3A, 2) * field(0x3C, 2));
        header[4..6] != [2, 1] || file.read_exact_at(&mut [0], end.saturating_sub(1)).is_ok()
    };
    if is_whole { Ok(()) } else { Err("the file is truncated".into()) }
}
