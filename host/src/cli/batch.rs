//! `mazehost batch`

use mazehost_core::config::{Settings, values};
use mazehost_core::generate::{Mix, Shard, Split, seed, usable_jobs};
use mazehost_core::text::counted;
use mazehost_core::write::Levels;
use mazehost_core::write::files::DatasetOutputs;
use mazehost_core::{AnyMaze, Dataset, Format, Result, Size, key};

use super::console::Console;
use super::filter::FilterFlags;
use super::flags::{ConfigArg, Flags, group};
use super::generate::is_slow_to_lay_out;
use super::{Status, book_hints, levels, progress};
use crate::wording::{parse_explained, usage};

/// This is 2^48 on a system of 64 bits, and still fits a `usize` on a smaller one.
const MOST_MAZES: usize = 1 << (usize::BITS * 3 / 4);
pub(super) const MOST_JOBS: usize = 1024;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost batch --count 100000 --size 20x20 --seed 1 -o mazes.jsonl
  mazehost batch --count 1000 --min-length 100 --unique --split train=0.9,test=0.1 -o '{split}.npz'
  mazehost batch --count 900 --sizes 10,20,30x20 --algos dfs,wilson,prim --mask none -o mixed.npz
  mazehost batch --count 30 --difficulty easy..hard -o 'levels/{index}.tmj'
  mazehost batch --count 50 --solution -o 'pictures/{index}.png'

An output is a .jsonl file, an .npz file, or a name with {index} or {seed} in it. With none, JSON lines go to stdout.")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// How many mazes to keep
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_MAZES))]
    count: usize,

    /// Sizes to take by turns, such as 20x15, or 20 for 20x20; for circles, their rings
    #[arg(long, value_name = "WxH,...", value_delimiter = ',', value_parser = values::size_or_side)]
    #[arg(conflicts_with_all = [key::SIZE, key::WIDTH, key::HEIGHT, key::RINGS])]
    sizes: Vec<Size>,

    /// easy, medium, hard or expert, or a range such as easy..hard: levels that get steadily harder
    #[arg(long, value_name = "LEVELS", value_parser = parse_explained::<Levels>)]
    #[arg(conflicts_with_all = [key::SIZES, key::SIZE, key::WIDTH, key::HEIGHT, key::RINGS, key::SHARD, key::MAX_DRAWS])]
    difficulty: Option<Levels>,

    /// Algorithms to take by turns, at each size
    #[arg(long, value_name = "ALGO,...", value_delimiter = ',', conflicts_with = key::ALGO)]
    algos: Vec<String>,

    /// How many mazes are made at once; it never changes the result [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_JOBS))]
    jobs: Option<usize>,

    /// Make only slice I, counted from 1, of N; it needs a seed
    #[arg(long, value_name = "I/N", value_parser = str::parse::<Shard>)]
    shard: Option<Shard>,

    /// Share the mazes out by their walls; {split} in an output stands for the name
    #[arg(long, value_name = "NAME=SHARE,...", value_parser = str::parse::<Split>)]
    split: Option<Split>,

    #[command(flatten)]
    filter: FilterFlags,

    /// Keep only mazes whose walls differ from all before them
    #[arg(long)]
    unique: bool,

    /// How often one maze is drawn before giving up [default: 100000, fewer for a large maze]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_MAZES))]
    max_draws: Option<usize>,

    #[command(flatten)]
    flags: Flags<{ group::GENERATION | group::OUTPUT | group::LOOKS | group::SOLVER }>,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let needs_size = args.sizes.is_empty() && args.difficulty.is_none();
    let base = if needs_size { Settings::default() } else { Settings::sizeless() };
    let mut settings = args.flags.settings_over(base, args.config.path(), console)?;
    settings.drop_outputs_of_config();
    let goes_by_extension = settings.format.is_none_or(|format| format == Format::PDF);
    let hint = settings.outputs.iter().find_map(|output| book_hints::for_batch(output, Some(args.count)));
    if let Some(hint) = hint.filter(|_| goes_by_extension) {
        return Err(hint);
    }
    let dataset = dataset(args, settings.maze.spec.seed)?;
    let options = settings.save_options();
    // The other grids wait for the mix, as an algorithm may yet choose a size that suits the format.
    let mut slow_tilings = settings.tilings(&args.sizes);
    slow_tilings.retain(|&tiling| is_slow_to_lay_out(tiling));
    DatasetOutputs::vet(&settings.outputs, &slow_tilings, &options)?;
    let (mix, levels) = if let Some(levels) = args.difficulty {
        let (mix, mazes) = graded(args, levels, dataset.seed, &mut settings, console)?;
        (mix, Some(mazes))
    } else {
        (settings.mix(&args.sizes, &args.algos)?, None)
    };
    let outputs = DatasetOutputs::new(&settings.outputs, &dataset, &mix, &options)?;
    console.note_each(&mix.notices());
    console.note_each(
        &settings.default_mask_notice("every maze has", mix.tilings()).filter(|_| mix.takes_default_mask()),
    );
    console.warn_each(outputs.notices());

    let count = dataset.indexes().end - dataset.indexes().start;
    let plugins = mix.credit();
    let bar = progress::counting(count, "mazes", console);
    let progress = |more| bar.inc(more);
    let outcome = match levels {
        Some(mazes) => outputs.write_made(mazes, &progress),
        None => outputs.write(mix, usable_jobs(args.jobs), &progress),
    };
    let done = bar.position() as usize;
    drop(bar);
    if outcome.is_err() && done > 0 && outputs.has_file_per_maze() {
        console.warn(format!("the set is incomplete; the files of its first {} stay", counted(done, "maze")));
    }
    let summary = outcome?;

    console.note_each(&summary.notice);
    console.warn_each(&summary.lost_items);
    console.warn_each(&summary.warnings);
    // Levels that get harder each have another size, and the first and the last tell the range.
    console.note_each(
        summary.dimensions.first().into_iter().chain(summary.dimensions.iter().skip(1).next_back()),
    );
    let shares = args.split.as_ref().map_or_else(String::new, |split| {
        let each: Vec<_> =
            split.names().zip(summary.counts).map(|(name, count)| format!("{name} {count}")).collect();
        format!(" ({})", each.join(", "))
    });
    let mazes = counted(count as usize, "maze");
    console.say_written(&format!("{plugins}, seed {}, {mazes}{shares}", dataset.seed), &summary.written);
    Ok(Status::Done)
}

