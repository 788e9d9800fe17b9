//! Refuses a bad output before any work is done.

use std::io::{self, IsTerminal};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::place::nearest_existing;
use super::staged::Staged;
use super::{Claims, is_stdout, is_stream};
use crate::cli::console;
use crate::{Error, Format, Result};

/// Claims the output of a command that writes only some `formats`. Returns which; the first is the default.
pub(in crate::cli) fn vet_as(
    path: &Path,
    formats: &[&'static str],
    claims: &mut Claims,
) -> Result<&'static str> {
    let named = Format::for_path(path).ok().map(|format| format.to_string());
    let format = match formats.iter().find(|&&format| named.as_deref() == Some(format)) {
        Some(format) => format,
        None if is_stream(path) || path.extension().is_none() => formats[0],
        None => {
            let (formats, extensions) = (formats.join(" or "), formats.join(" or ."));
            return Err(Error::refused(format!(
                "this command writes {formats}; name a file that ends in .{extensions}"
            )));
        }
    };
    refuse_terminal(path, format)?;
    claims.add(path).map(|()| format)
}

/// For a format that is not meant to be read as text.
pub(in crate::cli) fn refuse_terminal(path: &Path, format: impl std::fmt::Display) -> Result<()> {
    if is_stdout(path) && console::stdout().is_ok_and(|out| out.is_terminal()) {
        return Err(Error::refused(format!("{format} would garble the terminal; name a file with `-o`")));
    }
    Ok(())
}

/// Finds out whether `file`, which is where `path` leads, could be put in place.
pub(super) fn writable(path: &Path, file: &Path) -> io::Result<()> {
    if file.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = nearest_existing(file);
    // Looking a name up finds out whether it is too long, even if its own folder is yet to be made.
    for name in file.strip_prefix(folder).unwrap_or(file) {
        match folder.join(name).symlink_metadata() {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    Staged::create(file.into())?;
    let Ok(earlier) = file.metadata() else { return Ok(()) };
    // Replacing a file needs only its folder to be writable, but a read-only file asks to be left alone.
    rustix::fs::access(file, rustix::fs::Access::WRITE_OK)?;
    let (folder, user) = (folder.metadata()?, rustix::process::geteuid().as_raw());
    if folder.mode() & 0o1000 != 0 && ![0, folder.uid(), earlier.uid()].contains(&user) {
        let cause = "it is another user's file, in a sticky folder where only its owner may replace it";
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    }
    Ok(())
}
