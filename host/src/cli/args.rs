//! The command line as a whole. Each command's own arguments are in its own file.

use std::ffi::OsString;
use std::path::Path;

use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::{
    algos, batch, book, check, compare, convert, flags, generate, plugin_check, plugin_new, solve, stats,
    view, web,
};
use crate::text::{closest, printable, quoted, shortened};
use crate::{Error, Result};

const EXAMPLES: &str = "\
Examples:
  mazehost config.toml
  mazehost --size 40x25 --algo kruskal --seed 7 -o maze.txt
  mazehost --perfect false --mask none

Exit status: 0 done, 1 the answer is no, 2 bad usage, config, input or I/O, 3 a plugin failed.";

/// A fast maze generator whose algorithms are plugins
///
/// With no command, it makes one maze: mask, carve, add loops, solve, write.
#[derive(Parser)]
#[command(name = "mazehost", version, after_help = EXAMPLES, max_term_width = 110, disable_help_subcommand = false)]
#[command(override_usage = "mazehost [CONFIG] [OPTIONS]\n       mazehost <COMMAND> [ARGS]")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,

    /// Print only errors on stderr
    #[arg(short, long, global = true)]
    pub(super) quiet: bool,

    #[command(flatten)]
    pub(super) generate: generate::Args,
}

#[derive(Subcommand)]
pub(super) enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Stats(stats::Args),
    Convert(convert::Args),
    /// Watch any plugin carve in the terminal, or look at a maze file
    #[command(
        after_help = "Examples:\n  mazehost view --algo wilson --theme virus\n  mazehost view maze.txt\n\nPress ? for the keys."
    )]
    View(view::Args),
    /// Steer a slime through a maze in the terminal
    #[command(
        after_help = "Examples:\n  mazehost play --size 30x20\n  mazehost play maze.txt\n\nPress ? for the keys."
    )]
    Play(view::Args),
    Web(web::Args),
    Book(book::Args),
    Batch(batch::Args),
    Compare(compare::Args),
    Algos(algos::Args),
    /// Start a new plugin, or check one
    #[command(
        subcommand,
        after_help = "Examples:\n  mazehost plugin new spiral\n  mazehost plugin check spiral/libspiral.so"
    )]
    Plugin(PluginCommand),
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Examples:\n  source <(mazehost completions bash)\n  mazehost completions zsh > _mazehost"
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
    Check(plugin_check::Args),
}

pub(super) fn parse(arguments: Vec<OsString>) -> Result<Cli> {
    let command = Cli::command();
    if let Some(word) = arguments
        .get(1)
        .and_then(|word| word.to_str())
        .filter(|word| !word.contains(['.', '/', '-']) && !Path::new(word).exists())
        && let Some(guess) = closest(word, command.get_subcommands().map(clap::Command::get_name))
            .filter(|&guess| guess != word)
    {
        return Err(Error::refused(format!(
            "{} is neither a command nor a config file; did you mean `mazehost {guess}`?",
            quoted(word)
        )));
    }
    let matches = command
        .clone()
        .try_get_matches_from(flags::attach_booleans(arguments))
        .unwrap_or_else(|error| exit_for(&error));
    if let Some(name) = matches.subcommand_name()
        && command.get_arguments().any(|arg| {
            !arg.is_global_set()
                && matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine)
        })
    {
        return Err(Error::refused(format!("arguments go after the command: `mazehost {name} ...`")));
    }
    Ok(Cli::from_arg_matches(&matches).unwrap_or_else(|error| exit_for(&error)))
}

/// A usage error quotes what was typed, which may hold escape codes, or be very long.
fn exit_for(error: &clap::Error) -> ! {
    if error.use_stderr()
        && std::env::args_os().any(|word| printable(&shortened(&word.to_string_lossy())).as_str() != word)
    {
        error
            .to_string()
            .lines()
            .for_each(|line| super::console::print_to_stderr(&printable(&shortened(line))));
        std::process::exit(2);
    }
    error.exit()
}
