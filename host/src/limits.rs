//! The limits that `ulimit` puts on this process and its workers.

use rustix::process::{Resource, getrlimit};

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Memory,
    FileSize,
    OpenFiles,
    Processes,
    CpuTime,
}

impl Limit {
    /// Words for the end of a message that name this limit, or nothing if there is none.
    pub fn hint(self) -> String {
        let resources: &[_] = match self {
            Self::Memory => &[(Resource::As, 'v', 1024), (Resource::Data, 'd', 1024)],
            Self::FileSize => &[(Resource::Fsize, 'f', 1024)],
            Self::OpenFiles => &[(Resource::Nofile, 'n', 1)],
            Self::Processes => &[(Resource::Nproc, 'u', 1)],
            Self::CpuTime => &[(Resource::Cpu, 't', 1)],
        };
        let hint = |&(resource, flag, unit): &(Resource, char, u64)| {
            Some(format!("; raise the limit `ulimit -{flag} {}`", getrlimit(resource).current? / unit))
        };
        resources.iter().find_map(hint).unwrap_or_default()
    }

    pub fn is_set(self) -> bool {
        !self.hint().is_empty()
    }
}

/// How many mazes can be made at once, each by two threads and a worker, within the limits.
pub(crate) fn room_for_jobs() -> usize {
    // glibc sets 128 MiB of addresses aside for the heap of each thread.
    let needs = [(Resource::As, 384 << 20), (Resource::Data, 32 << 20), (Resource::Nofile, 24)];
    let room = needs.into_iter().filter_map(|(resource, each)| Some(getrlimit(resource).current? / each));
    room.min().map_or(usize::MAX, |jobs| usize::try_from(jobs).unwrap_or(usize::MAX).max(1))
}
