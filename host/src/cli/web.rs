//! `mazehost web`

use std::path::{Path, PathBuf};

use mazehost_core::backend::CLASSICS;
use mazehost_core::config::{Key, RawSetting, Settings, Topic, values};
use mazehost_core::generate::{MOST_STEPS, seed};
use mazehost_core::text::counted;
use mazehost_core::write::WebPage;
use mazehost_core::write::files::{self, Claims};
use mazehost_core::{Error, Format, Place, Result, Size, Tiling, key};

use super::algo_list::{AlgoList, SharedNotices};
use super::console::Console;
use super::flags::{ConfigArg, Flags, group};
use super::{Status, output};
use crate::wording::{flag_of, usage};

const USUAL_RINGS: [usize; 3] = [6, 10, 18];
const MOST_SEEDS: usize = 100;
const MOST_CELLS: usize = 1 << 22;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost web -o index.html
  mazehost web --algos dfs,wilson,eller --sizes 15x10,30x20 --count 5 --title \"Class 4\"
  mazehost web --grid circle --rings 12

Without --algos it holds dfs, bfs, prim, kruskal, aldous-broder, hunt-kill and wilson. --algo adds one in front.")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// The page to write
    #[arg(short, long = "output-file", alias = "output", value_name = "FILE", default_value = "index.html")]
    output: PathBuf,

    #[command(flatten)]
    algo_list: AlgoList,

    /// The sizes to choose from [default: the size if one is set or an algorithm has its own, else three that suit the grid: 13x9,24x16,40x28 for squares]
    #[arg(long, value_name = "WxH,...", value_delimiter = ',', value_parser = values::size)]
    #[arg(conflicts_with_all = [RawSetting::SIZE, key::WIDTH, key::HEIGHT])]
    sizes: Vec<Size>,

    /// Mazes for each algorithm and size
    #[arg(long, value_name = "N", default_value = "4", value_parser = |text: &str| values::whole(text, 1..=MOST_SEEDS))]
    count: usize,

    /// Make a live page with this engine in it, in place of recordings; `make site` builds one
    #[arg(long, value_name = "FILE.wasm", conflicts_with_all = ["algos", "sizes", "count"])]
    engine: Option<PathBuf>,

    #[command(flatten)]
    flags: Flags<{ group::GENERATION | group::THEME | group::EXTRAS | group::SOLVER }>,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let defaults = if args.sizes.is_empty() { Settings::default() } else { Settings::sizeless() };
    let base = args.flags.settings_over(defaults, args.config.path(), console)?;
    output::claim_as(&args.output, &["html"], &mut Claims::new(&base.save_options().inputs))?;
    if let Some(engine) = &args.engine {
        return write_live(engine, args, &base, console);
    }
    // If the size came from `--sizes`, an error about it must name that flag.
    write_recorded(args, &base, console)
        .map_err(|error| if args.sizes.is_empty() { error } else { error.of_sizes() })
}

fn write_recorded(args: &Args, base: &Settings, console: Console) -> Result<Status> {
    let algo_list = args.algo_list.settings(base, CLASSICS, console)?;
    let tilings = tilings(args, base, &algo_list)?;
    let cells: usize = tilings.iter().map(|tiling| tiling.cell_count()).sum();
    if cells * algo_list.len() * args.count > MOST_CELLS {
        let remedies = [
            (key::WIDTH, "smaller `--sizes`"),
            (key::RINGS, "fewer `--rings`"),
            (key::FLOORS, "fewer `--floors`"),
        ];
        let for_grid = remedies.into_iter().filter(|(key, _)| base.maze.spec.grid.takes(key));
        let smaller = for_grid.map(|(_, remedy)| remedy).collect::<Vec<_>>().join(" or ");
        return Err(usage(format!(
            "this page is past the limit of 2^22 cells in all; lower `--count`, or choose {smaller}"
        )));
    }

    // The first maze is the one that the main job makes from the same seed.
    let seed = base.maze.spec.seed.unwrap_or_else(seed::fresh);
    let mut seeds = vec![seed];
    seeds.extend((1..args.count as u64).map(|index| seed::derived(seed, index, 0)));
    let mut page = WebPage::new(&base.style);
    let mut notices = SharedNotices::new(base);
    let mut algorithms = 0;
    for settings in &algo_list {
        match add_mazes(&mut page, settings, &tilings, &seeds, &mut notices) {
            Ok(()) => algorithms += 1,
            Err(error) => notices.skip(error)?,
        }
    }
    notices.report(algo_list.len(), console)?;
    let written = files::save(&args.output, |out| page.write(out))?;
    let mazes = counted(algorithms * tilings.len() * args.count, "maze");
    console.say_written(
        &format!("{mazes} of {}, seed {seed}", counted(algorithms, "algorithm")),
        written.as_slice(),
    );
    Ok(Status::Done)
}

