//! The limits that `ulimit` puts on this process and its workers.

use std::{fmt, io};

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Addresses,
    Data,
    FileSize,
    OpenFiles,
    Processes,
    CpuTime,
}

impl Limit {
    /// The limit on memory, if there is one.
    pub fn on_memory() -> Option<Self> {
        [Self::Addresses, Self::Data].into_iter().find(|limit| limit.is_set())
    }

    /// The limit that `error` comes from, if it comes from one.
    pub fn behind(error: &io::Error) -> Option<Self> {
        const TOO_MANY_FILES: Option<i32> = if cfg!(unix) { Some(24) } else { Some(4) };
        let limit = match error.kind() {
            io::ErrorKind::FileTooLarge => Self::FileSize,
            io::ErrorKind::OutOfMemory => Self::on_memory()?,
            // The system gives one answer, whether a thread lacks memory or is one too many.
            io::ErrorKind::WouldBlock => Self::on_memory().unwrap_or(Self::Processes),
            _ if error.raw_os_error() == TOO_MANY_FILES => Self::OpenFiles,
            _ => return None,
        };
        limit.is_set().then_some(limit)
    }

    pub fn is_set(self) -> bool {
        self.value().is_some()
    }

    #[cfg(unix)]
    fn value(self) -> Option<u64> {
        use rustix::process::{Resource, getrlimit};
        let all =
            [Resource::As, Resource::Data, Resource::Fsize, Resource::Nofile, Resource::Nproc, Resource::Cpu];
        getrlimit(all[self as usize]).current
    }

    #[cfg(not(unix))]
    #[expect(clippy::unused_self, reason = "only Unix has such limits")]
    fn value(self) -> Option<u64> {
        None
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (flag, unit) =
            [('v', 1024), ('d', 1024), ('f', 1024), ('n', 1), ('u', 1), ('t', 1)][*self as usize];
        write!(f, "`ulimit -{flag} {}`", self.value().unwrap_or(0) / unit)
    }
}

/// How many mazes can be made at once, each by three threads and a worker, within the limits.
#[cfg(feature = "files")]
pub(crate) fn room_for_jobs() -> usize {
    // glibc sets 128 MiB of addresses aside for the heap of each thread.
    let needs = [(Limit::Addresses, 480 << 20), (Limit::Data, 32 << 20), (Limit::OpenFiles, 24)];
    let room = needs.into_iter().filter_map(|(limit, each)| Some(limit.value()? / each));
    room.min().map_or(usize::MAX, |jobs| usize::try_from(jobs).unwrap_or(usize::MAX).max(1))
}
