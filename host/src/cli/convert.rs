//! `mazehost convert`

use std::path::PathBuf;

use mazehost_core::config::Settings;
use mazehost_core::write::files::Destinations;
use mazehost_core::{Format, Result};

use super::Status;
use super::console::Console;
use super::flags::{Flags, group};
use super::input::{Input, MissingEndpoints, name_of};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost convert maze.txt -o maze.svg --solution
  mazehost convert maze.txt --format unicode")]
pub(super) struct Args {
    /// The maze, or - for stdin
    file: PathBuf,

    /// A config file to take the looks from, such as your own colours
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    #[command(flatten)]
    flags: Flags<{ group::OUTPUT | group::LOOKS | group::SOLVER }>,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut settings = args.flags.settings_over(Settings::sizeless(), args.config.as_deref(), console)?;
    settings.drop_outputs_of_config();
    let input = &args.input;
    let name = name_of(&args.file);
    let parsed = input.parse(&input.bytes(&args.file)?, &args.file)?;
    // With an end of the user's, a window is a maze like any other.
    let window = parsed.as_window().filter(|_| input.entry.is_none() && input.exit.is_empty());
    let is_window = window.is_some();
    if is_window && settings.style.solution {
        console.note("the file of a window holds no solution; make the window again to draw that");
    }
    if settings.style.solution && parsed.has_wrong_path() {
        console.note("the file's own path is wrong, so a shortest one is drawn in its place");
    }
    let maze = match window {
        Some(window) => window,
        None => input.complete(parsed, MissingEndpoints::AssumeCorners, &name, console)?,
    };
    let mut options = settings.save_options();
    options.inputs.push((args.file.clone(), "the maze being converted"));
    let destinations = Destinations::new(&settings.outputs, maze.tiling(), &options)?;
    console.warn_each(&destinations.notices());
    let notices = destinations.notices_of(&maze);
    console.warn_each(&notices);
    for format in destinations.formats() {
        for lost in format.losses(&maze) {
            let message = format!("{format} has no place for {lost}");
            let is_asked_for = settings.style.handout && lost == Format::SEED_AND_SETTINGS;
            if !is_asked_for && !notices.iter().any(|notice| notice.message() == message) {
                console.warn(message);
            }
        }
    }
    if let Some(reason) = maze.explain_lockout() {
        console.note(format!("it has no solution: {reason}"));
    } else if maze.solution().is_none() && !is_window {
        console.note("no exit can be reached from the entry, so it is written without a path");
    }
    let written = destinations.write(&maze)?;
    console.note_each(&destinations.dimensions_of(&maze));
    console.say_written(&maze.tiling().to_string(), &written);
    Ok(Status::Done)
}
