//! Refuses a bad output before any work is done.

use std::fs;
use std::io::{self, IsTerminal};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::{failed, is_stdout, is_stream};
use crate::cli::console;
use crate::plugin::is_library;
use crate::{Error, Format, Result};

/// As [`vet`], for a command that writes only some `formats`. Returns which; the first is the default.
pub(in crate::cli) fn vet_as(
    path: &Path,
    formats: &[&'static str],
    inputs: &[(&Path, &str)],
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
    vet(path, inputs).map(|()| format)
}

/// For a format that is not meant to be read as text.
pub(in crate::cli) fn refuse_terminal(path: &Path, format: impl std::fmt::Display) -> Result<()> {
    if is_stdout(path) && console::stdout().is_ok_and(|out| out.is_terminal()) {
        return Err(Error::refused(format!("{format} would garble the terminal; name a file with `-o`")));
    }
    Ok(())
}

/// Refuses an output that could not be written, or that is one of the run's own `inputs`.
pub(in crate::cli) fn vet(path: &Path, inputs: &[(&Path, &str)]) -> Result<()> {
    if is_stdout(path) {
        return Ok(());
    }
    if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(failed(path, io::ErrorKind::IsADirectory.into()));
    }
    let identity =
        |path: &Path| path.metadata().ok().filter(fs::Metadata::is_file).map(|file| (file.dev(), file.ino()));
    let Some(existing) = identity(path).or_else(|| identity(&without_dots(path))) else { return Ok(()) };
    let input = inputs.iter().find(|(input, _)| identity(input) == Some(existing));
    if let Some(role) = input.map(|(_, role)| *role).or(is_library(path).then_some("a plugin")) {
        return Err(Error::refused(format!(
            "the output {} is {role}, which would be lost; choose another output",
            path.display()
        )));
    }
    // Replacing a file needs only its folder to be writable, but a read-only file asks to be left alone.
    match rustix::fs::access(path, rustix::fs::Access::WRITE_OK) {
        Ok(()) | Err(rustix::io::Errno::NOENT) => Ok(()),
        Err(error) => Err(failed(path, error.into())),
    }
}

/// Where `new/../file` will lead once the missing folder has been created.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part != std::path::Component::ParentDir || plain.exists() || !plain.pop() {
            plain.push(part);
        }
    }
    plain
}
