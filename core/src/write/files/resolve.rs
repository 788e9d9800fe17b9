//! Where the path of an output really leads.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::is_stdout;
use crate::system::files::{is_device_name, vet_name};

const MOST_LINKS: usize = 40;

pub(super) enum ResolvedPath {
    /// Stdout, a device or a pipe.
    Stream,
    /// An absolute path with no links or dots in it. The file and its folders need not exist.
    File(PathBuf),
}

impl ResolvedPath {
    pub fn of(path: &Path) -> io::Result<Self> {
        vet_name(path)?;
        let is_special = |file: fs::Metadata| !file.is_file() && !file.is_dir();
        if is_stdout(path) || is_device_name(path) || path.metadata().is_ok_and(is_special) {
            return Ok(Self::Stream);
        }
        let mut target = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            match follow_first_link(&target) {
                // A link such as /dev/stdout, when the shell has sent stdout to a file, is still a stream.
                (link, Some(_)) if link.starts_with("/proc") && link.is_file() => return Ok(Self::Stream),
                (_, Some(onward)) => target = onward,
                (file, None) => return Ok(Self::File(file)),
            }
        }
        Err(io::Error::other("its symlinks lead round in a circle; choose another name"))
    }
}

/// The path up to its first symlink, and the whole path with that link followed, if it has one.
///
/// `fs::canonicalize` would refuse a path that doesn't exist yet.
fn follow_first_link(path: &Path) -> (PathBuf, Option<PathBuf>) {
    let mut walked = PathBuf::new();
    let mut parts = path.components();
    while let Some(part) = parts.next() {
        if part == Component::ParentDir {
            walked.pop();
            continue;
        }
        walked.push(part);
        // A drive is never asked for its link, as `C:` alone means the working folder on that drive.
        if matches!(part, Component::Normal(_))
            && let Ok(next) = fs::read_link(&walked)
        {
            let onward = walked.with_file_name(next).components().chain(parts).collect();
            return (walked, Some(onward));
        }
    }
    (walked, None)
}

/// The nearest thing above `file` that exists, which ought to be a folder.
pub(super) fn nearest_existing(file: &Path) -> &Path {
    file.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(file)
}
