//! Brings a plugin into this process.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use mazehost_plugin_api::host::Plugin;

use super::bundled::BUNDLED;

pub(super) fn link(name: &str) -> Result<Plugin, String> {
    let (_, link) = BUNDLED
        .iter()
        .find(|(bundled, _)| *bundled == name)
        .ok_or("it is not bundled in the worker program")?;
    link().map_err(|error| error.to_string())
}

/// Loads `path`. With `private`, it loads a copy, so that overwriting the file does no harm.
pub(super) fn load(path: &Path, private: bool) -> Result<Plugin, String> {
    let unreadable = |error| format!("it cannot be read: {error}");
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err("it is not a regular file".into());
    }
    let loaded = if private { private_copy(path) } else { std::path::absolute(path) }.map_err(unreadable)?;
    #[cfg(target_os = "linux")]
    check_whole(&File::open(&loaded).map_err(unreadable)?)?;
    // SAFETY: running this file is what the user asked for, and the docs say what that means.
    unsafe { Plugin::load(&loaded) }.map_err(|error| error.to_string())
}

#[cfg(target_os = "linux")]
fn private_copy(path: &Path) -> io::Result<PathBuf> {
    use std::os::fd::IntoRawFd;
    let mut copy = File::from(rustix::fs::memfd_create("mazehost-plugin", rustix::fs::MemfdFlags::CLOEXEC)?);
    io::copy(&mut File::open(path)?, &mut copy)?;
    Ok(format!("/proc/self/fd/{}", copy.into_raw_fd()).into())
}

#[cfg(not(target_os = "linux"))]
fn private_copy(path: &Path) -> io::Result<PathBuf> {
    std::path::absolute(path)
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