fn write_live(engine: &Path, args: &Args, settings: &Settings, console: Console) -> Result<Status> {
    if args.flags.given.iter().any(|flag| flag.key == RawSetting::OPTION) {
        console.warn("a live page takes its plugins' options from its address, so `--opt` is ignored");
    }
    let decides_maze = |flag: &&RawSetting| {
        flag.key == RawSetting::SIZE || Key::named(&flag.key).is_some_and(|key| key.topic == Topic::Maze)
    };
    if let Some(flag) = args.flags.given.iter().find(decides_maze) {
        return Err(usage(format!(
            "a live page takes its mazes' settings from its address; drop `{}`",
            flag_of(&flag.key)
        )));
    }
    let bytes =
        std::fs::read(engine).map_err(|error| Error::io(format!("read {}", engine.display()), error))?;
    if !bytes.starts_with(b"\0asm") {
        return Err(usage(format!("{} is not WebAssembly; `make site` builds the engine", engine.display())));
    }
    let written = files::save(&args.output, |out| WebPage::live(&settings.style, &bytes).write(out))?;
    console.say_written("a live page", written.as_slice());
    Ok(Status::Done)
}

/// Adds every maze of one algorithm, or none if one fails, as the page offers each size for each algorithm.
fn add_mazes(
    page: &mut WebPage,
    settings: &Settings,
    tilings: &[Tiling],
    seeds: &[u64],
    notices: &mut SharedNotices,
) -> Result<()> {
    for &tiling in tilings {
        let mut settings = settings.clone();
        settings.maze.spec.resize_to(tiling);
        let mut factory = settings.factory()?;
        notices.gather(&factory);
        for &seed in seeds {
            let made = factory.make_recorded(seed, MOST_STEPS);
            let maze = made.inspect_err(|_| page.remove(&factory.algorithm().name))?;
            page.add(&maze);
        }
    }
    Ok(())
}

/// The largest of the grids that these algorithms choose for themselves, if any does.
fn own_tiling(algo_list: &[Settings]) -> Option<Tiling> {
    let chosen_by = |settings: &Settings| {
        let mut settings = settings.clone();
        settings.maze.spec.is_size_chosen = false;
        // Whatever is wrong is reported when its mazes are made.
        let factory = settings.factory().ok()?;
        WebPage::has_own_size(factory.info()).then(|| factory.tiling())
    };
    algo_list.iter().filter_map(chosen_by).max_by_key(|tiling| tiling.cell_count())
}

/// The grid at each size that the page offers.
fn tilings(args: &Args, settings: &Settings, algo_list: &[Settings]) -> Result<Vec<Tiling>> {
    let spec = &settings.maze.spec;
    let has_rings = spec.grid.takes(key::RINGS);
    let has_size =
        if has_rings { spec.rings.is_some() } else { settings.has(key::WIDTH) || settings.has(key::HEIGHT) };
    // An endpoint that is given as a cell suits only one size, so it fixes the size too.
    let is_sized = has_size || [spec.entry, spec.exit].iter().any(|place| matches!(place, Place::At(..)));
    let resized = |&Size { width, height }: &Size| {
        let mut spec = spec.clone();
        spec.resize(width, height);
        spec.tiling()
    };
    let with_rings = |rings| {
        let mut spec = spec.clone();
        spec.rings = Some(rings);
        spec.tiling()
    };
    let wanted = match &args.sizes[..] {
        [] if is_sized || spec.outline.is_some() => vec![spec.tiling()],
        [] if let Some(own) = own_tiling(algo_list) => vec![Ok(own)],
        [] if has_rings => USUAL_RINGS.map(with_rings).into(),
        [] => WebPage::usual_sizes(spec.grid).iter().map(resized).collect(),
        _ if has_rings => {
            return Err(usage(
                "a circle has rings, not a width and a height; replace `--sizes` with `--rings N`, or leave it out",
            ));
        }
        sizes => sizes.iter().map(resized).collect(),
    };
    let mut tilings = Vec::new();
    for tiling in wanted {
        let tiling = tiling?;
        Format::HTML.vet(tiling, &settings.style)?;
        if !tilings.contains(&tiling) {
            tilings.push(tiling);
        }
    }
    Ok(tilings)
}
