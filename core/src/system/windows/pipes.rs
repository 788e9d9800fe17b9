//! Waiting for a pipe.

use std::io::PipeReader;
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;
use std::time::{Duration, Instant};

use windows_sys::Win32::System::Pipes::PeekNamedPipe;

use super::check;

/// Windows can't wait for a pipe with a time limit, so this looks again and again.
pub(in crate::system) fn stays_silent(pipe: &PipeReader, time: Duration) -> bool {
    let is_open_and_empty = || {
        let mut waiting = 0;
        // SAFETY: the handle is open, and only `waiting` is written to.
        let peeked = unsafe {
            PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &raw mut waiting, null_mut())
        };
        check(peeked).is_ok() && waiting == 0
    };
    let start = Instant::now();
    while is_open_and_empty() {
        if start.elapsed() >= time {
            return true;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    false
}
