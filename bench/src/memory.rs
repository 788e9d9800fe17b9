//! Peak memory, as Linux reports it.

use std::collections::HashMap;
use std::fs;
use std::process::Command;
use std::time::Duration;

use crate::Result;

/// The most resident bytes that a process has had, if it still lives. `pid` may be `self`.
pub fn peak(pid: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB");
    Some(kilobytes.trim().parse::<f64>().ok()? * 1024.0)
}

/// Runs `command`, and looks at it and its children after each `pause`. Returns the sum of their own peaks, which is
/// an upper bound on their peak together.
pub fn peak_of_run(command: &mut Command, pause: Duration) -> Result<f64> {
    let mut child = command.spawn()?;
    let mut peaks = HashMap::new();
    while child.try_wait()?.is_none() {
        peaks.extend(family(child.id()).into_iter().filter_map(|pid| peak(&pid).map(|peak| (pid, peak))));
        std::thread::sleep(pause);
    }
    if !child.wait()?.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(peaks.values().sum())
}

/// A process and its children.
fn family(pid: u32) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    children.split_whitespace().map(String::from).chain([pid.to_string()]).collect()
}
