//! The `mazehost` program. This module is no part of the library's API.

mod algo_list;
mod algos;
mod allocator;
mod api_copy;
mod args;
mod batch;
mod blocks;
mod book;
mod book_hints;
mod check;
mod compare;
mod console;
mod contest;
mod convert;
mod filter;
mod flags;
mod generate;
mod input;
mod levels;
mod manual;
mod misplaced;
mod output;
mod plugin_check;
mod plugin_new;
mod plugin_update;
mod preview;
mod progress;
mod solve;
mod solved;
mod stats;
mod summary;
mod switches;
mod trace;
mod view;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::OnceLock;

pub use allocator::Allocator;
use mazehost_core::{ErrorKind, Isolation, Result};

#[cfg(feature = "fuzzing")]
pub use self::args::fuzz_arguments;
use self::args::{Cli, Command, PluginCommand};
use self::console::Console;
#[cfg(feature = "fuzzing")]
pub use crate::contest::fuzz_mouse;

/// The exit status of the program. A greater one is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    /// The answer is no: a maze has no solution, or a check has failed.
    No = 1,
    /// The work, or a part of it, has failed, and that has been reported.
    Trouble = 2,
    /// A plugin failed, and that has been reported.
    PluginFailed = 3,
}

/// How to start a worker, where the running program is not `mazehost` itself.
static WORKER: OnceLock<Isolation> = OnceLock::new();

/// Runs the program.
pub fn main() -> ExitCode {
    exit_status(std::env::args_os().collect()).into()
}

/// Runs the program inside another, such as Python, and returns its exit status. `arguments` start with the
/// program's name. `worker` must start a process that calls this function again.
pub fn main_within(arguments: Vec<OsString>, worker: Isolation) -> u8 {
    WORKER.get_or_init(|| worker);
    exit_status(arguments)
}

fn exit_status(arguments: Vec<OsString>) -> u8 {
    crate::system::survive_file_size_limit();
    // A worker is this same program, started with arguments that ask it to serve a plugin.
    let outcome = mazehost_core::backend::serve_if_asked(arguments.iter().skip(1).cloned())
        .and_then(|()| args::parse(arguments))
        .and_then(run);
    match outcome {
        Ok(status) => status as u8,
        Err(error) => {
            console::report(&error);
            let status =
                if error.kind() == ErrorKind::Plugin { Status::PluginFailed } else { Status::Trouble };
            status as u8
        }
    }
}

fn run(cli: Cli) -> Result<Status> {
    let console = Console { quiet: cli.quiet };
    match cli.command {
        None => generate::run(&cli.generate, console),
        Some(Command::Solve(args)) => solve::run(&args, console),
        Some(Command::Check(args)) => check::run(&args.with_wildcards_expanded(), console),
        Some(Command::Stats(args)) => stats::run(&args, console),
        Some(Command::Convert(args)) => convert::run(&args, console),
        Some(Command::View(args)) => view::run(&args, false, console),
        Some(Command::Play(args)) => view::run(&args, true, console),
        Some(Command::Book(args)) => book::run(&args, console),
        Some(Command::Web(args)) => web::run(&args, console),
        Some(Command::Batch(args)) => batch::run(&args, console),
        Some(Command::Compare(args)) => compare::run(&args, console),
        Some(Command::Contest(args)) => contest::run(&args.with_wildcards_expanded(), console),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::man(),
        Some(Command::Algos(args)) => algos::run(&args, console),
        Some(Command::Plugin(PluginCommand::New(args))) => plugin_new::run(&args, console),
        Some(Command::Plugin(PluginCommand::Update(args))) => plugin_update::run(&args, console),
        Some(Command::Plugin(PluginCommand::Check(args))) => plugin_check::run(&args, console),
    }
}
