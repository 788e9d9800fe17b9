//! The limits that `ulimit` puts on this process and its workers.

use std::{fmt, io};

/// A resource that may be limited. It is displayed as the `ulimit` command that sets its present value.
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
    pub fn that_caused(error: &io::Error) -> Option<Self> {
        // This is `EMFILE` on Unix, and `ERROR_TOO_MANY_OPEN_FILES` on Windows.
        const TOO_MANY_FILES: Option<i32> = if cfg!(unix) { Some(24) } else { Some(4) };
        let limit = match error.kind() {
            io::ErrorKind::FileTooLarge => Self::FileSize,
            io::ErrorKind::OutOfMemory => Self::on_memory()?,
            // Starting a thread fails with this error both when memory is short and when there are too many.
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
        let resource = match self {
            Self::Addresses => Resource::As,
            Self::Data => Resource::Data,
            Self::FileSize => Resource::Fsize,
            Self::OpenFiles => Resource::Nofile,
            Self::Processes => Resource::Nproc,
            Self::CpuTime => Resource::Cpu,
        };
        getrlimit(resource).current
    }

    #[cfg(not(unix))]
    #[expect(clippy::unused_self, reason = "only Unix has such limits")]
    fn value(self) -> Option<u64> {
        None
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // `ulimit` counts sizes in KiB.
        let (flag, unit) = match self {
            Self::Addresses => ('v', 1024),
            Self::Data => ('d', 1024),
            Self::FileSize => ('f', 1024),
            Self::OpenFiles => ('n', 1),
            Self::Processes => ('u', 1),
            Self::CpuTime => ('t', 1),
        };
        write!(f, "`ulimit -{flag} {}`", self.value().unwrap_or(0) / unit)
    }
}

/// How many mazes to make at once: as many as were `asked` for, or else one for each core, as far as the limits
/// of this process have room.
#[doc(hidden)]
pub fn usable_jobs(asked: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    asked.unwrap_or_else(cores).clamp(1, room_for_jobs())
}

/// Each job takes three threads and a worker.
fn room_for_jobs() -> usize {
    // glibc sets 128 MiB of addresses aside for the heap of each thread.
    let needs_of_a_job = [(Limit::Addresses, 480 << 20), (Limit::Data, 32 << 20), (Limit::OpenFiles, 24)];
    let room = needs_of_a_job.into_iter().filter_map(|(limit, need)| Some(limit.value()? / need));
    room.min().map_or(usize::MAX, |jobs| usize::try_from(jobs).unwrap_or(usize::MAX).max(1))
}
