//! What takes more than a line or two on Windows. Only the modules beside this one call it.

pub(super) mod c_runtimes;
pub(super) mod dlls;
#[cfg(feature = "files")]
pub(super) mod files;
pub(super) mod jobs;
pub(super) mod pipes;
#[cfg(feature = "files")]
pub(super) mod writers;

use std::io;

/// The outcome of a call that returns zero when it fails.
fn check(returned: windows_sys::core::BOOL) -> io::Result<()> {
    if returned == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
