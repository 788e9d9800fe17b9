//! `mazehost view` and `mazehost play`

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::Status;
use super::console::{self, Console};
use super::destination::Destinations;
use super::flags::Flags;
use super::input::{self, Input};
use crate::config::keys::{Key, group};
use crate::config::{Settings, holds_maze};
use crate::geometry::Size;
use crate::read::Reader;
use crate::text::decode;
use crate::viewer::{self, Ending, Viewer};
use crate::{Error, ErrorKind, Result};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A config, or a maze in any format that is read
    #[arg(value_name = "CONFIG|MAZE")]
    file: Option<PathBuf>,

    /// The config file, as a flag
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// The maze's format [default: told from the content]
    #[arg(long, value_name = "FORMAT", value_parser = Reader::named)]
    from: Option<&'static Reader>,

    /// Refuse to open, as when there is no terminal
    #[arg(long, hide = true)]
    headless: bool,

    #[command(flatten)]
    flags: Flags<{ group::ALL & !group::ANIMATE }>,
}

pub(super) fn has_terminal() -> bool {
    io::stdin().is_terminal() && console::stdout().is_ok_and(|out| out.is_terminal())
}

pub(super) fn run(args: &Args, is_game: bool, console: Console) -> Result<Status> {
    if args.headless {
        return Err(Error::refused("this command is interactive; drop `--headless`, or drop the command"));
    }
    if !has_terminal() {
        return Err(Error::refused(
            "this command needs a terminal; without one, `mazehost -o maze.gif` or `mazehost web` animates a maze",
        ));
    }
    let is_maze = |file: &&Path| args.config.is_some() || args.from.is_some() || is_maze_file(file);
    let Some(file) = args.file.as_deref().filter(is_maze) else {
        return open(
            &args.flags.settings(args.file.as_deref().or(args.config.as_deref()), console)?,
            is_game,
            console,
        );
    };

    // With a file, the flags for the size and the endpoints say how to read it.
    let (mut looks, mut input) = (args.flags.given.clone(), Input { from: args.from, ..Input::default() });
    for flag in looks.extract_if(.., |flag| ["width", "entry", "exit"].contains(&flag.key.as_str())) {
        input.set(&flag.key, &flag.value.to_string_lossy()).map_err(Error::refused)?;
    }
    if let Some(flag) =
        looks.iter().find(|flag| Key::named(&flag.key).is_none_or(|key| key.group & group::MAKING != 0))
    {
        let name = flag.key.trim_start_matches('-').replace('_', "-");
        return Err(Error::refused(format!("`--{name}` is for making a maze; drop it, or drop the file")));
    }
    let mut settings = Flags::<{ group::LOOKS }>::of(looks).settings_over(
        Settings::sizeless(),
        args.config.as_deref(),
        console,
    )?;
    settings.drop_outputs_of_config();
    let maze = input.maze(file, console)?;
    let destinations = names_output(&settings)
        .then(|| Destinations::new(maze.size, &settings, Some((file, "the maze being viewed")), console));
    let viewer = Viewer::new(&settings, is_game).showing(maze, input::name_of(file));
    show(viewer, destinations.transpose()?, &settings, console)
}

fn is_maze_file(file: &Path) -> bool {
    let mut head = Vec::new();
    let is_read =
        file.is_file() && File::open(file).and_then(|file| file.take(1 << 16).read_to_end(&mut head)).is_ok();
    is_read && holds_maze(&decode(&head))
}

/// Opens the viewer on the mazes of `settings`.
pub(super) fn open(settings: &Settings, is_game: bool, console: Console) -> Result<Status> {
    let mut settings = settings.clone();
    settings.maze.launch.reloads = true;
    // Bad settings are best reported before the screen is taken. A bad plugin can be fixed while it is open.
    match settings.factory() {
        Ok(factory) => console.note_each(factory.notices()),
        Err(error) if error.kind() != ErrorKind::Plugin => return Err(error),
        Err(_) => {}
    }
    let size = Size { width: settings.maze.width, height: settings.maze.height };
    let destinations =
        (!is_game || names_output(&settings)).then(|| Destinations::new(size, &settings, None, console));
    show(Viewer::new(&settings, is_game), destinations.transpose()?, &settings, console)
}

fn names_output(settings: &Settings) -> bool {
    !settings.outputs.is_empty() || settings.has_flag("format")
}

fn show(
    mut viewer: Viewer,
    destinations: Option<Destinations>,
    settings: &Settings,
    console: Console,
) -> Result<Status> {
    viewer.writes = destinations.is_some();
    match viewer::run(viewer, &settings.maze)? {
        Ending::Keep(maze) => {
            // This comes first, so that a failed write loses nothing.
            maze.command().iter().for_each(|command| console.say(&format!("to make it again: {command}")));
            if let Some(destinations) = destinations {
                let size = format!("{}x{}", maze.width(), maze.height());
                console.say_written(&size, &destinations.write(&maze, settings)?);
            }
        }
        Ending::Empty(Some(error)) => return Err(error),
        Ending::Empty(None) => console.say("there was no maze yet, so nothing was written"),
        Ending::Interrupted(signal) => {
            signal_hook::low_level::emulate_default_handler(signal)
                .map_err(|error| Error::io("end on a signal", error))?;
        }
    }
    Ok(Status::Done)
}
