//! The main job: make one maze and write it.

use std::collections::HashMap;

use super::console::Console;
use super::destination::Destinations;
use super::flags::{ConfigArg, Flags};
use super::{Status, preview, progress, view};
use crate::config::keys::group;
use crate::generate::Stage;
use crate::{Result, seed};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// Never open anything interactive, whatever `animate` says
    #[arg(long)]
    headless: bool,

    #[command(flatten)]
    flags: Flags<{ group::ALL }>,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let settings = args.flags.settings(args.config.path(), console)?;
    if settings.animate && !args.headless && view::has_terminal() {
        return view::open(&settings, false, console);
    }
    let mut factory = settings.factory()?;
    let destinations = Destinations::new(factory.size(), &settings, None, console)?;
    console.note_each(factory.notices());

    let seed = settings.maze.seed.unwrap_or_else(seed::fresh);
    let bar = progress::staged(factory.size(), console);
    let watched = bar.clone();
    factory.watcher = Box::new(move |stage| progress::reach(&watched, stage));
    let maze = factory.make_one(seed, destinations.step_cap())?;
    progress::reach(&bar, Stage::Writing);
    if destinations.includes_stdout() {
        bar.finish_and_clear();
    }
    let written = destinations.write(&maze, &settings)?;
    bar.finish_and_clear();
    console.note_each(maze.notices());

    if !destinations.includes_stdout() {
        preview::show(
            &maze,
            maze.solution().unwrap_or_default(),
            &HashMap::new(),
            &settings.style.theme,
            console,
        )?;
    }
    let length = maze.solution().unwrap_or_default().len();
    console.say_written(&format!("{}, seed {seed}, path length {length}", factory.algorithm()), &written);
    Ok(Status::Done)
}
