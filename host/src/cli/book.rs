//! `mazehost book`

use std::collections::HashSet;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Status;
use super::console::Console;
use super::flags::{ConfigArg, Flags};
use super::output::{self, Claims, Output};
use crate::book::{Book, Paper, SMALLEST_USEFUL_CELL};
use crate::config::keys::group;
use crate::config::{Settings, values};
use crate::draw::Theme;
use crate::format::pdf;
use crate::generate::{Filter, Sampler};
use crate::geometry::checked_size;
use crate::text::counted;
use crate::{Error, Maze, Result, seed};

const MOST_PUZZLES: usize = 10_000;
const MOST_CELLS: usize = 1 << 26;

/// Make a PDF book of puzzles, with an answer key
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost book -o book.pdf --count 50
  mazehost book -o book.pdf --title \"Year 3\" --paper letter --per-page 4 --size 10x12 --ramp 25x30")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// The PDF to write
    #[arg(short, long = "output-file", alias = "output", value_name = "FILE", default_value = "book.pdf")]
    output: PathBuf,

    /// How many puzzles
    #[arg(long, value_name = "N", default_value = "20", value_parser = |text: &str| values::whole(text, 1..=MOST_PUZZLES))]
    count: usize,

    /// The size of the pages
    #[arg(long, value_enum, default_value = "a4", ignore_case = true)]
    paper: Paper,

    /// Puzzles on a page
    #[arg(long, value_name = "N", default_value = "2", value_parser = per_page())]
    per_page: usize,

    /// Grow evenly from --size to this size, from easy to hard
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    ramp: Option<(usize, usize)>,

    /// Leave the answer key out
    #[arg(long)]
    no_answers: bool,

    #[command(flatten)]
    flags: Flags<{ group::MAKING | group::LOOKS & !group::SOLUTION }>,
}

fn per_page() -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|text| text.parse())
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut base = Settings::default();
    base.style.theme = Theme::PRINT;
    let settings = args.flags.settings_over(base, args.config.path(), console)?;
    output::vet_as(&args.output, &["pdf"], &mut Claims::new(&settings.inputs()))?;
    let seed = settings.maze.seed.unwrap_or_else(seed::fresh);
    let puzzles = draw_puzzles(args, &settings, seed, console)?;

    let book = Book {
        puzzles: &puzzles,
        style: &settings.style,
        paper: args.paper,
        per_page: args.per_page,
        has_answers: !args.no_answers,
    };
    if book.smallest_cell(args.per_page) < SMALLEST_USEFUL_CELL {
        console.warn_each(&[
            "some corridors are under 2 mm wide; choose a smaller size, or fewer puzzles a page".into(),
        ]);
    }
    let written = output::commit([Output::with(&args.output, |out| book.write(out))?])?;
    console.say_written(&format!("{}, seed {seed}", counted(args.count, "puzzle")), &written);
    Ok(Status::Done)
}

fn draw_puzzles(args: &Args, settings: &Settings, seed: u64, console: Console) -> Result<Vec<Maze>> {
    let first = (settings.maze.width, settings.maze.height);
    let last = args.ramp.unwrap_or(first);
    let size_of = |index: usize| {
        let between = |from: usize, to: usize| {
            (from as f64 + (to as f64 - from as f64) * index as f64 / (args.count - 1).max(1) as f64).round()
                as usize
        };
        (between(first.0, last.0), between(first.1, last.1))
    };
    let largest = checked_size(first.0.max(last.0), first.1.max(last.1)).map_err(Error::refused)?;
    pdf::vet(largest, &settings.style).map_err(Error::refused)?;
    if largest.width * largest.height * args.count > MOST_CELLS {
        return Err(Error::refused(
            "this book is past the limit of 2^26 cells in all; lower `--count`, or the size",
        ));
    }

    let (mut puzzles, mut used, mut notices) = (Vec::new(), HashSet::new(), Vec::new());
    let indexes: Vec<_> = (0..args.count).collect();
    for alike in indexes.chunk_by(|&a, &b| size_of(a) == size_of(b)) {
        let mut factory = settings.resized(size_of(alike[0])).factory()?;
        notices.extend_from_slice(factory.notices());
        let sampler = Sampler::new(seed, Filter::default(), factory.size());
        for candidate in sampler.first(&mut factory, alike[0] as u64..(alike[0] + alike.len()) as u64)? {
            let kept = sampler.settle(&mut factory, candidate, |maze| used.insert(maze.fingerprint()))?;
            puzzles.push(kept.ok_or_else(|| too_few(puzzles.len()))?.maze);
        }
    }
    notices.dedup();
    console.note_each(&notices);
    Ok(puzzles)
}

fn too_few(found: usize) -> Error {
    Error::refused(format!(
        "these settings gave only {}; choose a larger size, or lower `--count`",
        counted(found, "different puzzle")
    ))
}
