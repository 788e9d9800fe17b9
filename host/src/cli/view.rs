//! `mazehost view` and `mazehost play`

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use mazehost_core::config::{Settings, holds_maze};
use mazehost_core::read::{InputFormat, is_binary_maze};
use mazehost_core::text::decode;
use mazehost_core::write::files::Destinations;
use mazehost_core::{Error, ErrorKind, Result, key};

use super::Status;
use super::console::{self, Console};
use super::flags::{Flags, group};
use super::input::{self, Input};
use crate::viewer::{self, Viewer, ViewerExit};
use crate::wording::usage;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A config, or a maze in any format that is read
    #[arg(value_name = "CONFIG|MAZE")]
    file: Option<PathBuf>,

    /// The config file, as a flag
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// The maze's format [default: told from the content]
    #[arg(long, value_name = "FORMAT", value_parser = str::parse::<InputFormat>)]
    from: Option<InputFormat>,

    /// The characters that are walls in a map of tiles
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new(), allow_hyphen_values = true)]
    wall: Option<String>,

    /// Refuse to open, as when there is no terminal
    #[arg(long, hide = true)]
    headless: bool,

    #[command(flatten)]
    flags: Flags<{ group::ALL & !group::ANIMATE & !group::BLOCKS }>,
}

pub(super) fn has_terminal() -> bool {
    io::stdin().is_terminal() && console::terminal().is_some()
}

pub(super) fn run(args: &Args, is_game: bool, console: Console) -> Result<Status> {
    if args.headless {
        return Err(usage("this command is interactive; drop `--headless`, or drop the command"));
    }
    if !has_terminal() {
        return Err(usage(
            "this command needs a terminal; without one, `mazehost -o maze.gif` or `mazehost web` animates a maze",
        ));
    }
    if let Some(file) = &args.file {
        // These flags make sense only if the file is a maze.
        let must_be_maze = args.config.is_some() || args.from.is_some() || args.wall.is_some();
        if must_be_maze || is_maze_file(file) {
            return open_file(file, args, is_game, console);
        }
    }
    let config = args.file.as_deref().or(args.config.as_deref());
    open(&args.flags.settings(config, console)?, is_game, console)
}

/// Opens the viewer on the maze in `file`.
fn open_file(file: &Path, args: &Args, is_game: bool, console: Console) -> Result<Status> {
    let mut input = Input { from: args.from, wall: args.wall.clone(), ..Input::default() };
    let flags = Flags::<{ group::LOOKS }>::of(input.take_own(args.flags.given.clone())?);
    let mut settings = flags.settings_over(Settings::sizeless(), args.config.as_deref(), console)?;
    settings.drop_outputs_of_config();
    let maze = input.maze(file, console)?;
    let mut options = settings.save_options();
    options.inputs.push((file.into(), "the maze being viewed"));
    let destinations =
        names_output(&settings).then(|| Destinations::new(&settings.outputs, maze.tiling(), &options));
    let viewer = Viewer::new(&settings, is_game).showing(maze, input::name_of(file));
    show(viewer, destinations.transpose()?, &settings, console)
}

/// Tells a maze from a config by the start of the file. A pipe is never read, as that would use it up.
fn is_maze_file(file: &Path) -> bool {
    let mut head = Vec::new();
    let is_read =
        file.is_file() && File::open(file).and_then(|file| file.take(1 << 16).read_to_end(&mut head)).is_ok();
    is_read && (is_binary_maze(&head) || holds_maze(&decode(&head)))
}

/// Opens the viewer on the mazes of `settings`.
pub(super) fn open(settings: &Settings, is_game: bool, console: Console) -> Result<Status> {
    let mut settings = settings.clone();
    settings.maze.launch.reloads = true;
    // Bad settings are best reported before the screen is taken. A bad plugin can be fixed while it is open.
    let tiling = match settings.factory() {
        Ok(factory) => {
            console.note_each(factory.typed_notices());
            factory.tiling()
        }
        Err(error) if error.kind() != ErrorKind::Plugin => return Err(error),
        Err(_) => settings.maze.spec.tiling()?,
    };
    // The viewer writes its maze on quitting, as the main job would. A game does so only if asked to.
    let destinations = (!is_game || names_output(&settings))
        .then(|| Destinations::new(&settings.outputs, tiling, &settings.save_options()));
    show(Viewer::new(&settings, is_game), destinations.transpose()?, &settings, console)
}

fn names_output(settings: &Settings) -> bool {
    !settings.outputs.is_empty() || settings.has_override(key::FORMAT)
}

fn show(
    mut viewer: Viewer,
    destinations: Option<Destinations>,
    settings: &Settings,
    console: Console,
) -> Result<Status> {
    if let Some(destinations) = &destinations {
        console.warn_each(&destinations.notices());
    }
    viewer.writes_on_quit = destinations.is_some();
    match viewer::run(viewer, settings)? {
        ViewerExit::Keep(maze) => {
            // The command is printed first, so that the maze is not lost if writing it fails.
            if let Some(command) = maze.command() {
                console.say(&format!("to make it again: {command}"));
            }
            if let Some(destinations) = destinations {
                console.warn_each(&destinations.notices_of(&maze));
                let written = destinations.write(&maze)?;
                console.note_each(&destinations.dimensions_of(&maze));
                console.say_written(&maze.tiling().to_string(), &written);
            }
        }
        ViewerExit::Empty { error, printed } => {
            for line in printed {
                settings.maze.launch.output.pass_on(&line);
            }
            if let Some(error) = error {
                return Err(error);
            }
            console.say("there was no maze yet, so nothing was written");
        }
        ViewerExit::Interrupted(interruption) => {
            interruption.obey().map_err(|error| Error::io("end on a signal", error))?;
        }
    }
    Ok(Status::Done)
}
