//! The main job: make one maze and write it.

use std::collections::HashMap;

use indicatif::ProgressBar;
use mazehost_core::config::values;
use mazehost_core::generate::{MOST_STEPS, seed};
use mazehost_core::write::files::Destinations;
use mazehost_core::{AnyMaze, Format, GridKind, ProblemKind, Remedy, Result, Style, Tiling, key};

use super::batch::MOST_JOBS;
use super::console::Console;
use super::flags::{BLOCKS_HEADING, ConfigArg, Flags, group};
use super::{Status, blocks, preview, progress, view};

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

    /// How many blocks are carved at once; it never changes the result [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_JOBS))]
    #[arg(help_heading = BLOCKS_HEADING, display_order = usize::MAX)]
    jobs: Option<usize>,
}

pub(super) fn is_slow_to_lay_out(tiling: Tiling) -> bool {
    !tiling.is_square() || tiling.cell_count() > MOST_QUICK_CELLS
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let settings = args.flags.settings(args.config.path(), console)?;
    let opens_viewer = settings.animate && !args.headless && view::has_terminal();
    if settings.is_in_blocks() {
        if opens_viewer {
            console.note("the viewer can't show blocks being carved, so `animate` is ignored");
        }
        return blocks::run(&settings, args.jobs, console);
    }
    if args.jobs.is_some() {
        console.note("a maze without `--block` is carved on one core, so `--jobs` is ignored");
    }
    if opens_viewer {
        return view::open(&settings, false, console);
    }
    // Laying a huge grid out takes seconds, so an output that can't hold it is refused first. Where that
    // is quick, the factory comes first, and its errors with it.
    let vet = |tiling| Destinations::new(&settings.outputs, tiling, &settings.save_options());
    let vetted_early = match settings.maze.spec.tiling() {
        Ok(tiling) if is_slow_to_lay_out(tiling) => Some(vet(tiling)?),
        Err(problem)
            if problem.kind() == ProblemKind::PastLimit && settings.maze.spec.grid == GridKind::Square =>
        {
            return Err(settings.locate(problem.remedy(Remedy::Set(key::BLOCK, "256".into())).into()));
        }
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
    let written = write_and_show(&maze, &destinations, &settings.style, &bar, console)?;
    let length = maze.solution().unwrap_or_default().len();
    console.say_written(&format!("{}, seed {seed}, path length {length}", factory.credit()), &written);
    Ok(Status::Done)
}

/// Writes `maze`, ends the `bar`, and draws the maze if there is a terminal for that. Returns the names of the outputs.
pub(super) fn write_and_show(
    maze: &AnyMaze,
    destinations: &Destinations,
    style: &Style,
    bar: &ProgressBar,
    console: Console,
) -> Result<Vec<String>> {
    // The bar must not be drawn into a maze that goes to the same terminal.
    if destinations.includes_stdout() {
        bar.finish_and_clear();
    }
    let written = destinations.write(maze)?;
    bar.finish_and_clear();
    console.note_each(maze.typed_notices());
    console.warn_each(&destinations.notices_of(maze));
    console.note_each(&destinations.dimensions_of(maze));
    if !destinations.includes_stdout() {
        preview::show(maze, maze.solution().unwrap_or_default(), &HashMap::new(), style, console)?;
    }
    Ok(written)
}
