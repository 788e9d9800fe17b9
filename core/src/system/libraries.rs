//! Opening shared libraries.

use std::env::consts::DLL_EXTENSION;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use libloading::Library;

/// How the name of a [`private_copy`] starts, where it needs one.
#[cfg(not(target_os = "linux"))]
const COPY_PREFIX: &str = "mazehost-plugin-";

/// Loads the shared library at `path`.
///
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
        _ => {
            use libloading::os::windows::{self, LOAD_WITH_ALTERED_SEARCH_PATH};
            // With this flag, the DLLs that it needs are also sought beside it.
            // SAFETY: the caller trusts the file.
            unsafe { windows::Library::load_with_flags(path, LOAD_WITH_ALTERED_SEARCH_PATH) }.map(Into::into)
        }
    }
}

/// Why [`open`] failed on `path` with `error`, where the system's own words don't tell.
pub(crate) fn diagnose(path: &Path, error: &libloading::Error) -> Option<String> {
    cfg_select! {
        windows => super::windows::dlls::diagnose(path, error),
        _ => {
            let _ = (path, error);
            None
        }
    }
}

/// A copy of `file` that nobody else will change, under a name that no other library has had.
pub(crate) fn private_copy(mut file: File) -> io::Result<PathBuf> {
    cfg_select! {
        target_os = "linux" => {
            use std::os::fd::{AsRawFd, IntoRawFd};
            let mut copy = File::from(rustix::fs::memfd_create("mazehost-plugin", rustix::fs::MemfdFlags::CLOEXEC)?);
            io::copy(&mut file, &mut copy)?;
            // `self` is resolved to this process's id, as a debugger opens the same path from its own
            // process.
            let path = Path::new("/proc/self/fd").canonicalize()?.join(copy.as_raw_fd().to_string());
            // The descriptor is never closed, so the path stays valid and no later copy gets the same one.
            let _ = copy.into_raw_fd();
            Ok(path)
        }
        _ => {
            #[cfg(windows)]
            remove_old_copies();
            let name = format!("{COPY_PREFIX}{:x}{}", rand::random::<u64>(), std::env::consts::DLL_SUFFIX);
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

/// Removes the copies that earlier runs had to leave. Windows keeps any that is still loaded.
#[cfg(windows)]
fn remove_old_copies() {
    // A newer one may be another run's, which is just about to load it.
    const OLD: std::time::Duration = std::time::Duration::from_secs(10);
    for entry in std::env::temp_dir().read_dir().into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(COPY_PREFIX) && age().is_some_and(|age| age > OLD)
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

/// What is plainly wrong with a library file, if anything is. Linux loads a truncated one with no error,
/// and the process crashes later, when it touches the missing part.
pub(crate) fn find_damage(mut file: File) -> io::Result<Option<&'static str>> {
    const ELF_HEADER_LEN: usize = 64;
    const TRUNCATED: &str = "the file is truncated";
    /// How the libraries of each system start, their extension there, and what to say of one elsewhere.
    const SIGNATURES: [(&[u8], &str, &str); 4] = [
        (b"\x7FELF", "so", "it was built for Linux"),
        (b"MZ", "dll", "it was built for Windows"),
        (b"\xCF\xFA\xED\xFE", "dylib", "it was built for macOS"),
        (b"\xCA\xFE\xBA\xBE", "dylib", "it was built for macOS"),
    ];

    let mut header = Vec::new();
    (&mut file).take(ELF_HEADER_LEN as u64).read_to_end(&mut header)?;
    if header.is_empty() {
        return Ok(Some("the file is empty"));
    }
    if header.starts_with(b"\0asm") {
        return Ok(Some("it is WebAssembly, so its name must end in .wasm"));
    }
    match SIGNATURES.into_iter().find(|(signature, ..)| header.starts_with(signature)) {
        None => return Ok(Some("it is not a shared library")),
        Some((_, extension, complaint)) if extension != DLL_EXTENSION => return Ok(Some(complaint)),
        Some(_) if !cfg!(target_os = "linux") => return Ok(None),
        Some(_) => {}
    }
    if header.len() < ELF_HEADER_LEN {
        return Ok(Some(TRUNCATED));
    }
    let is_64_bit_little_endian = header[4..6] == [2, 1];
    if !is_64_bit_little_endian {
        return Ok(None);
    }
    // Linkers put the table of sections last, so a whole file reaches at least to the end of that table.
    let field = |at: usize, len: usize| {
        header[at..at + len].iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
    };
    let table_start = field(0x28, 8);
    let entry_len = field(0x3A, 2);
    let entry_count = field(0x3C, 2);
    let table_end = table_start.saturating_add(entry_len * entry_count);
    Ok((file.metadata()?.len() < table_end).then_some(TRUNCATED))
}
