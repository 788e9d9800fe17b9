//! `mazehost book`

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use mazehost_core::config::{ConfigFile, ListDefaults, PuzzleList, Settings, values};
use mazehost_core::draw::{Length, Theme};
use mazehost_core::generate::seed;
use mazehost_core::text::{counted, shell_flag, write_json_line};
use mazehost_core::write::files::{self, Claims};
use mazehost_core::write::{Book, Levels};
use mazehost_core::{
    AnyMaze, GridKind, MazeBuilder, MazeSpec, Notice, Outline, Problem, Result, Size, Tiling, key,
};

use super::console::{self, Console};
use super::filter::FilterFlags;
use super::flags::{ConfigArg, Flags, group};
use super::levels::{MOST_PUZZLES, graded};
use super::{Status, output};
use crate::wording::{parse_explained, usage};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost book -o book.pdf --count 40 --difficulty easy..hard
  mazehost book -o book.pdf --paper 6x9in --difficulty medium --grids square,hexagon,circle --json
  printf 'name,level\\nLi,easy\\nEmma,hard\\n' > class.csv
  mazehost book -o class.pdf --list class.csv --outline 'text:{name}' --title \"A maze for {name}\"
  mazehost book -o book.pdf --title \"Year 3\" --paper letter --per-page 4 --size 10x12 --ramp 25x30")]
#[command(group = clap::ArgGroup::new("planned").args(["difficulty", "list"]).multiple(true))]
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

    /// A CSV file with a row for each puzzle; its columns are keys of a config, options, level, chapter or name
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "ramp"])]
    list: Option<PathBuf>,

    /// easy, medium, hard or expert, or a range such as easy..hard: puzzles that fill the page, in order
    #[arg(long, value_name = "LEVELS", value_parser = parse_explained::<Levels>)]
    #[arg(conflicts_with_all = ["ramp", key::SIZE, key::WIDTH, key::HEIGHT, key::RINGS])]
    difficulty: Option<Levels>,

    /// With --difficulty or --list, the grids to take by turns
    #[arg(long, value_name = "GRID,...", value_delimiter = ',', value_parser = parse_explained::<GridKind>)]
    #[arg(requires = "planned", conflicts_with = key::GRID)]
    grids: Vec<GridKind>,

    /// The outlines to take by turns, such as heart,star,cat.png; none is a plain maze
    #[arg(long, value_name = "OUTLINE,...", value_delimiter = ',', conflicts_with_all = ["ramp", key::OUTLINE])]
    outlines: Vec<String>,

    /// With --difficulty or --list, the algorithms to take by turns
    #[arg(
        long,
        value_name = "ALGO,...",
        value_delimiter = ',',
        requires = "planned",
        conflicts_with = key::ALGO
    )]
    algos: Vec<String>,

    /// Puzzles on a page [default: 2; 1 with --difficulty, --list, --outlines or a trim size]
    #[arg(long, value_name = "N", value_parser = per_page())]
    per_page: Option<usize>,

    /// The margin on each side of a page, such as 0.5in or 12mm
    #[arg(long, value_name = "LENGTH", value_parser = parse_explained::<Length>)]
    margin: Option<Length>,

    /// More margin at the spine, on the left and the right by turns [default: from 0.25in with a trim size]
    #[arg(long, value_name = "LENGTH", value_parser = parse_explained::<Length>)]
    gutter: Option<Length>,

    /// Begin with a title page [default: with --difficulty, --list, --outlines, --author or a trim size]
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

fn per_page() -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|text| text.parse())
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    if args.json && files::is_stdout(&args.output) {
        return Err(usage("`--json` and the PDF can't both go to stdout; name a file with `-o`"));
    }
    if let Some(list) = args.config.path().filter(|&path| is_spreadsheet(path)) {
        return Err(usage(format!(
            "a spreadsheet is no config; pass it as `{}`",
            shell_flag("--list", list)
        )));
    }
    let mut base = Settings::default();
    base.style.theme = Theme::PRINT;
    // With no levels to size them, outlines each take the size that suits them, as the rows of a list do.
    if args.list.is_some() || (args.difficulty.is_none() && !args.outlines.is_empty()) {
        write_listed(args, base, console)?;
    } else {
        write_series(args, base, console)?;
    }
    Ok(Status::Done)
}

/// A config may have any name, so its text must show it too.
fn is_spreadsheet(path: &Path) -> bool {
    let is_row = |line: &str| !line.trim().is_empty() && !line.trim().starts_with('#');
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
        && ConfigFile::read(path).is_ok_and(|file| !file.text.contains('=') && file.text.lines().any(is_row))
}

