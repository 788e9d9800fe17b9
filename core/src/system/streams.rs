//! The standard streams, as plain files with no buffer.

use std::fs::File;
use std::io::{self, PipeReader};
use std::sync::OnceLock;
use std::time::Duration;

/// The real stdout, once [`reserve_stdout`] has moved it.
static RESERVED: OnceLock<File> = OnceLock::new();

/// Opens a second handle to a standard stream, as a [`File`].
macro_rules! duplicate {
    ($stream:expr) => {
        cfg_select! {
            unix => std::os::fd::AsFd::as_fd(&$stream).try_clone_to_owned().map(File::from),
            windows => std::os::windows::io::AsHandle::as_handle(&$stream).try_clone_to_owned().map(File::from),
            _ => Err(io::ErrorKind::Unsupported.into()),
        }
    };
}

pub(crate) fn stdin() -> io::Result<File> {
    duplicate!(io::stdin())
}

/// The real stdout, to write data to. It stays the same after [`reserve_stdout`].
///
/// # Errors
///
/// If the process may open no more files.
pub fn stdout() -> io::Result<File> {
    RESERVED.get().map_or_else(|| duplicate!(io::stdout()), File::try_clone)
}

/// Keeps the real stdout for [`stdout`], and sends to stderr whatever else this process prints.
/// That keeps data clean of what a plugin prints when it has no worker.
///
/// # Errors
///
/// If the process may open no more files.
pub fn reserve_stdout() -> io::Result<()> {
    let real = stdout()?;
    RESERVED.get_or_init(|| real);
    unbuffer_c_stdout();
    cfg_select! {
        unix => Ok(rustix::stdio::dup2_stdout(io::stderr())?),
        windows => super::windows::c_runtimes::send_stdout_to_stderr(),
        _ => Ok(()),
    }
}

/// Turns off the C library's buffer for stdout. Otherwise a crash or a kill would lose what a C plugin has
/// printed to a pipe.
fn unbuffer_c_stdout() {
    #[cfg(windows)]
    super::windows::c_runtimes::unbuffer_stdout();
    #[cfg(any(target_os = "linux", target_vendor = "apple", target_os = "freebsd"))]
    {
        use std::ffi::{c_char, c_int, c_void};
        // This is C's `_IONBF`.
        const UNBUFFERED: c_int = 2;
        unsafe extern "C" {
            fn setvbuf(stream: *mut c_void, buffer: *mut c_char, mode: c_int, size: usize) -> c_int;
            #[cfg_attr(target_os = "linux", link_name = "stdout")]
            #[cfg_attr(not(target_os = "linux"), link_name = "__stdoutp")]
            static C_STDOUT: *mut c_void;
        }
        // SAFETY: the stream is the C library's own stdout, and no buffer is lent to it.
        unsafe { setvbuf(C_STDOUT, std::ptr::null_mut(), UNBUFFERED, 0) };
    }
}

/// A writer for `stream` that shows UTF-8 rightly if it is a console of Windows. Any other gets the very bytes.
#[cfg(feature = "files")]
pub fn writer_for(stream: &File) -> Box<dyn io::Write + '_> {
    cfg_select! {
        windows => super::windows::writers::writer_for(stream),
        _ => Box::new(stream),
    }
}

/// Waits up to `time` for `pipe` to have bytes or to close, and returns whether it did neither.
pub(crate) fn stays_silent(pipe: &PipeReader, time: Duration) -> bool {
    cfg_select! {
        unix => {
            use rustix::event::{PollFd, PollFlags, poll};
            poll(&mut [PollFd::new(pipe, PollFlags::IN)], time.try_into().ok().as_ref()) == Ok(0)
        }
        windows => super::windows::pipes::stays_silent(pipe, time),
        _ => {
            let _ = (pipe, time);
            false
        }
    }
}

/// Takes stdin for the caller, and leaves an empty one for a plugin that reads it.
pub(crate) fn reserve_stdin() -> io::Result<File> {
    let real = stdin()?;
    #[cfg(unix)]
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    #[cfg(windows)]
    super::windows::c_runtimes::empty_stdin()?;
    Ok(real)
}

/// Writes out what C code has printed and still holds.
pub(crate) fn flush_c_streams() {
    #[cfg(windows)]
    super::windows::c_runtimes::flush_all();
    #[cfg(unix)]
    {
        unsafe extern "C" {
            fn fflush(stream: *mut std::ffi::c_void) -> std::ffi::c_int;
        }
        // SAFETY: a null stream means all of them.
        unsafe { fflush(std::ptr::null_mut()) };
    }
}
