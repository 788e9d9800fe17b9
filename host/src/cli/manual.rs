//! `mazehost completions` and `mazehost man`, both made from the definitions of the arguments.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use mazehost_core::Result;

use super::args::Cli;
use super::{Status, console};

pub(super) fn completions(shell: Shell) -> Result<Status> {
    let mut command = Cli::command().bin_name("mazehost");
    command.build();
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    shell.generate(&command, &mut script);
    console::with_stdout(|out| out.write_all(&script)).map(|()| Status::Done)
}

/// One page for the program and all its commands.
pub(super) fn man() -> Result<Status> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    console::with_stdout(|out| {
        let page = Man::new(command.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        writeln!(out, ".SH SYNOPSIS")?;
        let usage = command.clone().render_usage().to_string();
        write_verbatim(&usage.replace("Usage: ", "").replace("\n       ", "\n"), out)?;
        page.render_description_section(out)?;
        page.render_options_section(out)?;
        write_verbatim(&command.get_after_help().unwrap_or_default().to_string(), out)?;
        write_commands(&command, out)
    })
    .map(|()| Status::Done)
}

fn write_commands(parent: &Command, out: &mut dyn Write) -> io::Result<()> {
    for command in parent.get_subcommands() {
        if !command.has_subcommands() {
            writeln!(out, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
            write_verbatim(&command.clone().term_width(72).render_help().to_string(), out)?;
        }
        write_commands(command, out)?;
    }
    Ok(())
}

/// Writes `text` as roff that keeps its lines and its hyphens.
fn write_verbatim(text: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, ".PP\n.nf")?;
    for line in text.lines() {
        let escaped = line.replace('\\', "\\e").replace('-', "\\-");
        // `\&` keeps a line that starts with a dot from being taken for a request.
        writeln!(out, "\\&{escaped}")?;
    }
    writeln!(out, ".fi")
}
