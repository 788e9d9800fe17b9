//! One output, while it is being written.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::resolve::ResolvedPath;
use super::staged::{self, Staged};
use super::{describe, failed, is_stdout, stdout, writer_for};
use crate::problem::Result;
use crate::system::files::open_stream;

enum Sink {
    /// Stdout, a device or a pipe, which is written to and never replaced.
    Stream(File),
    /// A pipe that its reader has closed.
    Closed,
    File(Staged),
}

/// An output being written. If it is dropped before [`commit`], a file stays as it was.
pub(super) struct OpenOutput {
    path: PathBuf,
    sink: Sink,
}

impl OpenOutput {
    pub fn create(path: &Path) -> Result<Self> {
        let open = || match ResolvedPath::of(path)? {
            ResolvedPath::Stream if is_stdout(path) => stdout().map(Sink::Stream),
            ResolvedPath::Stream => open_stream(path).map(Sink::Stream),
            ResolvedPath::File(target) => Staged::create(target).map(Sink::File),
        };
        Ok(Self { path: path.into(), sink: open().map_err(|error| failed(path, error))? })
    }

    /// Creates the output and fills it.
    pub fn with(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let mut output = Self::create(path)?;
        output.append(write)?;
        Ok(output)
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.sink, Sink::Closed)
    }

    /// A folder for temporary files, on the same disk as the output if that is a file.
    pub fn scratch_folder(&self) -> PathBuf {
        match &self.sink {
            Sink::File(staged) => staged.folder().into(),
            Sink::Stream(_) | Sink::Closed => std::env::temp_dir(),
        }
    }

    /// Lets `write` add to the output. If a pipe's reader has gone, the output ends without an error.
    pub fn append(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let file = match &self.sink {
            Sink::Stream(file) => file,
            Sink::File(staged) => staged.file(),
            Sink::Closed => return Ok(()),
        };
        let mut buffered = BufWriter::with_capacity(1 << 16, writer_for(file));
        let written = write(&mut buffered).and_then(|()| buffered.flush());
        drop(buffered);
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.sink = Sink::Closed;
                Ok(())
            }
            written => written.map_err(|error| failed(&self.path, error)),
        }
    }

    /// As [`append`](Self::append), for a format that goes back to fill in its headers.
    pub fn append_seeking(&mut self, write: impl FnOnce(&File) -> io::Result<()>) -> Result<()> {
        if let Sink::File(staged) = &self.sink {
            return write(staged.file()).map_err(|error| failed(&self.path, error));
        }
        self.append(|out| {
            let mut whole = tempfile::tempfile()?;
            write(&whole)?;
            whole.rewind()?;
            io::copy(&mut whole, out).map(drop)
        })
    }
}

/// Puts all the files in place, or none. Returns the names of the outputs that were written whole.
pub(super) fn commit(outputs: impl IntoIterator<Item = OpenOutput>) -> Result<Vec<String>> {
    let mut names = Vec::new();
    let mut files = Vec::new();
    for OpenOutput { path, sink } in outputs.into_iter().filter(|output| !output.is_closed()) {
        names.push(describe(&path));
        if let Sink::File(staged) = sink {
            files.push((path, staged));
        }
    }
    staged::install_all(files)?;
    Ok(names)
}
