//! `mazehost solve`

use std::path::PathBuf;

use mazehost_core::solve::{Attempt, Outcome};
use mazehost_core::text::counted;
use mazehost_core::write::files::is_stdout;
use mazehost_core::{AnyMaze, Point, Result, Side, Solver, Tiling, letters};
use serde::{Serialize, Serializer};

use super::console::{self, Console};
use super::flags::{Flags, group};
use super::input::{Input, MissingEndpoints, name_of};
use super::solved::OriginalFile;
use super::trace::{box_number, labels, narrate, space_separated};
use super::{Status, preview};
use crate::wording::usage;

/// A maze with more cells than this fits no terminal, so the solver's steps need not be recorded for the
/// labels of its drawing.
const MOST_CELLS_DRAWN: usize = 100_000;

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
struct SolveJson<'a> {
    #[serde(flatten)]
    tiling: Tiling,
    solver: &'a str,
    outcome: &'a str,
    length: Option<usize>,
    /// It is absent unless the file is made of tiles, and null if there is no way through.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[expect(clippy::option_option, reason = "it may be absent, or null")]
    tile_length: Option<Option<usize>>,
    path: PrintedPath,
    #[serde(skip_serializing_if = "Option::is_none")]
    boxes: Option<BoxNumbers<'a>>,
    visited: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    reachable: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Vec<String>>,
}

/// A path as it is printed: a letter for each move on a grid that has a compass, and else its cells.
#[derive(Serialize)]
#[serde(untagged)]
enum PrintedPath {
    Letters(String),
    Cells(Vec<Point>),
}

impl PrintedPath {
    fn new(maze: &AnyMaze, path: Option<&[Side]>) -> Self {
        if maze.tiling().has_compass() {
            return Self::Letters(letters(path.unwrap_or_default()));
        }
        Self::Cells(path.into_iter().flat_map(|path| maze.along(maze.entry(), path)).collect())
    }

    fn into_text(self) -> String {
        match self {
            Self::Letters(letters) => letters,
            Self::Cells(cells) => space_separated(cells.into_iter()),
        }
    }
}

/// The box numbers along a path. They are worked out while they are printed, to save memory on a long one.
struct BoxNumbers<'a> {
    maze: &'a AnyMaze,
    path: Option<&'a [Side]>,
}

impl Serialize for BoxNumbers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.path.into_iter().flat_map(|path| self.maze.along(self.maze.entry(), path));
        serializer.collect_seq(cells.map(|cell| box_number(self.maze, cell)))
    }
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let settings = args.flags.settings(None, console)?;
    let bytes = args.input.bytes(&args.file)?;
    let parsed = args.input.parse(&bytes, &args.file)?;
    let format = parsed.format();
    let maze = args.input.complete(parsed, MissingEndpoints::Refuse, &name_of(&args.file), console)?;
    let original = OriginalFile { file: &args.file, bytes: &bytes, format, reader: args.input.reader() };
    if args.json && args.output.as_deref().is_some_and(is_stdout) {
        return Err(usage("the JSON goes to stdout; name a file for the solved maze"));
    }
    let output = args.output.as_deref().map(|path| original.output(path, &maze, &settings)).transpose()?;
    if let Some(output) = &output {
        console.warn_each(&output.notices(&maze));
        console.note_each(&output.dimensions(&maze));
    }
    let is_recorded = args.trace || maze.tiling().cell_count() < MOST_CELLS_DRAWN;
    let most_steps = if is_recorded { usize::MAX } else { 0 };
    let attempt = settings.style.solver.solve_recorded(&maze, most_steps);
    let solver = settings.style.solver.name();
    let path = attempt.path();
    let trace = args.trace.then(|| narrate(&maze, &attempt));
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
        let boxes = tiling.has_compass().then_some(BoxNumbers { maze: &maze, path });
        let path = PrintedPath::new(&maze, path);
        console::print_json(&SolveJson {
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
        // A move for each pixel would be thousands of letters, which tell a person nothing.
        let printed = match path {
            Some(path) if maze.is_pixel_map() => counted(path.len(), "pixel"),
            _ => PrintedPath::new(&maze, path).into_text(),
        };
        console::print(&printed)?;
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
    let place = if maze.is_pixel_map() {
        "pixel"
    } else if maze.is_tile_map() {
        "tile"
    } else {
        "cell"
    };
    let step = if maze.is_pixel_map() { "pixel" } else { "move" };
    match &attempt.outcome {
        Outcome::Solved(path) => format!(
            "solved in {}, after visiting {}{}",
            counted(path.len(), step),
            counted(attempt.visited, place),
            tile_length
                .map(|tiles| format!("; the shortest way is {}", counted(tiles, "tile")))
                .unwrap_or_default()
        ),
        Outcome::Unsolvable { .. } if let Some(reason) = maze.explain_lockout() => {
            format!("unsolvable: {reason}")
        }
        Outcome::Unsolvable { reachable } => format!(
            "unsolvable: {} can be reached from the entry, and no exit is among them",
            counted(*reachable, place)
        ),
        Outcome::GaveUp => {
            "gave up after circling an island; the maze has a solution, which `--solver bfs` finds".into()
        }
    }
}
