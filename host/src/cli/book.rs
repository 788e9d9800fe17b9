//! `mazehost book`

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazehost_core::config::{Settings, values};
use mazehost_core::draw::{Paper, Theme};
use mazehost_core::generate::seed;
use mazehost_core::text::counted;
use mazehost_core::write::Book;
use mazehost_core::write::files;
use mazehost_core::write::files::Claims;
use mazehost_core::{MazeSpec, Problem, Result, Size, Tiling};

use super::console::Console;
use super::flags::group;
use super::flags::{ConfigArg, Flags};
use super::{Status, output};
use crate::wording::usage;

const MOST_PUZZLES: usize = 10_000;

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
    #[arg(long, value_parser = paper(), default_value = "a4", ignore_case = true)]
    paper: Paper,

    /// Puzzles on a page
    #[arg(long, value_name = "N", default_value = "2", value_parser = per_page())]
    per_page: usize,

    /// Grow evenly from --size to this size, from easy to hard; for a circle, from --rings to so many rings
    #[arg(long, value_name = "WxH|RINGS", value_parser = Ramp::parse)]
    ramp: Option<Ramp>,

    /// Leave the answer key out
    #[arg(long)]
    no_answers: bool,

    #[command(flatten)]
    flags: Flags<{ group::MAKING | group::LOOKS & !group::SOLUTION }>,
}

/// The size of the last puzzle.
#[derive(Clone, Copy)]
enum Ramp {
    Size(Size),
    Rings(usize),
}

impl Ramp {
    fn parse(text: &str) -> Result<Self, Problem> {
        text.parse().map(Self::Rings).or_else(|_| values::size(text).map(Self::Size))
    }
}

/// The grid of the last puzzle, and one that holds every puzzle.
fn sizes(spec: &MazeSpec, ramp: Option<Ramp>) -> Result<(Tiling, Tiling)> {
    let (first, mut last, mut largest) = (spec.tiling()?, spec.clone(), spec.clone());
    match (ramp, first.rings()) {
        (None, _) => {}
        (Some(Ramp::Rings(rings)), Some(own)) => {
            (last.rings, largest.rings) = (Some(rings), Some(rings.max(own)));
        }
        (Some(Ramp::Size(size)), None) => {
            (last.width, last.height) = (size.width, size.height);
            (largest.width, largest.height) = (size.width.max(spec.width), size.height.max(spec.height));
        }
        (Some(Ramp::Size(_)), Some(_)) => {
            return Err(usage("a circle grows by rings; give the last puzzle's, such as --ramp 20"));
        }
        (Some(Ramp::Rings(_)), None) => {
            return Err(usage("only a circle grows by rings; write WIDTHxHEIGHT, such as --ramp 25x30"));
        }
    }
    Ok((last.tiling()?, largest.tiling()?))
}

fn paper() -> impl TypedValueParser<Value = Paper> {
    PossibleValuesParser::new(["a4", "letter"])
        .map(|name| if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter })
}

fn per_page() -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|text| text.parse())
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut base = Settings::default();
    base.style.theme = Theme::PRINT;
    let settings = args.flags.settings_over(base, args.config.path(), console)?;
    output::claim_as(&args.output, &["pdf"], &mut Claims::new(&settings.save_options().inputs))?;
    let (spec, mut notices) = (&settings.maze.spec, Vec::new());
    let seed = spec.seed.unwrap_or_else(seed::fresh);
    let (last, largest) = sizes(spec, args.ramp).map_err(|error| settings.locate(error))?;
    Book::vet(args.count, largest, &settings.style)?;
    let puzzles = settings
        .maze
        .clone()
        .seed(seed)
        .build_series(args.count, last, &mut notices)
        .map_err(|error| settings.locate(error))?;
    console.note_each(&notices);

    let mut book = Book::new(&puzzles, &settings.style);
    (book.paper, book.per_page, book.has_answers) = (args.paper, args.per_page, !args.no_answers);
    console.warn_each(&book.notices());
    let written = files::save(&args.output, |out| book.write(out))?;
    console.say_written(&format!("{}, seed {seed}", counted(args.count, "puzzle")), written.as_slice());
    Ok(Status::Done)
}
