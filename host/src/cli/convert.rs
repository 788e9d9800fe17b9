//! `mazehost convert`

use std::path::PathBuf;

use super::Status;
use super::console::Console;
use super::destination::Destinations;
use super::flags::Flags;
use super::input::Input;
use crate::Result;
use crate::config::Settings;
use crate::config::keys::group;

/// Write a maze from any format that is read in any format that is written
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
    let maze = args.input.maze(&args.file, console)?;
    let maze_file = (args.file.as_path(), "the maze being converted");
    let destinations = Destinations::new(maze.size, &settings, Some(maze_file), console)?;
    for format in destinations.0.iter().map(|destination| destination.format) {
        let losses: Vec<_> =
            format.losses(&maze).iter().map(|lost| format!("{format} has no place for {lost}")).collect();
        console.warn_each(&losses);
    }
    if maze.solution().is_none() {
        console.note_each(&["no exit can be reached from the entry, so it is written without a path".into()]);
    }
    console
        .say_written(&format!("{}x{}", maze.width(), maze.height()), &destinations.write(&maze, &settings)?);
    Ok(Status::Done)
}
