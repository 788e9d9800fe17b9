//! Output files, which appear whole or not at all.

mod vet;

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use rustix::fs::{AtFlags, CWD};

pub(super) use self::vet::{refuse_terminal, vet, vet_as};
use crate::{Error, Result};

pub(super) fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` is stdout, a device or a pipe.
pub(super) fn is_stream(path: &Path) -> bool {
    is_stdout(path)
        || path.starts_with("/dev/fd")
        || path == "/dev/stdout"
        || path.metadata().is_ok_and(|file| !file.is_file())
}

/// How to name an output in a message.
pub(super) fn describe(path: &Path) -> String {
    if is_stdout(path) { "stdout".into() } else { path.display().to_string() }
}

pub(super) fn failed(path: &Path, error: io::Error) -> Error {
    Error::io(format!("write {}", describe(path)), error)
}

enum Sink {
    /// Stdout, a device or a pipe: written to, and never replaced.
    Stream(File),
    /// A file that has no name until it is whole. With no earlier file to lose, it need not wait for the disk.
    New(File, PathBuf),
    Replacement(AtomicWriteFile),
}

/// An output being written. If it is dropped before [`commit`](Self::commit), a file stays as it was.
pub(super) struct Output {
    path: PathBuf,
    sink: Sink,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), sink: open(path).map_err(|error| failed(path, error))? })
    }

    /// Creates the output and fills it.
    pub fn with(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        let mut output = Self::create(path)?;
        output.append(write)?;
        Ok(output)
    }

    pub fn append(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let file = match &self.sink {
            Sink::Stream(file) | Sink::New(file, _) => file,
            Sink::Replacement(file) => file.as_file(),
        };
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        write(&mut buffered).and_then(|()| buffered.flush()).map_err(|error| failed(&self.path, error))
    }

    pub fn commit(self) -> Result<()> {
        let committed = match self.sink {
            Sink::Stream(_) => Ok(()),
            Sink::New(file, target) => give_name(file, &target),
            Sink::Replacement(file) => file.commit(),
        };
        committed.map_err(|error| failed(&self.path, error))
    }
}

/// An unnamed file in `folder`, if the system has such things.
fn unnamed_file(folder: &Path) -> Option<File> {
    #[cfg(target_os = "linux")]
    return {
        use rustix::fs::{Mode, OFlags};
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        rustix::fs::open(Path::new(".").join(folder), flags, Mode::from(0o666)).ok().map(File::from)
    };
    #[cfg(not(target_os = "linux"))]
    None
}

fn give_name(mut file: File, target: &Path) -> io::Result<()> {
    let link = format!("/proc/self/fd/{}", file.as_raw_fd());
    rustix::fs::linkat(CWD, link, CWD, target, AtFlags::SYMLINK_FOLLOW).or_else(|_| {
        // The name has been taken meanwhile, or this file system has no links.
        let mut copy = AtomicWriteFile::open(target)?;
        file.rewind()?;
        io::copy(&mut file, &mut copy)?;
        copy.commit()
    })
}

fn open(path: &Path) -> io::Result<Sink> {
    const MOST_LINKS: usize = 40;
    if is_stdout(path) {
        return super::console::stdout().map(Sink::Stream);
    }
    let as_stream = || File::options().append(true).open(path).map(Sink::Stream);
    if path.metadata().is_ok_and(|file| !file.is_file()) {
        return as_stream();
    }
    // Links are followed by hand, since the file at the end need not exist yet.
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = target.parent().unwrap_or(Path::new("")).to_owned();
        match fs::read_link(&target) {
            // Such as /dev/stdout, when the shell has sent stdout to a file.
            Ok(_) if folder.canonicalize().is_ok_and(|folder| folder.starts_with("/proc")) => {
                return as_stream();
            }
            Ok(next) => target = folder.join(next),
            Err(_) => {
                fs::create_dir_all(&folder)?;
                let is_new = target.metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
                return match is_new.then(|| unnamed_file(&folder)).flatten() {
                    Some(file) => Ok(Sink::New(file, target)),
                    None => AtomicWriteFile::open(target).map(Sink::Replacement),
                };
            }
        }
    }
    Err(rustix::io::Errno::LOOP.into())
}
