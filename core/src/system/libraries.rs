//! Opening shared libraries.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use libloading::Library;

/// # Safety
///
/// This runs the file's code, which can do anything.
pub(crate) unsafe fn open(path: &Path) -> Result<Library, libloading::Error> {
    cfg_select! {
        unix => {
            use libloading::os::unix::{self, RTLD_LOCAL, RTLD_NOW};
            // RTLD_NOW reports a missing symbol here, and not as a crash in the middle of a maze.
            // SAFETY: the caller trusts the file.
            unsafe { unix::Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
        }
        // SAFETY: the caller trusts the file.
        _ => unsafe { Library::new(path) },
    }
}

/// A copy of `file` that nobody else will change, under a name that no other library has had.
pub(crate) fn private_copy(mut file: File) -> io::Result<PathBuf> {
    cfg_select! {
        target_os = "linux" => {
            use std::os::fd::{AsRawFd, IntoRawFd};
            let mut copy = File::from(rustix::fs::memfd_create("mazehost-plugin", rustix::fs::MemfdFlags::CLOEXEC)?);
            io::copy(&mut file, &mut copy)?;
            // A debugger opens this path too, and to it `self` is another process.
            let path = Path::new("/proc/self/fd").canonicalize()?.join(copy.as_raw_fd().to_string());
            let _ = copy.into_raw_fd();
            Ok(path)
        }
        _ => {
            let name = format!("mazehost-{:x}{}", rand::random::<u64>(), std::env::consts::DLL_SUFFIX);
            let path = std::env::temp_dir().join(name);
            io::copy(&mut file, &mut File::create_new(&path)?).map(|_| path)
        }
    }
}

/// Removes the name of a [`private_copy`] that has been loaded. Windows refuses while it is in use.
pub(crate) fn forget_copy(path: &Path) {
    if !cfg!(target_os = "linux") {
        let _ = std::fs::remove_file(path);
    }
}

/// What is plainly wrong with a library file. Linux maps a truncated one without a word, and the
/// process dies on it later.
pub(crate) fn damage(mut file: File) -> io::Result<Option<&'static str>> {
    const ELF_HEADER_LEN: usize = 64;
    let mut header = Vec::new();
    io::Read::read_to_end(&mut io::Read::take(&mut file, ELF_HEADER_LEN as u64), &mut header)?;
    let field = |at: usize, len: usize| {
        header[at..at + len].iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
    };
    // In a 64-bit little-endian file, linkers put the section table last.
    let end = || field(0x28, 8).saturating_add(field(0x3A, 2) * field(0x3C, 2));
    Ok(match header.len() {
        0 => Some("the file is empty"),
        _ if !cfg!(target_os = "linux") => None,
        _ if !header.starts_with(b"\x7FELF") => Some("it is not a shared library"),
        ELF_HEADER_LEN if header[4..6] != [2, 1] || end() <= file.metadata()?.len() => None,
        _ => Some("the file is truncated"),
    })
}
