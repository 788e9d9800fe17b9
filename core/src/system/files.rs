//! What putting a file in place needs from the file system.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

#[cfg(windows)]
use super::windows::files as windows;

/// What tells a regular file from every other, under any name.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    /// The number of its disk, and its own number there.
    Numbered((u64, u64)),
    /// Its canonical path, where files have no numbers.
    Named(PathBuf),
}

impl Identity {
    /// Returns `None` unless `path` leads to a regular file.
    pub fn at(path: &Path) -> Option<Self> {
        if is_device_name(path) {
            return None;
        }
        #[cfg_attr(not(unix), expect(unused_variables, reason = "only on Unix does it hold the numbers"))]
        let metadata = path.metadata().ok().filter(Metadata::is_file)?;
        let numbers = cfg_select! {
            unix => Some(device_and_inode(&metadata)),
            windows => windows::open_to_ask(path).ok().as_ref().and_then(windows::volume_and_number),
            _ => None,
        };
        numbers.map(Self::Numbered).or_else(|| path.canonicalize().ok().map(Self::Named))
    }

    /// Returns `None` unless `stream` has been redirected to a regular file.
    pub fn of_stream(stream: &File) -> Option<Self> {
        let numbers = cfg_select! {
            unix => stream.metadata().ok().filter(Metadata::is_file).as_ref().map(device_and_inode),
            windows => windows::volume_and_number(stream),
            _ => unsupported(stream).ok(),
        };
        numbers.map(Self::Numbered)
    }
}

#[cfg(unix)]
fn device_and_inode(metadata: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.dev(), metadata.ino())
}

/// Whether `path` is a device or a pipe by its name alone, as `NUL` is on Windows.
pub(crate) fn is_device_name(path: &Path) -> bool {
    cfg_select! {
        windows => windows::is_device(path),
        _ => {
            let _ = path;
            false
        }
    }
}

/// Opens a device or a pipe to write to.
pub(crate) fn open_stream(path: &Path) -> io::Result<File> {
    cfg_select! {
        windows => windows::open_device(path),
        // `/dev/stdout` may lead to a file that has something in it already.
        _ => File::options().append(true).open(path),
    }
}

/// Refuses a name that this system would take, and then make no file of.
#[cfg_attr(not(windows), expect(clippy::unnecessary_wraps, reason = "only Windows has such names"))]
pub(crate) fn vet_name(path: &Path) -> io::Result<()> {
    cfg_select! {
        windows => windows::vet_name(path),
        _ => {
            let _ = path;
            Ok(())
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

/// A new file with a name, which on Windows vanishes if the program is killed, until [`keep`] is called.
pub(crate) fn create_temporary(name: &Path) -> io::Result<File> {
    cfg_select! {
        windows => {
            let file = windows::create_deletable(name)?;
            windows::delete_on_close(&file, true).map(|()| file)
        }
        _ => File::create_new(name),
    }
}

/// Lets a [`create_temporary`] file outlast the program.
#[cfg_attr(not(windows), expect(clippy::unnecessary_wraps, reason = "only Windows has anything to do"))]
pub(crate) fn keep(file: &File) -> io::Result<()> {
    cfg_select! {
        windows => windows::delete_on_close(file, false),
        _ => {
            let _ = file;
            Ok(())
        }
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

/// Gives `file` the mode of `earlier`, and its owner and its group as far as this user may. Elsewhere than on
/// Unix a file takes its rights from its folder.
#[cfg_attr(not(unix), expect(clippy::unnecessary_wraps, reason = "the Unix form can fail"))]
pub(crate) fn inherit_rights(file: &File, earlier: &Metadata) -> io::Result<()> {
    cfg_select! {
        unix => {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but any member of a group may give it to that group.
            let _ = fchown(file, Some(earlier.uid()), Some(earlier.gid()))
                .or_else(|_| fchown(file, None, Some(earlier.gid())));
            if file.metadata()?.permissions() == earlier.permissions() {
                return Ok(());
            }
            file.set_permissions(earlier.permissions())
        }
        _ => {
            let _ = (file, earlier);
            Ok(())
        }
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
    if let Some(cause) = refusal {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    }
    #[cfg(windows)]
    windows::check_not_held(file)?;
    Ok(())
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
