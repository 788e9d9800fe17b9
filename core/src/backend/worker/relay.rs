//! What a worker prints: the plugin's own lines, and the last words of a dying runtime.

use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::backend::PluginOutput;
use crate::text::printable;

const LONGEST_LINE: u64 = 4096;

/// Why a worker said that it was ending.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LastWords {
    StackOverflow,
    OutOfMemory,
}

/// Lines that Rust's runtime prints as it aborts, and what each means if it is worth telling.
const LAST_WORDS: [(&str, Option<LastWords>); 5] = [
    ("has overflowed its stack", Some(LastWords::StackOverflow)),
    ("memory allocation of", Some(LastWords::OutOfMemory)),
    ("fatal runtime error", None),
    ("RUST_BACKTRACE", None),
    ("stack backtrace:", None),
];

pub(super) struct StderrRelay(Receiver<Option<LastWords>>);

impl StderrRelay {
    /// Passes each line from `pipe` on to `output`, made safe for a terminal.
    pub fn follow(pipe: PipeReader, output: PluginOutput) -> io::Result<Self> {
        let (report, reported) = mpsc::channel();
        std::thread::Builder::new().stack_size(1 << 17).spawn(move || {
            let (mut pipe, mut line, mut cause) = (BufReader::new(pipe), Vec::new(), None);
            while pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
                let text = String::from_utf8_lossy(&line).replace('\t', "    ");
                match LAST_WORDS.iter().find(|(words, _)| text.contains(words)) {
                    Some((_, meaning)) => cause = cause.or(*meaning),
                    None if cause.is_some() || text.trim().is_empty() => {}
                    None => output.pass_on(&printable(text.trim_end())),
                }
                line.clear();
            }
            let _ = report.send(cause);
        })?;
        Ok(Self(reported))
    }

    /// Waits for the last line of a worker that has ended, and returns the cause that it gave.
    pub fn finish(&self) -> Option<LastWords> {
        // A process that left the worker's group could hold the pipe open for ever.
        self.0.recv_timeout(Duration::from_secs(1)).ok().flatten()
    }
}
