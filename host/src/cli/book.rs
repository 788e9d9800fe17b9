//! `mazehost book`

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazehost_core::config::{Settings, values};
use mazehost_core::draw::{Length, Theme};
use mazehost_core::generate::seed;
use mazehost_core::text::{counted, write_json_line};
use mazehost_core::write::files::{self, Claims};
use mazehost_core::write::{Book, Choice, Levels};
use mazehost_core::{
    AnyMaze, GridKind, Mask, MazeBuilder, MazeSpec, Notice, Problem, Result, Size, Tiling, key,
};

use super::console::{self, Console};
use super::filter::FilterFlags;
use super::flags::{ConfigArg, Flags, group};
use super::{Status, output};
use crate::wording::{explain, usage};

pub(super) const MOST_PUZZLES: usize = 10_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost book -o book.pdf --count 40 --difficulty easy..hard
  mazehost book -o book.pdf --paper 6x9in --difficulty medium --grids square,hexagon,circle --json
  mazehost book -o book.pdf --title \"Year 3\" --paper letter --per-page 4 --size 10x12 --ramp 25x30")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// The PDF to write
    #[arg(short, long = "output-file", alias = "output", value_name = "FILE", default_value = "book.pdf")]
    output: PathBuf,

    /// How many puzzles
    #[arg(long, value_name = "N", default_value = "20", value_parser = |text: &str| values::whole(text, 1..=MOST_PUZZLES))]
    count: usize,

    /// easy, medium, hard or expert, or a range such as easy..hard: puzzles that fill the page, in order
    #[arg(long, value_name = "LEVELS", value_parser = parse_explained::<Levels>)]
    #[arg(conflicts_with_all = ["ramp", key::SIZE, key::WIDTH, key::HEIGHT, key::RINGS])]
    difficulty: Option<Levels>,

    /// With --difficulty, the grids to take by turns
    #[arg(long, value_name = "GRID,...", value_delimiter = ',', value_parser = parse_explained::<GridKind>)]
    #[arg(requires = "difficulty", conflicts_with = key::GRID)]
    grids: Vec<GridKind>,

    /// With --difficulty, the algorithms to take by turns
    #[arg(
        long,
        value_name = "ALGO,...",
        value_delimiter = ',',
        requires = "difficulty",
        conflicts_with = key::ALGO
    )]
    algos: Vec<String>,

    /// Puzzles on a page [default: 2; 1 with --difficulty or a trim size]
    #[arg(long, value_name = "N", value_parser = per_page())]
    per_page: Option<usize>,

    /// The margin on each side of a page, such as 0.5in or 12mm
    #[arg(long, value_name = "LENGTH", value_parser = parse_explained::<Length>)]
    margin: Option<Length>,

    /// More margin at the spine, on the left and the right by turns [default: from 0.25in with a trim size]
    #[arg(long, value_name = "LENGTH", value_parser = parse_explained::<Length>)]
    gutter: Option<Length>,

    /// Begin with a title page [default: with --difficulty or a trim size]
    #[arg(long, overrides_with = "no_title_page")]
    title_page: bool,

    /// Leave the title page out
    #[arg(long)]
    no_title_page: bool,

    /// Grow evenly from --size to this size, from easy to hard; for a circle, from --rings to so many rings
    #[arg(long, value_name = "WxH|RINGS", value_parser = Ramp::parse)]
    ramp: Option<Ramp>,

    /// Leave the answer key out
    #[arg(long)]
    no_answers: bool,

    /// Print one JSON object for each puzzle, with the command that makes it alone
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    filter: FilterFlags,

    #[command(flatten)]
    flags: Flags<{ group::GENERATION | group::PAPER | group::LOOKS & !group::SOLUTION }>,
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

/// `builder` at the size that its algorithm chooses, if it does. Any problem is left for the series to find,
/// whose advice suits every puzzle.
fn at_own_size(builder: &MazeBuilder) -> MazeBuilder {
    let mut sized = builder.clone();
    if let Ok(factory) = builder.factory()
        && builder.spec.tiling().is_ok_and(|usual| usual != factory.tiling())
    {
        sized.spec.resize_to(factory.tiling());
    }
    sized
}

