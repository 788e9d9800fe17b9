//! Processes whose parents have ended. A daemon is one that has also left its process group, so killing that
//! group misses it. Only Linux lets this program adopt such processes, and so find them.

use std::collections::HashMap;

pub(super) struct Strays {
    /// The children that this program had before, such as the `tee` of `> >(tee log)`.
    spared: Vec<u32>,
    /// How many families had started when each stray was first seen. It may belong to any of those.
    first_seen: HashMap<u32, u64>,
}

impl Strays {
    /// From now on, a descendant whose parent ends becomes a child of this program.
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid())).ok();
        Self { spared: own_children(), first_seen: HashMap::new() }
    }

    /// Kills each stray that can belong to no running family, and returns whether there were any. Families are
    /// numbered as they start, and `heads` are the first processes of those that are running.
    pub fn kill(&mut self, heads: &[u32], started: u64, oldest_running: u64) -> bool {
        let mut strays = own_children();
        strays.retain(|child| !heads.contains(child) && !self.spared.contains(child));
        let mut has_killed = false;
        for stray in strays {
            // A container's monitor is such a process, and must live as long as its own run does.
            let is_abandoned = *self.first_seen.entry(stray).or_insert(started) <= oldest_running;
            has_killed |= is_abandoned;
            if reap(stray, is_abandoned) {
                self.first_seen.remove(&stray);
            }
        }
        has_killed
    }
}

#[cfg(target_os = "linux")]
fn own_children() -> Vec<u32> {
    let parent_of = |process: u32| {
        // The name of the program comes in brackets, and may hold any bytes. Its state and its parent follow.
        let stat = std::fs::read(format!("/proc/{process}/stat")).ok()?;
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        str::from_utf8(after_name).ok()?.split_whitespace().nth(1)?.parse().ok()
    };
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    processes.filter(|&process| parent_of(process) == Some(std::process::id())).collect()
}

/// Takes `child` out of the table of processes if it has ended, and returns whether it had.
#[cfg(target_os = "linux")]
fn reap(child: u32, kills_first: bool) -> bool {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};
    let Some(child) = Pid::from_raw(child.cast_signed()) else { return false };
    let mut wait = WaitOptions::NOHANG;
    if kills_first {
        kill_process_group(child, Signal::KILL).ok();
        if kill_process(child, Signal::KILL).is_ok() {
            wait = WaitOptions::empty();
        }
    }
    waitpid(Some(child), wait).is_ok_and(|status| status.is_some())
}

#[cfg(not(target_os = "linux"))]
fn own_children() -> Vec<u32> {
    Vec::new()
}

#[cfg(not(target_os = "linux"))]
fn reap(_: u32, _: bool) -> bool {
    false
}