/// The mazes of a set that gets steadily harder, and a mix of their sizes. They are sorted, so all are made before
/// any is written.
fn graded(
    args: &Args,
    levels: Levels,
    seed: u64,
    settings: &mut Settings,
    console: Console,
) -> Result<(Mix, Vec<AnyMaze>)> {
    if args.count > levels::MOST_PUZZLES {
        let most = levels::MOST_PUZZLES;
        return Err(usage(format!(
            "`--difficulty` puts at most {most} mazes in order; lower `--count`, or use `--sizes`"
        )));
    }
    settings.maze.spec.seed = Some(seed);
    let mut choice = levels::graded(args.count, levels, settings, &args.algos);
    choice.filter = args.filter.filter();
    let mut notices = Vec::new();
    let mazes = choice.make_loose(&settings.style, &mut notices).map_err(|error| settings.locate(error))?;
    let mix = choice.mix_of(&mazes)?;
    let of_mix = mix.notices();
    notices.retain(|notice| !of_mix.contains(notice));
    console.note_each(&notices);
    Ok((mix, mazes))
}

fn dataset(args: &Args, seed: Option<u64>) -> Result<Dataset> {
    let mut dataset = Dataset::new(args.count as u64, seed.unwrap_or_else(seed::fresh));
    dataset.filter = args.filter.filter();
    dataset.unique = args.unique;
    dataset.max_draws = args.max_draws.map(|most| most as u64);
    dataset.shard = args.shard;
    dataset.split.clone_from(&args.split);
    dataset.validate()?;
    if args.shard.is_some() && seed.is_none() {
        return Err(usage("shards only fit together if they share a seed; give each the same `--seed`"));
    }
    Ok(dataset)
}
