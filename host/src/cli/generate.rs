//! The main job: make one maze and write it.

use std::collections::HashMap;

use mazehost_core::generate::{MOST_STEPS, seed};
use mazehost_core::write::files::Destinations;
use mazehost_core::{Format, Result, Tiling};

use super::console::Console;
use super::flags::{ConfigArg, Flags, group};
use super::{Status, preview, progress, view};

/// An outline or a mask is laid on up to this many squares in no time.
const MOST_QUICK_CELLS: usize = 1 << 16;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// Never open anything interactive, whatever `animate` says
    #[arg(long)]
    headless: bool,

    #[command(flatten)]
    pub flags: Flags<{ group::ALL }>,
}

pub(super) fn is_slow_to_lay_out(tiling: Tiling) -> bool {
    !tiling.is_square() || tiling.cell_count() > MOST_QUICK_CELLS
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let settings = args.flags.settings(args.config.path(), console)?;
    if settings.animate && !args.headless && view::has_terminal() {
        return view::open(&settings, false, console);
    }
    // Laying a huge grid out takes seconds, so an output that can't hold it is refused first. Where that
    // is quick, the factory comes first, and its errors with it.
    let vet = |tiling| Destinations::new(&settings.outputs, tiling, &settings.save_options());
    let vetted_early = match settings.maze.spec.tiling() {
        Ok(tiling) if is_slow_to_lay_out(tiling) => Some(vet(tiling)?),
        _ => None,
    };
    let mut factory = settings.factory()?;
    let destinations = match vetted_early {
        // The algorithm may have chosen another size.
        Some(destinations) if settings.maze.spec.tiling().ok() == Some(factory.tiling()) => destinations,
        _ => vet(factory.tiling())?,
    };
    console.warn_each(&destinations.notices());
    console.note_each(factory.typed_notices());
    if settings.style.print.paper.is_some() {
        console.note_each(&settings.default_mask_notice("the worksheet has", [factory.tiling()]));
    }

    let seed = settings.maze.spec.seed.unwrap_or_else(seed::fresh);
    let bar = progress::staged(factory.tiling(), console);
    let watched = bar.clone();
    factory.watch(move |stage| progress::reach(&watched, stage));
    let maze = if destinations.formats().any(Format::is_animated) {
        factory.make_recorded(seed, MOST_STEPS)
    } else {
        factory.make_any(seed)
    }?;
    progress::reach_writing(&bar);
    // The bar must not be drawn into a maze that goes to the same terminal.
    if destinations.includes_stdout() {
        bar.finish_and_clear();
    }
    let written = destinations.write(&maze)?;
    bar.finish_and_clear();
    console.note_each(maze.typed_notices());
    console.warn_each(&destinations.notices_of(&maze));
    console.note_each(&destinations.dimensions_of(&maze));

    if !destinations.includes_stdout() {
        preview::show(&maze, maze.solution().unwrap_or_default(), &HashMap::new(), &settings.style, console)?;
    }
    let length = maze.solution().unwrap_or_default().len();
    let plugins: Vec<_> = factory.plugins().map(|(plugin, _)| plugin.to_string()).collect();
    console.say_written(&format!("{}, seed {seed}, path length {length}", plugins.join(" + ")), &written);
    Ok(Status::Done)
}
