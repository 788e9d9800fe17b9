//! `mazehost web`

use std::path::PathBuf;

use mazehost_core::backend::CLASSICS;
use mazehost_core::config::{RawSetting, Settings, values};
use mazehost_core::generate::{MOST_STEPS, seed};
use mazehost_core::text::counted;
use mazehost_core::write::WebPage;
use mazehost_core::write::files;
use mazehost_core::write::files::Claims;
use mazehost_core::{Format, Maze, Place, Result, Size};

use super::algo_list::{AlgoList, SharedNotices};
use super::console::Console;
use super::flags::group;
use super::flags::{ConfigArg, Flags};
use super::{Status, output};
use crate::wording::usage;

const USUAL_SIZES: [Size; 3] =
    [Size { width: 13, height: 9 }, Size { width: 24, height: 16 }, Size { width: 40, height: 28 }];
const MOST_SEEDS: usize = 100;
const MOST_CELLS: usize = 1 << 22;

/// Make one HTML file that animates algorithms, races them, and lets you play their mazes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost web -o index.html
  mazehost web --algos dfs,wilson,eller --sizes 15x10,30x20 --count 5 --title \"Class 4\"

Without --algos it holds dfs, bfs, prim, kruskal, aldous-broder, hunt-kill and wilson. --algo adds one in front.")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// The page to write
    #[arg(short, long = "output-file", alias = "output", value_name = "FILE", default_value = "index.html")]
    output: PathBuf,

    #[command(flatten)]
    algo_list: AlgoList,

    /// The sizes to choose from [default: the size if one is set, else 13x9,24x16,40x28]
    #[arg(long, value_name = "WxH,...", value_delimiter = ',', value_parser = values::size)]
    #[arg(conflicts_with_all = [RawSetting::SIZE, "width", "height"])]
    sizes: Vec<Size>,

    /// Mazes for each algorithm and size
    #[arg(long, value_name = "N", default_value = "4", value_parser = |text: &str| values::whole(text, 1..=MOST_SEEDS))]
    count: usize,

    #[command(flatten)]
    flags: Flags<{ group::MAKING | group::THEME | group::EXTRAS | group::SOLVER }>,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let defaults = if args.sizes.is_empty() { Settings::default() } else { Settings::sizeless() };
    let base = args.flags.settings_over(defaults, args.config.path(), console)?;
    output::claim_as(&args.output, &["html"], &mut Claims::new(&base.save_options().inputs))?;
    let (algo_list, grid_sizes) =
        (args.algo_list.settings(&base, CLASSICS, console)?, grid_sizes(args, &base)?);
    if grid_sizes.iter().map(|size| size.width * size.height).sum::<usize>() * algo_list.len() * args.count
        > MOST_CELLS
    {
        return Err(usage(
            "this page is past the limit of 2^22 cells in all; lower `--count`, or choose smaller `--sizes`",
        ));
    }

    // The first maze is the one that the main job makes from the same seed.
    let seed = base.maze.spec.seed.unwrap_or_else(seed::fresh);
    let seeds: Vec<_> = std::iter::once(seed)
        .chain((1..args.count as u64).map(|index| seed::derived(seed, index, 0)))
        .collect();
    let (mut page, mut notices) = (WebPage::new(&base.style), SharedNotices::new(&base));
    let mut algorithms = 0;
    for settings in &algo_list {
        match add_mazes(&mut page, settings, &grid_sizes, &seeds, &mut notices) {
            Ok(()) => algorithms += 1,
            Err(error) => notices.skip(error)?,
        }
    }
    notices.tell(algo_list.len(), console)?;
    let written = files::save(&args.output, |out| page.write(out))?;
    let mazes = counted(algorithms * grid_sizes.len() * args.count, "maze");
    console.say_written(
        &format!("{mazes} of {}, seed {seed}", counted(algorithms, "algorithm")),
        written.as_slice(),
    );
    Ok(Status::Done)
}

/// Adds every maze of one algorithm, or none, as the page offers each size for each algorithm.
fn add_mazes(
    page: &mut WebPage,
    settings: &Settings,
    sizes: &[Size],
    seeds: &[u64],
    notices: &mut SharedNotices,
) -> Result<()> {
    for size in sizes {
        let mut settings = settings.clone();
        settings.maze.spec.resize(size.width, size.height);
        let mut factory = settings.factory()?;
        notices.hear(&factory);
        for &seed in seeds {
            let made = factory.make_recorded(seed, MOST_STEPS);
            let maze = made.inspect_err(|_| page.remove(&factory.algorithm().name))?;
            page.add(&maze);
        }
    }
    Ok(())
}

fn grid_sizes(args: &Args, settings: &Settings) -> Result<Vec<Size>> {
    // A named cell belongs to one size.
    let is_sized = ["width", "height"].iter().any(|key| settings.has(key))
        || [settings.maze.spec.entry, settings.maze.spec.exit]
            .iter()
            .any(|place| matches!(place, Place::At(..)));
    let sizes = match &args.sizes[..] {
        [] if is_sized => &[settings.maze.spec.tiling()?.size()][..],
        [] => &USUAL_SIZES,
        sizes => sizes,
    };
    let mut grid_sizes = Vec::new();
    for &Size { width, height } in sizes {
        let size = Maze::builder().size(width, height).spec.tiling()?.size();
        "html".parse::<Format>()?.vet(size.into(), &settings.style)?;
        if !grid_sizes.contains(&size) {
            grid_sizes.push(size);
        }
    }
    Ok(grid_sizes)
}
