//! The command line as a whole. Each command's own arguments are in its own file.

use std::ffi::OsString;
use std::path::Path;

use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use mazehost_core::Result;
use mazehost_core::text::{closest, printable, quoted, shortened};

use super::{
    algos, batch, book, book_hints, check, compare, contest, convert, generate, misplaced, plugin_check,
    plugin_new, plugin_update, solve, stats, summary, switches, view, web,
};
use crate::wording::usage;

const EXAMPLES: &str = "\
Examples:
  mazehost config.toml
  mazehost --size 40x25 --algo kruskal --seed 7 --mask none -o maze.png

Exit status: 0 done, 1 the answer is no, 2 bad input or I/O, 3 a plugin failed.";

/// A fast maze generator whose algorithms are plugins
///
/// With no command, it makes one maze: mask, carve, add loops, solve, write.
#[derive(Parser)]
#[command(name = "mazehost", version, after_help = EXAMPLES, max_term_width = 110, disable_help_subcommand = false)]
#[command(override_usage = "mazehost [CONFIG] [OPTIONS]\n       mazehost <COMMAND> [ARGS]")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,

    /// Print only errors on stderr
    #[arg(short, long, global = true)]
    pub(super) quiet: bool,

    #[command(flatten)]
    pub(super) generate: generate::Args,
}

// Declaring the flags of every command would be a tenth of the time of a small job, so each waits until it is chosen.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Find the way through a maze in a text or a picture
    ///
    /// The exit status is 1 if none is found.
    Solve(solve::Args),
    /// Say what is wrong with maze files
    ///
    /// The exit status is 1 if anything is.
    Check(check::Args),
    /// Measure a maze: dead ends, loops, difficulty and more
    Stats(stats::Args),
    /// Write a maze in another format
    Convert(convert::Args),
    /// Watch a plugin carve in the terminal, or look at a maze file
    #[command(
        after_help = "Examples:\n  mazehost view --algo wilson --theme virus\n  mazehost view maze.txt\n\nPress ? for the keys."
    )]
    View(view::Args),
    /// Steer a slime through a maze in the terminal
    #[command(
        after_help = "Examples:\n  mazehost play --size 30x20\n  mazehost play maze.txt\n\nPress ? for the keys."
    )]
    Play(view::Args),
    /// Make a web page in which to watch, race and play algorithms
    Web(web::Args),
    /// Make a PDF book of puzzles, with an answer key
    Book(book::Args),
    /// Make many mazes, as a data set or as a file for each
    Batch(batch::Args),
    /// Measure algorithms side by side, over many seeds
    Compare(compare::Args),
    /// Run and score other people's solvers or micromice
    ///
    /// The exit status is 1 unless every run is solved.
    ///
    /// The programs are not sandboxed: they can do all that you can. To confine one, start it in a container.
    Contest(contest::Args),
    /// List the algorithms and add-ons, with their options
    Algos(algos::Args),
    /// Start a new plugin, update one, or check one
    #[command(
        subcommand,
        after_help = "Examples:\n  mazehost plugin new spiral\n  mazehost plugin check spiral/libspiral.so"
    )]
    Plugin(PluginCommand),
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Examples:\n  eval \"$(mazehost completions bash)\"\n  mazehost completions zsh > _mazehost"
    )]
    Completions {
        /// The shell
        #[arg(value_enum, ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:\n  mazehost man > mazehost.1")]
    Man,
}

#[derive(Subcommand)]
pub(super) enum PluginCommand {
    New(plugin_new::Args),
    Update(plugin_update::Args),
    Check(plugin_check::Args),
}

pub(super) fn parse(arguments: Vec<OsString>) -> Result<Cli> {
    explain_stray_words(&arguments)?;
    let typed = arguments.clone();
    try_parse(arguments).unwrap_or_else(|error| {
        let hint = book_hints::for_refused(&typed, &error)
            .or_else(|| misplaced::for_refused(&Cli::command(), &typed, &error));
        Err(hint.unwrap_or_else(|| exit_for(&error)))
    })
}

/// Parses a command line and merges its flags into settings, and runs nothing.
#[cfg(feature = "fuzzing")]
pub fn fuzz_arguments(line: &str) {
    let arguments: Vec<_> = std::iter::once("mazehost").chain(line.split(' ')).map(OsString::from).collect();
    drop(explain_stray_words(&arguments));
    if let Ok(Ok(cli)) = try_parse(arguments) {
        drop(mazehost_core::config::Settings::default().merge(None, cli.generate.flags.given).finish());
    }
}

/// The outer error is one that clap prints, and the inner is one that we do.
fn try_parse(arguments: Vec<OsString>) -> Result<Result<Cli>, clap::Error> {
    let mut command = Cli::command();
    if arguments.iter().any(|word| ["-h", "-qh", "-hq"].iter().any(|short| word == short)) {
        command = summary::of(command);
    }
    let matches = command.try_get_matches_from_mut(switches::attach_values(arguments))?;
    let is_misplaced = |arg: &clap::Arg| {
        !arg.is_global_set() && matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    match matches.subcommand_name() {
        Some(name) if command.get_arguments().any(is_misplaced) => {
            Ok(Err(usage(format!("arguments go after the command: `mazehost {name} ...`"))))
        }
        _ => Cli::from_arg_matches(&matches).map(Ok),
    }
}

/// A word that is taken for a config that doesn't exist may be a mistyped command, or a bad value for a
/// switch. This only improves the error, and changes the meaning of no command line.
fn explain_stray_words(arguments: &[OsString]) -> Result<()> {
    let is_stray = |word: &str| !word.contains(['.', '/', '-']) && !Path::new(word).exists();
    if let Some(word) = arguments.get(1).and_then(|word| word.to_str())
        && is_stray(word)
        && let Some(guess) = closest(word, Cli::command().get_subcommands().map(clap::Command::get_name))
        && guess != word
    {
        return Err(usage(format!(
            "{} is neither a command nor a config file; did you mean `mazehost {guess}`?",
            quoted(word)
        )));
    }
    for [flag, word] in arguments.array_windows() {
        if let Some(key) = switches::key_of(flag)
            && let Some(word) = word.to_str()
            && is_stray(word)
        {
            switches::vet_value(key, word)?;
        }
    }
    Ok(())
}

/// Prints clap's error, or its help, and ends the program. An error quotes what was typed, so it is made
/// safe for a terminal if that holds escape codes or is very long.
fn exit_for(error: &clap::Error) -> ! {
    let needs_cleaning = |word: OsString| printable(&shortened(&word.to_string_lossy())).as_str() != word;
    if error.use_stderr() && std::env::args_os().any(needs_cleaning) {
        for line in error.to_string().lines() {
            super::console::print_to_stderr(&printable(&shortened(line)));
        }
        std::process::exit(2);
    }
    error.exit()
}
