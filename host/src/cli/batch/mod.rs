//! `mazehost batch`

mod crew;
mod portions;
mod sink;
mod turnstile;

use std::num::NonZero;

use self::crew::Jobs;
use self::portions::{Shard, Split};
use self::sink::Target;
use super::console::Console;
use super::flags::{ConfigArg, Flags};
use super::{Status, progress};
use crate::config::keys::group;
use crate::config::values;
use crate::generate::{Filter, Sampler};
use crate::text::counted;
use crate::{Error, Result, limits, seed};

const MOST_MAZES: usize = 1 << 48;
const MOST_JOBS: usize = 1024;

/// Make a data set: many mazes in one .jsonl or .npz file, or a file for each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost batch --count 100000 --size 20x20 --seed 1 -o mazes.jsonl
  mazehost batch --count 1000 --min-length 100 --unique --split train=0.9,test=0.1 -o '{split}.npz'
  mazehost batch --count 50 --solution -o 'pictures/{index}.png'

An output is a .jsonl file, an .npz file, or a name with {index} or {seed} in it. With none, JSON lines go to stdout.")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// How many mazes to keep
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_MAZES))]
    count: usize,

    /// How many mazes are made at once; it never changes the result [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_JOBS))]
    jobs: Option<usize>,

    /// Make only slice I, counted from 1, of N; it needs a seed
    #[arg(long, value_name = "I/N", value_parser = Shard::parse)]
    shard: Option<Shard>,

    /// Share the mazes out by their walls; {split} in an output stands for the name
    #[arg(long, value_name = "NAME=SHARE,...", value_parser = Split::parse)]
    split: Option<Split>,

    #[command(flatten)]
    filter: Filter,

    /// Keep only mazes whose walls differ from all before them
    #[arg(long)]
    unique: bool,

    /// How often one maze is drawn before giving up [default: 100000, fewer for a large maze]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_MAZES))]
    max_draws: Option<usize>,

    #[command(flatten)]
    flags: Flags<{ group::MAKING | group::OUTPUT | group::LOOKS | group::SOLVER }>,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut settings = args.flags.settings(args.config.path(), console)?;
    settings.drop_outputs_of_config();
    vet(args, settings.maze.seed.is_some())?;
    let factory = settings.factory()?;
    let (size, count) = (factory.size(), args.count as u64);
    let targets = Target::all(&settings, size, count, args.split.as_ref())?;
    let indexes = args.shard.map_or(0..count, |shard| shard.slice_of(count));
    console.warn_each(&Target::claim_all(&targets, &indexes, args.split.as_ref())?);
    console.note_each(factory.notices());
    if args.shard.is_none() {
        console.warn_each(
            &targets.iter().filter_map(|target| target.leftovers(args.split.as_ref())).collect::<Vec<_>>(),
        );
    }

    let mut sampler = Sampler::new(settings.maze.seed.unwrap_or_else(seed::fresh), args.filter, size);
    sampler.most = args.max_draws.map_or(sampler.most, |most| most as u64);
    let (made, algorithm) = (indexes.end - indexes.start, factory.algorithm().to_string());
    let crew = Jobs {
        sampler,
        indexes,
        is_unique: args.unique,
        split: args.split.as_ref(),
        targets: &targets,
        bar: progress::counting(made, console),
    };
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let outcome = crew.run(factory, args.jobs.unwrap_or_else(cores).min(limits::room_for_jobs()));
    let done = crew.bar.position();
    drop(crew);
    if outcome.is_err() && done > 0 && targets.iter().any(Target::is_per_maze) {
        console.warn_each(&[format!(
            "the set is incomplete; the files of its first {} stay",
            counted(done as usize, "maze")
        )]);
    }
    let tally = outcome?;

    console.note_each(tally.notice.as_slice());
    let shares = args.split.as_ref().map_or_else(String::new, |split| {
        let each: Vec<_> =
            split.names().zip(tally.counts).map(|(name, count)| format!("{name} {count}")).collect();
        format!(" ({})", each.join(", "))
    });
    let mazes = counted(made as usize, "maze");
    console.say_written(&format!("{algorithm}, seed {}, {mazes}{shares}", sampler.seed), &tally.written);
    Ok(Status::Done)
}

fn vet(args: &Args, has_seed: bool) -> Result<()> {
    let Filter { min_length, max_length, .. } = args.filter;
    Err(Error::refused(match args.shard {
        Some(_) if args.unique => {
            "`--unique` looks at all earlier mazes, which a shard doesn't have; drop it, or drop `--shard`"
        }
        Some(_) if !has_seed => "shards only fit together if they share a seed; give each the same `--seed`",
        _ if min_length.zip(max_length).is_some_and(|(least, most)| least > most) => {
            "`--min-length` is above `--max-length`, so no maze could be kept; swap them"
        }
        _ => return Ok(()),
    }))
}
