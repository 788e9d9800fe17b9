//! `mazehost solve`

use std::path::PathBuf;

use mazehost_core::solve::{Attempt, Outcome};
use mazehost_core::text::counted;
use mazehost_core::write::files::is_stdout;
use mazehost_core::{AnyMaze, Point, Result, Side, Solver, Tiling, letters};
use serde::{Serialize, Serializer};

use super::console::{self, Console};
use super::flags::Flags;
use super::flags::group;
use super::input::{Input, name_of};
use super::solved::Original;
use super::trace::{box_number, labels, listed, tell};
use super::{Status, preview};
use crate::wording::usage;

/// A maze with more cells than this fits no terminal, so its marks need no recording.
const MOST_CELLS_DRAWN: usize = 100_000;

/// Find the way through a maze that any program wrote; exit 1 if none is found
#[derive(clap::Args)]
#[command(after_help = help())]
pub(super) struct Args {
    /// The maze, or - for stdin
    file: PathBuf,

    /// Tell each step, in box numbers: cells counted from 1, row by row (addresses, on other grids than squares)
    #[arg(long)]
    trace: bool,

    /// Draw the path into a copy of the map or the picture, or write another format by its extension
    #[arg(short, long = "output-file", alias = "output", value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: Flags<{ group::SOLVER | group::THEME }>,

    #[command(flatten)]
    input: Input,
}

fn help() -> String {
    let solvers: Vec<_> =
        Solver::ALL.iter().map(|solver| format!("  {:14} {}", solver.name(), solver.summary())).collect();
    format!(
        "Solvers:\n{}\n\nExamples:\n  mazehost solve maze.txt\n  mazehost solve screenshot.png -o solved.png\n  \
         mazehost solve maze.txt --solver backtrack --trace",
        solvers.join("\n")
    )
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    tiling: Tiling,
    solver: &'a str,
    outcome: &'a str,
    length: Option<usize>,
    /// Only for a file that is made of tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[expect(clippy::option_option, reason = "it may be absent, or null")]
    tile_length: Option<Option<usize>>,
    path: Path,
    #[serde(skip_serializing_if = "Option::is_none")]
    boxes: Option<Boxes<'a>>,
    visited: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    reachable: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Vec<String>>,
}

/// Only squares have letters for their moves.
#[derive(Serialize)]
#[serde(untagged)]
enum Path {
    Letters(String),
    Cells(Vec<Point>),
}

impl Path {
    fn new(maze: &AnyMaze, path: Option<&[Side]>) -> Self {
        if maze.tiling().has_compass() {
            return Self::Letters(letters(path.unwrap_or_default()));
        }
        Self::Cells(path.into_iter().flat_map(|path| maze.along(maze.entry(), path)).collect())
    }

    fn into_text(self) -> String {
        match self {
            Self::Letters(letters) => letters,
            Self::Cells(cells) => listed(cells.into_iter()),
        }
    }
}

/// The box numbers along a path, which are not worth holding in memory.
struct Boxes<'a>(&'a AnyMaze, Option<&'a [Side]>);

impl Boxes<'_> {
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.1
            .into_iter()
            .flat_map(|path| self.0.along(self.0.entry(), path))
            .map(|cell| box_number(self.0, cell))
    }
}

impl Serialize for Boxes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let settings = args.flags.settings(None, console)?;
    let bytes = args.input.bytes(&args.file)?;
    let parsed = args.input.parse(&bytes, &args.file)?;
    let format = parsed.format();
    let maze = args.input.complete(parsed, false, &name_of(&args.file), console)?;
    let original = Original { file: &args.file, bytes: &bytes, format, reader: args.input.reader() };
    if args.json && args.output.as_deref().is_some_and(is_stdout) {
        return Err(usage("the JSON goes to stdout; name a file for the solved maze"));
    }
    let output = args.output.as_deref().map(|path| original.output(path, &maze, &settings)).transpose()?;
    let is_recorded = args.trace || maze.tiling().cell_count() < MOST_CELLS_DRAWN;
    let attempt = settings.style.solver.solve_recorded(&maze, if is_recorded { usize::MAX } else { 0 });
    let solver = settings.style.solver.name();
    let path = attempt.path();
    let trace = args.trace.then(|| tell(&maze, &attempt));
    let tile_length = (maze.has_tiles() && !maze.is_pixel_map()).then(|| maze.tile_length());
    let (outcome, reachable) = match attempt.outcome {
        Outcome::Solved(_) => ("solved", None),
        Outcome::Unsolvable { reachable } => ("unsolvable", Some(reachable)),
        Outcome::GaveUp => ("gave-up", None),
    };

    if args.json {
        let tiling = maze.tiling();
        let length = path.map(<[_]>::len);
        let visited = attempt.visited;
        let boxes = tiling.has_compass().then_some(Boxes(&maze, path));
        let path = Path::new(&maze, path);
        console::print_json(&Json {
            tiling,
            solver,
            outcome,
            length,
            tile_length,
            path,
            boxes,
            visited,
            reachable,
            trace,
        })?;
    } else if !args.output.as_deref().is_some_and(is_stdout) {
        console::print(&trace.unwrap_or_default().join("\n"))?;
        if !original.show(&maze, path)? {
            preview::show(
                &maze,
                path.unwrap_or_default(),
                &labels(&attempt.steps),
                &settings.style,
                console,
            )?;
        }
        console::print(&Path::new(&maze, path).into_text())?;
    }
    let summary = format!("{solver}: {}", summary(&maze, &attempt, tile_length.flatten()));
    match output {
        Some(output) => console.say_written(&summary, &original.write(&output, &maze, path)?),
        None if !args.json => console.say(&summary),
        None => {}
    }
    Ok(if path.is_some() { Status::Done } else { Status::No })
}

fn summary(maze: &AnyMaze, attempt: &Attempt, tile_length: Option<usize>) -> String {
    let (place, step) = match (maze.is_pixel_map(), maze.is_tile_map()) {
        (true, _) => ("pixel", "pixel"),
        (_, true) => ("tile", "move"),
        _ => ("cell", "move"),
    };
    match &attempt.outcome {
        Outcome::Solved(path) => format!(
            "solved in {}, after visiting {}{}",
            counted(path.len(), step),
            counted(attempt.visited, place),
            tile_length
                .map(|tiles| format!("; the shortest way is {}", counted(tiles, "tile")))
                .unwrap_or_default()
        ),
        Outcome::Unsolvable { reachable } => format!(
            "unsolvable: {} can be reached from the entry, and no exit is among them",
            counted(*reachable, place)
        ),
        Outcome::GaveUp => {
            "gave up after circling an island; the maze has a solution, which `--solver bfs` finds".into()
        }
    }
}
