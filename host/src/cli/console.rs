//! Everything that the program prints. All text for people is made safe for a terminal here.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::os::fd::AsFd;
use std::sync::OnceLock;

use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use crate::error::Cause;
use crate::text::{printable, shortened, write_json_line};
use crate::{Error, Result};

/// More errors or warnings than this mean that it is the wrong file.
const MOST_MESSAGES: usize = 40;

/// Notices and warnings, which go to stderr unless `quiet`.
#[derive(Clone, Copy)]
pub(super) struct Console {
    pub quiet: bool,
}

impl Console {
    /// A line that tells what was done.
    pub fn say(self, message: &str) {
        if !self.quiet {
            print_to_stderr(&printable(message));
        }
    }

    /// Tells what was done and where it went, unless it all went into a closed pipe.
    pub fn say_written(self, summary: &str, outputs: &[String]) {
        if !outputs.is_empty() {
            self.say(&format!("{summary}, written to {}", outputs.join(", ")));
        }
    }

    pub fn note_each(self, notices: &[String]) {
        if !self.quiet {
            labelled("note", AnsiColor::Cyan, notices);
        }
    }

    pub fn warn_about(self, file: &str, warnings: &[String]) {
        self.warn_each(&warnings.iter().map(|warning| format!("{file}: {warning}")).collect::<Vec<_>>());
    }

    pub fn warn_each(self, warnings: &[String]) {
        if !self.quiet {
            labelled("warning", AnsiColor::Yellow, warnings);
        }
    }
}

pub(super) fn report(error: &Error) {
    let messages = match &*error.0 {
        Cause::Settings(problems) => problems.iter().map(ToString::to_string).collect(),
        _ => vec![error.to_string()],
    };
    labelled("error", AnsiColor::Red, &messages);
}

fn labelled(label: &str, colour: AnsiColor, messages: &[String]) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let rest =
        (messages.len() > MOST_MESSAGES).then(|| format!("and {} more", messages.len() - MOST_MESSAGES));
    for message in messages.iter().take(MOST_MESSAGES).chain(&rest) {
        let lines: Vec<_> = message.lines().map(|line| printable(&shortened(line))).collect();
        print_to_stderr(&format!("{style}{label}:{style:#} {}", lines.join("\n  ")));
    }
}

/// There is nowhere to report that stderr is closed.
pub(super) fn print_to_stderr(line: &str) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// The program's real stdout, once [`reserve_stdout`] has moved it.
static RESERVED: OnceLock<File> = OnceLock::new();

/// Sends to stderr whatever else in this process prints, which is a plugin running with no worker.
pub(super) fn reserve_stdout() -> Result<()> {
    let real = stdout().map_err(stdout_failed)?;
    RESERVED.get_or_init(|| real);
    rustix::stdio::dup2_stdout(io::stderr()).map_err(|error| stdout_failed(error.into()))
}

/// Where data goes, unbuffered.
pub(super) fn stdout() -> io::Result<File> {
    RESERVED.get().map_or_else(|| io::stdout().as_fd().try_clone_to_owned().map(File::from), File::try_clone)
}

/// Lets `write` fill stdout through a buffer. A closed pipe is no failure: its reader has had enough.
pub(super) fn with_stdout(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
    let written = stdout().map(BufWriter::new).and_then(|mut out| write(&mut out).and_then(|()| out.flush()));
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(stdout_failed(error)),
        _ => Ok(()),
    }
}

fn stdout_failed(error: io::Error) -> Error {
    Error::io("write to stdout", error)
}

/// Prints lines of text for people on stdout.
pub(super) fn print(text: &str) -> Result<()> {
    with_stdout(|out| text.lines().try_for_each(|line| writeln!(out, "{}", printable(line))))
}

/// Prints one JSON object on one line.
pub(super) fn print_json(object: &impl Serialize) -> Result<()> {
    with_stdout(|out| write_json_line(object, out))
}
