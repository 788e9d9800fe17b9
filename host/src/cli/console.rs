//! Everything that the program prints. All text for people is made safe for a terminal here.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};

use clap::builder::styling::{AnsiColor, Style};
use mazehost_core::text::{printable, shortened, write_json_line};
use mazehost_core::write::files;
use mazehost_core::{Error, Notice, Result};
use serde::Serialize;
use terminal_size::{Height, Width, terminal_size_of};

use crate::wording::{error_lines, explain};

/// No more errors or warnings than this are printed at once. So many usually mean that the wrong file was
/// read.
const MOST_MESSAGES: usize = 40;

/// Prints notes and warnings on stderr, unless it is `quiet`.
#[derive(Clone, Copy)]
pub(super) struct Console {
    pub quiet: bool,
}

impl Console {
    /// Prints a line that tells what was done.
    pub fn say(self, message: &str) {
        if !self.quiet {
            print_to_stderr(&printable(message));
        }
    }

    /// Tells what was done and where it went. `outputs` is empty if it all went into a closed pipe, and then
    /// nothing is said.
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
            print_labelled(label, colour, &Vec::from_iter(messages));
        }
    }
}

/// Prints `error`, even if the console is quiet.
pub(super) fn report(error: &Error) {
    print_labelled("error", AnsiColor::Red, &error_lines(error));
}

fn print_labelled(label: &str, colour: AnsiColor, messages: &[String]) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let print_one = |message: &str| {
        let lines: Vec<_> = message.lines().map(|line| printable(&shortened(line))).collect();
        print_to_stderr(&format!("{style}{label}:{style:#} {}", lines.join("\n  ")));
    };
    for message in messages.iter().take(MOST_MESSAGES) {
        print_one(message);
    }
    if messages.len() > MOST_MESSAGES {
        print_one(&format!("and {} more", messages.len() - MOST_MESSAGES));
    }
}

/// Prints `line` as it is. A failure is ignored, as there is nowhere to report that stderr is closed.
pub(super) fn print_to_stderr(line: &str) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Keeps stdout for the program's own output. What a plugin prints when it runs with no worker then goes to
/// stderr.
pub(super) fn reserve_stdout() -> Result<()> {
    files::reserve_stdout().map_err(stdout_failed)
}

/// Stdout, if it is a terminal.
pub(super) fn terminal() -> Option<File> {
    files::stdout().ok().filter(IsTerminal::is_terminal)
}

/// The columns and the lines of `terminal`, or the usual ones if it won't tell.
pub(super) fn size_of_terminal(terminal: &File) -> (usize, usize) {
    match terminal_size_of(terminal) {
        Some((Width(columns), Height(lines))) => (columns.into(), lines.into()),
        None => (80, 24),
    }
}

/// Lets `write` fill stdout through a buffer. A closed pipe is no failure: its reader has had enough.
pub(super) fn with_stdout(
    write: impl FnOnce(&mut BufWriter<Box<dyn Write + '_>>) -> io::Result<()>,
) -> Result<()> {
    let stdout = files::stdout().map_err(stdout_failed)?;
    let mut out = BufWriter::new(files::writer_for(&stdout));
    match write(&mut out).and_then(|()| out.flush()) {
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
