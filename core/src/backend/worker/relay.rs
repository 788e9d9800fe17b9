//! What a worker prints: the plugin's own lines, and the last words of a dying runtime.

use std::io::{self, PipeReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::backend::PluginOutput;
use crate::backend::launch::safe_line;
use crate::system::streams;

const LONGEST_LINE: usize = 4096;
/// A line with no end is passed on after this long, as the plugin may hang and the user press Ctrl-C.
const UNFINISHED_LINE_WAIT: Duration = Duration::from_millis(250);
/// The most that a pipe holds, and so the most that can be left unread when a worker ends.
const PIPE_BYTES: usize = 1 << 20;

/// Why a worker said that it was ending.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LastWords {
    StackOverflow,
    OutOfMemory,
}

/// The lines that Rust's runtime prints as it aborts, which are not passed on. Each has its start, its end,
/// and the cause that it tells of, if any.
const LAST_WORDS: [(&str, &str, Option<LastWords>); 4] = [
    ("thread '", "has overflowed its stack", Some(LastWords::StackOverflow)),
    ("memory allocation of", "failed", Some(LastWords::OutOfMemory)),
    ("fatal runtime error", "", None),
    ("note: run with `RUST_BACKTRACE", "", None),
];

/// A thread that reads a worker's stderr.
pub(super) struct StderrRelay {
    cause: Receiver<Option<LastWords>>,
    progress: Arc<Progress>,
}

/// What the thread is doing, so that [`StderrRelay::finish`] can tell whether to go on waiting for it.
#[derive(Default)]
struct Progress {
    /// How many bytes it has read.
    bytes: AtomicUsize,
    /// Whether it is handing lines to the output, and not waiting on the pipe.
    is_passing_on: AtomicBool,
}

impl StderrRelay {
    /// Passes each line from `pipe` on to `output`, made safe for a terminal.
    pub fn follow(pipe: PipeReader, output: PluginOutput) -> io::Result<Self> {
        let (report, cause) = mpsc::channel();
        let progress = Arc::<Progress>::default();
        let shared = Arc::clone(&progress);
        std::thread::Builder::new().stack_size(1 << 17).spawn(move || {
            let _ = report.send(relay(pipe, output, &shared));
        })?;
        Ok(Self { cause, progress })
    }

    /// Waits for the last line of a worker that has ended, and returns the cause that it gave.
    pub fn finish(&self) -> Option<LastWords> {
        let Progress { bytes, is_passing_on } = &*self.progress;
        let most_bytes = bytes.load(Relaxed).saturating_add(PIPE_BYTES);
        loop {
            // A slow reader of the output is waited for. A process that left the worker's group is
            // not, as it could hold the pipe open for ever.
            match self.cause.recv_timeout(Duration::from_secs(1)) {
                Err(RecvTimeoutError::Timeout)
                    if is_passing_on.load(Relaxed) && bytes.load(Relaxed) <= most_bytes => {}
                cause => return cause.ok().flatten(),
            }
        }
    }
}

fn relay(mut pipe: PipeReader, output: PluginOutput, progress: &Progress) -> Option<LastWords> {
    let mut line = PendingLine { bytes: Vec::new(), cause: None, output };
    let mut chunk = [0; LONGEST_LINE];
    loop {
        if !line.bytes.is_empty() && streams::stays_silent(&pipe, UNFINISHED_LINE_WAIT) {
            progress.is_passing_on.store(true, Relaxed);
            line.end();
        }
        progress.is_passing_on.store(false, Relaxed);
        let read = pipe.read(&mut chunk);
        progress.is_passing_on.store(true, Relaxed);
        match read {
            Ok(count @ 1..) => {
                progress.bytes.fetch_add(count, Relaxed);
                line.extend(&chunk[..count]);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => {
                line.end();
                return line.cause;
            }
        }
    }
}

/// The line that the worker is in the middle of printing.
struct PendingLine {
    bytes: Vec<u8>,
    cause: Option<LastWords>,
    output: PluginOutput,
}

impl PendingLine {
    fn extend(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.bytes.push(byte);
            if byte == b'\n' || self.bytes.len() == LONGEST_LINE {
                self.end();
            }
        }
    }

    /// Passes the line on, without any words of the runtime. Once those have given a cause, the rest is
    /// their backtrace, and is dropped.
    fn end(&mut self) {
        let text = String::from_utf8_lossy(&self.bytes).into_owned();
        self.bytes.clear();
        if self.cause.is_some() {
            return;
        }
        let last_words = LAST_WORDS.iter().find_map(|&(start, end, meaning)| {
            text.find(start).filter(|_| text.trim_end().ends_with(end)).map(|at| (at, meaning))
        });
        // The runtime's words may follow a line that the plugin had not finished.
        let (own_len, cause) = last_words.unwrap_or((text.len(), None));
        self.cause = cause;
        if let Some(own) = safe_line(&text[..own_len]) {
            self.output.pass_on(&own);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn only_the_words_of_the_runtime_are_held_back() {
        let (pipe, mut printer) = io::pipe().unwrap();
        let (keep, kept) = mpsc::channel();
        let output = PluginOutput::to(move |line| keep.send(line.to_owned()).unwrap());
        let relay = StderrRelay::follow(pipe, output).unwrap();
        let printed =
            "memory allocation of the stack is next\nso farmemory allocation of 9 bytes failed\n0: main\n";
        printer.write_all(printed.as_bytes()).unwrap();
        drop(printer);
        assert_eq!(Vec::from_iter(kept), ["memory allocation of the stack is next", "so far"]);
        assert!(relay.finish() == Some(LastWords::OutOfMemory));
    }
}