/// The grid of the last puzzle, and one that holds every puzzle.
fn last_and_largest(spec: &MazeSpec, ramp: Option<Ramp>) -> Result<(Tiling, Tiling)> {
    let first = spec.tiling()?;
    let mut last = spec.clone();
    let mut largest = spec.clone();
    match (ramp, first.rings()) {
        (None, _) => {}
        (Some(Ramp::Rings(rings)), Some(first_rings)) => {
            last.rings = Some(rings);
            largest.rings = Some(rings.max(first_rings));
        }
        (Some(Ramp::Size(size)), None) => {
            last.width = size.width;
            last.height = size.height;
            largest.width = size.width.max(spec.width);
            largest.height = size.height.max(spec.height);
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

/// Parses a value for clap, with any remedy worded as a flag.
fn parse_explained<T: FromStr<Err = Problem>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|problem| explain(&problem))
}

fn per_page() -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|text| text.parse())
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut base = Settings::default();
    base.style.theme = Theme::PRINT;
    base.is_size_optional = args.difficulty.is_some();
    let mut settings = args.flags.settings_over(base, args.config.path(), console)?;
    if args.json && files::is_stdout(&args.output) {
        return Err(usage("`--json` and the PDF can't both go to stdout; name a file with `-o`"));
    }
    output::claim_as(&args.output, &["pdf"], &mut Claims::new(&settings.save_options().inputs))?;
    let seed = *settings.maze.spec.seed.get_or_insert_with(seed::fresh);
    // Graded puzzles have no mask unless the user asks for one.
    if args.difficulty.is_some() && !settings.maze.spec.mask_invert {
        settings.maze.spec.mask.get_or_insert(Mask::None);
    }

    let mut book = Book::new(&[], &settings.style);
    let usual_per_page = if args.difficulty.is_some() || book.is_bound() { 1 } else { 2 };
    book.per_page = args.per_page.unwrap_or(usual_per_page);
    book.levels = args.difficulty;
    book.margin = args.margin;
    book.gutter = args.gutter;
    book.has_answers = !args.no_answers;
    // With neither flag, the book decides.
    book.has_title_page = (args.title_page || args.no_title_page).then_some(args.title_page);
    book.vet_layout(args.count)?;

    let mut notices = Vec::new();
    let puzzles = puzzles(args, &settings, &book, &mut notices).map_err(|error| settings.locate(error))?;
    book.puzzles = &puzzles;
    notices.extend(settings.default_mask_notice("every puzzle has", puzzles.iter().map(AnyMaze::tiling)));
    console.note_each(&notices);
    console.warn_each(&book.notices());
    let written = files::save(&args.output, |out| book.write(out))?;
    if args.json {
        console::with_stdout(|out| book.contents().try_for_each(|entry| write_json_line(&entry, &mut *out)))?;
    }
    console.say_written(&format!("{}, seed {seed}", counted(args.count, "puzzle")), written.as_slice());
    Ok(Status::Done)
}

fn puzzles(args: &Args, settings: &Settings, book: &Book, notices: &mut Vec<Notice>) -> Result<Vec<AnyMaze>> {
    let Some(levels) = args.difficulty else {
        let first = at_own_size(&settings.maze);
        let (last, largest) = last_and_largest(&first.spec, args.ramp)?;
        Book::vet(args.count, largest, &settings.style)?;
        return first.build_filtered_series(args.count, last, args.filter.filter(), notices);
    };
    let mut choice = Choice::new(args.count, levels, settings.maze.clone());
    choice.grids.clone_from(&args.grids);
    choice.filter = args.filter.filter();
    if !args.algos.is_empty() {
        choice.builders = args.algos.iter().map(|name| settings.for_algorithm(name.trim()).maze).collect();
    }
    book.choose(&choice, notices)
}
