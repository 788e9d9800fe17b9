//! `mazehost compare`

use std::fmt::Write;
use std::path::PathBuf;

use mazehost_core::config::values;
use mazehost_core::generate::{Averages, seed};
use mazehost_core::text::counted;
use mazehost_core::write::Sheet;
use mazehost_core::write::files;
use mazehost_core::write::files::Claims;
use mazehost_core::{ErrorKind, Result};
use serde_json::json;

use super::algo_list::{AlgoList, SharedNotices};
use super::console::{self, Console};
use super::flags::group;
use super::flags::{ConfigArg, Flags};
use super::{Status, output, progress};
use crate::wording::{cause_in_brief, usage};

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

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut base = args.flags.settings(args.config.path(), console)?;
    base.style.heatmap |= !base.has("heatmap");
    let algo_list = args.algo_list.settings(&base, &[], console)?;
    let size = base.maze.spec.size()?;
    let vet_sheet = |path: &PathBuf| {
        if files::is_stdout(path) {
            return Err(usage("the table goes to stdout; name a file for the sheet"));
        }
        let mut claims = Claims::new(&base.save_options().inputs);
        claims.add("-".as_ref())?;
        let format = output::claim_as(path, &["png", "svg", "pdf"], &mut claims)?;
        Ok(Sheet::new(format, size, algo_list.len(), &base.style)?)
    };
    let mut sheet = args.output.as_ref().map(vet_sheet).transpose()?;

    let count = args.count.unwrap_or(((1 << 23) / (size.width * size.height)).clamp(3, 200)) as u64;
    let seed = base.maze.spec.seed.unwrap_or_else(seed::fresh);
    let bar = progress::counting(count * algo_list.len() as u64, console);
    let (mut rows, mut failures, mut notices) = (Vec::new(), Vec::new(), SharedNotices::new(&base));
    for settings in &algo_list {
        let factory = settings.factory().inspect(|factory| notices.hear(factory));
        let mut first = None;
        let mut look = |maze| {
            first.get_or_insert(maze);
            bar.inc(1);
        };
        match factory.and_then(|mut factory| factory.averages(seed, count, &mut look)) {
            Ok(row) => {
                if let Some((sheet, maze)) = sheet.as_mut().zip(first) {
                    sheet.add(&row.name, maze);
                }
                rows.push(row);
            }
            // One bad plugin must not hide the others.
            Err(error) if error.kind() == ErrorKind::Plugin => {
                bar.suspend(|| console::report(&error));
                failures
                    .push(json!({ "name": settings.maze.spec.algorithm, "error": cause_in_brief(&error) }));
            }
            Err(error) => return Err(error),
        }
    }
    drop(bar);
    notices.tell(console)?;

    if args.json {
        rows.iter().try_for_each(console::print_json)?;
        failures.iter().try_for_each(console::print_json)?;
    } else {
        console::print(&table(&rows))?;
    }
    let mut summary = format!("means of {} at {size}, seed {seed}", counted(count as usize, "maze"));
    if let Some((path, sheet)) = args.output.as_ref().zip(sheet).filter(|_| !rows.is_empty())
        && let Some(name) = files::save(path, |out| sheet.write(out))?
    {
        let _ = write!(summary, ", heat maps written to {name}");
    }
    console.say(&summary);
    Ok(if failures.is_empty() { Status::Done } else { Status::PluginFailed })
}

fn table(rows: &[Averages]) -> String {
    let width = rows.iter().map(|row| row.name.chars().count()).fold("algorithm".len(), usize::max);
    let mut text =
        format!("{:width$}  ns a cell  dead ends  junctions  path length  difficulty", "algorithm");
    for Averages { name, ns_per_cell, dead_ends, junctions, solution_length, difficulty, .. } in rows {
        let _ = write!(
            text,
            "\n{name:width$}  {ns_per_cell:9.1}  {dead_ends:9.1}  \
             {junctions:9.1}  {solution_length:11.1}  {difficulty:10.1}"
        );
    }
    text
}
