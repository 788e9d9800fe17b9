//! `mazehost compare`

use std::fmt::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;

use super::algo_list::{AlgoList, Remarks};
use super::console::{self, Console};
use super::flags::{ConfigArg, Flags};
use super::output::{self, Claims, Output};
use super::{Status, progress};
use crate::config::keys::group;
use crate::config::values;
use crate::format::sheet::Sheet;
use crate::generate::{Filter, Sampler};
use crate::geometry::checked_size;
use crate::stats::{CellCounts, difficulty};
use crate::text::counted;
use crate::{Error, ErrorKind, Factory, Maze, Result, seed};

const MOST_SEEDS: usize = 1 << 30;

/// Measure algorithms side by side, over many seeds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost compare
  mazehost compare --algos dfs,prim,wilson --size 60x40 -o sheet.png")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    #[command(flatten)]
    algo_list: AlgoList,

    /// Mazes for each algorithm [default: 200, fewer for a large maze]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_SEEDS))]
    count: Option<usize>,

    /// Print one JSON object for each algorithm
    #[arg(long)]
    json: bool,

    /// Also draw a heat map of each algorithm, in one .png, .svg or .pdf
    #[arg(short, long = "output-file", alias = "output", value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    flags: Flags<{ group::MAKING | group::LOOKS }>,
}

/// Means over all the mazes of one algorithm.
#[derive(Default, Serialize)]
struct Row {
    name: String,
    count: u64,
    /// For the whole of making a maze: carving, verifying, loops and solving.
    ns_per_cell: f64,
    dead_ends: f64,
    junctions: f64,
    solution_length: f64,
    difficulty: f64,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut base = args.flags.settings(args.config.path(), console)?;
    base.style.heatmap |= !base.has("heatmap");
    let algo_list = args.algo_list.settings(&base, &[], console)?;
    let size = checked_size(base.maze.width, base.maze.height).map_err(Error::refused)?;
    let vet_sheet = |path: &PathBuf| {
        if output::is_stdout(path) {
            return Err(Error::refused("the table goes to stdout; name a file for the sheet"));
        }
        let mut claims = Claims::new(&base.inputs());
        claims.add("-".as_ref())?;
        let format = output::vet_as(path, &["png", "svg", "pdf"], &mut claims)?;
        Sheet::new(format, size, algo_list.len(), &base.style).map_err(Error::refused)
    };
    let mut sheet = args.output.as_ref().map(vet_sheet).transpose()?;

    let count = args.count.unwrap_or(((1 << 23) / (size.width * size.height)).clamp(3, 200)) as u64;
    let sampler = Sampler::new(base.maze.seed.unwrap_or_else(seed::fresh), Filter::default(), size);
    let bar = progress::counting(count * algo_list.len() as u64, console);
    let (mut rows, mut failures, mut remarks) = (Vec::new(), Vec::new(), Remarks::new(&base));
    for settings in &algo_list {
        let factory = settings.factory().inspect(|factory| remarks.hear(factory));
        match factory.and_then(|factory| measure(factory, sampler, count, &bar, sheet.as_mut())) {
            Ok(row) => rows.push(row),
            // One bad plugin must not hide the others.
            Err(error) if error.kind() == ErrorKind::Plugin => {
                bar.suspend(|| console::report(&error));
                failures.push(json!({ "name": settings.maze.algorithm, "error": error.cause_in_brief() }));
            }
            Err(error) => return Err(error),
        }
    }
    drop(bar);
    remarks.tell(console)?;

    if args.json {
        rows.iter().try_for_each(console::print_json)?;
        failures.iter().try_for_each(console::print_json)?;
    } else {
        console::print(&table(&rows))?;
    }
    let mut summary = format!(
        "means of {} at {}x{}, seed {}",
        counted(count as usize, "maze"),
        size.width,
        size.height,
        sampler.seed
    );
    if let Some((path, sheet)) = args.output.as_ref().zip(sheet).filter(|_| !rows.is_empty()) {
        for name in output::commit([Output::with(path, |out| sheet.write(out))?])? {
            let _ = write!(summary, ", heat maps written to {name}");
        }
    }
    console.say(&summary);
    Ok(if failures.is_empty() { Status::Done } else { Status::PluginFailed })
}

fn measure(
    mut factory: Factory,
    sampler: Sampler,
    count: u64,
    bar: &ProgressBar,
    sheet: Option<&mut Sheet>,
) -> Result<Row> {
    let mut row = Row { name: factory.algorithm().name.clone(), count, ..Row::default() };
    let (mut time, mut sums, mut sample) = (Duration::ZERO, [0; 4], None::<Maze>);
    for start in (0..count).step_by(factory.chunk_len() as usize) {
        let (indexes, began) = (start..count.min(start + factory.chunk_len()), Instant::now());
        let chunk = sampler.first(&mut factory, indexes)?;
        time += began.elapsed();
        bar.inc(chunk.len() as u64);
        for maze in chunk.into_iter().map(|each| each.maze) {
            let (counts, length) = (CellCounts::of(&maze), maze.solution().unwrap_or_default().len());
            let figures = [counts.dead_ends, counts.junctions, length, difficulty(&maze).unwrap_or(0)];
            sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
            sample.get_or_insert(maze);
        }
    }
    let cells = factory.size().width * factory.size().height;
    row.ns_per_cell = time.as_secs_f64() * 1e9 / cells as f64 / count as f64;
    [row.dead_ends, row.junctions, row.solution_length, row.difficulty] =
        sums.map(|sum| sum as f64 / count as f64);
    if let Some((sheet, maze)) = sheet.zip(sample) {
        sheet.add(&row.name, maze);
    }
    Ok(row)
}

fn table(rows: &[Row]) -> String {
    let width = rows.iter().map(|row| row.name.chars().count()).fold("algorithm".len(), usize::max);
    let mut text =
        format!("{:width$}  ns a cell  dead ends  junctions  path length  difficulty", "algorithm");
    for Row { name, ns_per_cell, dead_ends, junctions, solution_length, difficulty, .. } in rows {
        let _ = write!(
            text,
            "\n{name:width$}  {ns_per_cell:9.1}  {dead_ends:9.1}  \
             {junctions:9.1}  {solution_length:11.1}  {difficulty:10.1}"
        );
    }
    text
}
