//! What putting a file in place needs from the file system.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// What tells a file from every other, under any name.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    /// These identify a file on Unix.
    device_and_inode: Option<(u64, u64)>,
    /// This identifies a file on other systems.
    canonical_path: Option<PathBuf>,
}

impl Identity {
    /// Returns `None` unless it is a regular file. Outside Unix a file is known only by its path, so a
    /// file that is redirected to a standard stream has no identity there.
    pub fn of(path: &Path, metadata: io::Result<Metadata>) -> Option<Self> {
        let metadata = metadata.ok().filter(Metadata::is_file)?;
        cfg_select! {
            unix => {{
                use std::os::unix::fs::MetadataExt;
                let _ = path;
                Some(Self { device_and_inode: Some((metadata.dev(), metadata.ino())), canonical_path: None })
            }}
            _ => {
                let _ = metadata;
                Some(Self { device_and_inode: None, canonical_path: Some(path.canonicalize().ok()?) })
            }
        }
    }
}

/// A file in `folder` that vanishes if the program is killed, until it is given a name by [`link`].
pub(crate) fn create_unnamed(folder: &Path) -> io::Result<File> {
    cfg_select! {
        target_os = "linux" => {
            use rustix::fs::{Mode, OFlags};
            let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
            Ok(rustix::fs::open(folder, flags, Mode::from(0o666))?.into())
        }
        _ => unsupported(folder),
    }
}

/// Gives a [`create_unnamed`] file a name that is not taken.
pub(crate) fn link(file: &File, name: &Path) -> io::Result<()> {
    cfg_select! {
        target_os = "linux" => {
            use rustix::fs::{AtFlags, CWD};
            let descriptor_link = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
            Ok(rustix::fs::linkat(CWD, descriptor_link, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
        }
        _ => unsupported((file, name)),
    }
}

/// Swaps the names of two files in one step.
pub(crate) fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    cfg_select! {
        any(target_os = "linux", target_os = "macos") => {
            use rustix::fs::{CWD, RenameFlags};
            Ok(rustix::fs::renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
        }
        _ => unsupported((a, b)),
    }
}

/// Gives `file` the owner and the group of `earlier`, as far as this user may.
pub(crate) fn inherit_owner(file: &File, earlier: &Metadata) -> io::Result<()> {
    cfg_select! {
        unix => {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but any member of a group may give it to that group.
            fchown(file, Some(earlier.uid()), Some(earlier.gid()))
                .or_else(|_| fchown(file, None, Some(earlier.gid())))
        }
        _ => unsupported((file, earlier)),
    }
}

/// Fails if `file`, which lies in `folder`, can't or shouldn't be replaced. The system would let a
/// read-only file be replaced in a writable folder, but its owner means it to be left alone.
pub(crate) fn check_replaceable(file: &Path, folder: &Path) -> io::Result<()> {
    let refusal = cfg_select! {
        unix => {{
            use std::os::unix::fs::MetadataExt;
            const STICKY_BIT: u32 = 0o1000;
            const ROOT: u32 = 0;
            rustix::fs::access(file, rustix::fs::Access::WRITE_OK)?;
            let folder = folder.metadata()?;
            let user = rustix::process::geteuid().as_raw();
            let is_sticky = folder.mode() & STICKY_BIT != 0;
            (is_sticky && ![ROOT, folder.uid(), file.metadata()?.uid()].contains(&user))
                .then_some("it is another user's file, in a sticky folder where only its owner may replace it")
        }}
        _ => folder.join(file).metadata()?.permissions().readonly().then_some("it is read-only"),
    };
    refusal.map_or(Ok(()), |cause| Err(io::Error::new(io::ErrorKind::PermissionDenied, cause)))
}

/// How many more bytes this user may write to the disk that holds `folder`, if it can tell.
pub(crate) fn available_space(folder: &Path) -> Option<u64> {
    cfg_select! {
        target_family = "wasm" => unsupported(folder).ok(),
        _ => {{
            // A file system that doesn't know its size says that it has none.
            let disk = fs4::statvfs(folder).ok().filter(|disk| disk.total_space() > 0)?;
            Some(disk.available_space())
        }}
    }
}

/// The answer where a system lacks the call. It takes the caller's arguments, so that they count as used.
#[cfg(not(target_os = "linux"))]
fn unsupported<T>(_: impl Sized) -> io::Result<T> {
    Err(io::ErrorKind::Unsupported.into())
}
