//! What opening any plugin file begins with, and the problems of one that can't be opened.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::unusable;
use crate::problem::{Problem, ProblemKind, Result};
use crate::system::Limit;
use crate::text::printable;

/// What tells one build of a file from the next.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FileVersion {
    pub absolute_path: PathBuf,
    len: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl FileVersion {
    /// Fails unless `path` leads to a regular file.
    pub fn of(path: &Path) -> Result<Self, Problem> {
        let metadata = path.metadata().map_err(|error| unreadable(path, &error))?;
        let absolute_path = std::path::absolute(path).map_err(|error| unreadable(path, &error))?;
        if !metadata.is_file() {
            return Err(unusable("it is not a regular file"));
        }
        let modified = metadata.modified().ok();
        let created = metadata.created().ok();
        Ok(Self { absolute_path, len: metadata.len(), modified, created })
    }
}

/// The problem of a file that can't be read. The file is blamed, unless the host has met a system limit.
pub(super) fn unreadable(path: &Path, error: &io::Error) -> Problem {
    match Limit::that_caused(error) {
        Some(_) => host_failed("open", path, error),
        None => unusable(format!("it cannot be read: {error}")),
    }
}

pub(super) fn host_failed(action: &str, path: &Path, error: &io::Error) -> Problem {
    Problem::new(
        ProblemKind::Host,
        format!("cannot {action} {}: {error}", printable(&path.display().to_string())),
    )
    .or_raise_limit(Limit::that_caused(error))
}
