//! Everything that the program prints. All text for people is made safe for a terminal here.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};

use clap::builder::styling::{AnsiColor, Style};
use mazehost_core::text::{printable, shortened, write_json_line};
use mazehost_core::write::files;
use mazehost_core::{Error, Notice, Result};
use serde::Serialize;

use crate::wording::{error_lines, explain};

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

    pub fn note_each<'a>(self, notices: impl IntoIterator<Item = &'a Notice>) {
        self.label("note", AnsiColor::Cyan, notices.into_iter().map(explain));
    }

    pub fn note(self, message: impl Into<String>) {
        self.label("note", AnsiColor::Cyan, [message.into()]);
    }

    pub fn warn_each<'a>(self, notices: impl IntoIterator<Item = &'a Notice>) {
        self.label("warning", AnsiColor::Yellow, notices.into_iter().map(explain));
    }

    pub fn warn_about(self, file: &str, notices: &[Notice]) {
        self.label(
            "warning",
            AnsiColor::Yellow,
            notices.iter().map(|notice| format!("{file}: {}", explain(notice))),
        );
    }

    pub fn warn(self, message: impl Into<String>) {
        self.label("warning", AnsiColor::Yellow, [message.into()]);
    }

    fn label(self, label: &str, colour: AnsiColor, messages: impl IntoIterator<Item = String>) {
        if !self.quiet {
            labelled(label, colour, &Vec::from_iter(messages));
        }
    }
}

pub(super) fn report(error: &Error) {
    labelled("error", AnsiColor::Red, &error_lines(error));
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

/// Sends to stderr whatever else in this process prints, which is a plugin running with no worker.
pub(super) fn reserve_stdout() -> Result<()> {
    files::reserve_stdout().map_err(stdout_failed)
}

/// Stdout, if it is a terminal.
pub(super) fn terminal() -> Option<File> {
    files::stdout().ok().filter(IsTerminal::is_terminal)
}

/// Lets `write` fill stdout through a buffer. A closed pipe is no failure: its reader has had enough.
pub(super) fn with_stdout(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
    let written =
        files::stdout().map(BufWriter::new).and_then(|mut out| write(&mut out).and_then(|()| out.flush()));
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
