//! Peak memory, as Linux reports it.

use std::fs;

/// The most resident bytes that a process has had, if it still lives. `pid` may be `self`.
pub fn peak(pid: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB");
    Some(kilobytes.trim().parse::<f64>().ok()? * 1024.0)
}

/// A process and its children.
pub fn family(pid: u32) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    children.split_whitespace().map(String::from).chain([pid.to_string()]).collect()
}
