//! Output files, which appear whole or not at all. The path `-` is stdout.

mod blocks;
mod claims;
mod companion;
mod dataset;
mod destination;
mod npz;
mod output;
mod resolve;
mod spelling;
mod staged;
mod target;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

pub use self::claims::Claims;
pub use self::dataset::{DatasetOutputs, DatasetSummary};
pub use self::destination::{Destinations, SaveOptions};
use self::output::{OpenOutput, commit};
use crate::key;
use crate::problem::{Error, Problem, Remedy, Result};
use crate::system::files::is_device_name;
pub use crate::system::streams::{reserve_stdout, stdout, writer_for};
use crate::write::Format;

/// Lets `write` fill one output. Returns how to name it, unless it was a pipe that was closed early.
///
/// # Errors
///
/// If it can't be written. An earlier file then stays as it was.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Option<String>> {
    Ok(save_all([(path, write)])?.pop())
}

/// As [`save`], for several outputs, each with the function that fills it.
///
/// # Errors
///
/// If one can't be written. No file changes then.
pub fn save_all<'a>(
    outputs: impl IntoIterator<Item = (&'a Path, impl FnOnce(&mut dyn Write) -> io::Result<()>)>,
) -> Result<Vec<String>> {
    let filled = outputs.into_iter().map(|(path, write)| OpenOutput::with(path, write));
    commit(filled.collect::<Result<Vec<_>>>()?)
}

/// Refuses to write a format that is not meant to be read as text to a terminal.
///
/// # Errors
///
/// If `path` is stdout, and that is a terminal.
pub fn refuse_terminal(path: &Path, format: Format) -> Result<(), Problem> {
    if is_stdout(path) && stdout().is_ok_and(|out| out.is_terminal()) {
        return Err(Problem::conflict(format!("{format} would garble the terminal"))
            .remedy(Remedy::set(key::OUTPUT_FILE, "FILE")));
    }
    Ok(())
}

/// Whether `path` is `-`.
pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` is stdout, or anything that exists and is no plain file: a device, a pipe or a folder.
pub fn is_stream(path: &Path) -> bool {
    is_stdout(path)
        || is_device_name(path)
        || path.starts_with("/dev/fd")
        || path == "/dev/stdout"
        || path.metadata().is_ok_and(|file| !file.is_file())
}

/// How to name an output in a message.
fn describe(path: &Path) -> String {
    if is_stdout(path) { "stdout".into() } else { path.display().to_string() }
}

fn failed(path: &Path, error: io::Error) -> Error {
    Error::io(format!("write {}", describe(path)), error)
}