/// Writes a book whose puzzles all have the same settings, but for their sizes and their turns.
fn write_series(args: &Args, mut base: Settings, console: Console) -> Result<()> {
    base.is_size_optional = args.difficulty.is_some();
    let mut settings = args.flags.settings_over(base, args.config.path(), console)?;
    claim_output(args, &settings)?;
    let seed = *settings.maze.spec.seed.get_or_insert_with(seed::fresh);
    let mut book = Book::new(&[], &settings.style);
    book.levels = args.difficulty;
    if args.difficulty.is_some() || book.is_bound() {
        book.per_page = 1;
    }
    let book = laid_out(book, args);
    book.vet_layout(args.count)?;

    let mut notices = Vec::new();
    let puzzles = puzzles(args, &settings, &book, &mut notices).map_err(|error| settings.locate(error))?;
    if args.difficulty.is_none() {
        notices.extend(settings.default_mask_notice("every puzzle has", puzzles.iter().map(AnyMaze::tiling)));
    }
    console.note_each(&notices);
    save(book, &puzzles, seed, args, console)
}

/// Writes a book whose puzzles each have settings of their own.
fn write_listed(args: &Args, base: Settings, console: Console) -> Result<()> {
    // The flags are applied anew under each row, so the base takes from them only how plugins are run.
    let mut flags = args.flags.clone();
    let overrides = std::mem::take(&mut flags.given);
    let defaults = ListDefaults {
        base: flags.settings_over(base, None, console)?,
        config: args.config.path().map(ConfigFile::read).transpose()?,
        overrides,
        turns: vec![
            (key::GRID, args.grids.iter().map(ToString::to_string).collect()),
            (key::OUTLINE, args.outlines.clone()),
            (key::ALGO, args.algos.clone()),
        ],
        levels: args.difficulty,
    };
    let list = match &args.list {
        Some(path) => PuzzleList::read(path, &defaults)?,
        None => PuzzleList::blank(args.count, &defaults)?,
    };
    console.warn_each(&list.notices);
    claim_output(args, &list.settings)?;
    let seed = list.settings.maze.spec.seed.unwrap_or_else(seed::fresh);
    let book = laid_out(list.book(), args);
    let mut notices = Vec::new();
    let puzzles = list.make(&book, seed, args.filter.filter(), &mut notices)?;
    console.note_each(&notices);
    save(book, &puzzles, seed, args, console)
}

/// Refuses an output that can't be written, or that is one of the inputs.
fn claim_output(args: &Args, settings: &Settings) -> Result<()> {
    let mut inputs = settings.save_options().inputs;
    inputs.extend(args.list.clone().map(|list| (list, "the list")));
    output::claim_as(&args.output, &["pdf"], &mut Claims::new(&inputs)).map(drop)
}

/// `book`, with the layout that the flags ask for.
fn laid_out<'a>(mut book: Book<'a>, args: &Args) -> Book<'a> {
    book.per_page = args.per_page.unwrap_or(book.per_page);
    book.margin = args.margin;
    book.gutter = args.gutter;
    book.has_answers = !args.no_answers;
    // With neither flag, the book decides.
    book.has_title_page = (args.title_page || args.no_title_page).then_some(args.title_page);
    book
}

fn save<'a>(
    mut book: Book<'a>,
    puzzles: &'a [AnyMaze],
    seed: u64,
    args: &Args,
    console: Console,
) -> Result<()> {
    book.puzzles = puzzles;
    console.warn_each(&book.notices());
    let written = files::save(&args.output, |out| book.write(out))?;
    if args.json {
        console::with_stdout(|out| book.contents().try_for_each(|entry| write_json_line(&entry, &mut *out)))?;
    }
    console.say_written(&format!("{}, seed {seed}", counted(puzzles.len(), "puzzle")), written.as_slice());
    Ok(())
}

fn puzzles(args: &Args, settings: &Settings, book: &Book, notices: &mut Vec<Notice>) -> Result<Vec<AnyMaze>> {
    let Some(levels) = args.difficulty else {
        let first = at_own_size(&settings.maze);
        let (last, largest) = last_and_largest(&first.spec, args.ramp)?;
        Book::vet(args.count, largest, &settings.style)?;
        return first.build_filtered_series(args.count, last, args.filter.filter(), notices);
    };
    let mut choice = graded(args.count, levels, &mut settings.clone(), &args.algos);
    choice.grids.clone_from(&args.grids);
    choice.outlines = args.outlines.iter().map(|text| outline(text.trim())).collect::<Result<_, _>>()?;
    choice.filter = args.filter.filter();
    book.choose(&choice, notices)
}

fn outline(text: &str) -> Result<Option<Outline>, Problem> {
    values::outline(text, text.as_ref()).map_err(|problem| problem.about("outlines"))
}
