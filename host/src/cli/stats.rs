//! `mazehost stats`

use std::fmt::Write;
use std::path::PathBuf;

use mazehost_core::Result;
use mazehost_core::analyse::Stats;
use serde_json::{Map, Value};

use super::Status;
use super::console::{self, Console};
use super::input::{Input, MissingEndpoints, name_of};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazehost stats maze.txt\n  mazehost --algo prim | mazehost stats - --json"
)]
pub(super) struct Args {
    /// The maze or the .jsonl data set, or - for stdin
    file: PathBuf,

    /// Print one JSON object for each maze
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let bytes = args.input.bytes(&args.file)?;
    let name = name_of(&args.file);
    let stats_of = |parsed, name: &str| {
        args.input.complete(parsed, MissingEndpoints::AssumeCorners, name, console).map(|maze| maze.stats())
    };
    let mut summary = DataSetSummary::default();
    let is_data_set = args.input.reader().each_in_data_set(&bytes, &name, |line, parsed| {
        let stats = stats_of(parsed?, &format!("{name}:{line}"))?;
        summary.add(&stats);
        if args.json { console::print_json(&stats) } else { Ok(()) }
    })?;
    if is_data_set {
        let table = if args.json { String::new() } else { summary.table() };
        console::print(&table)?;
        return Ok(Status::Done);
    }
    let stats = stats_of(args.input.parse_cells(&bytes, &args.file)?, &name)?;
    if args.json {
        console::print_json(&stats)?;
    } else {
        console::print(&describe(&stats))?;
    }
    Ok(Status::Done)
}

/// The stats by name. They are taken from the JSON, so that the text has the same names in the same order.
fn fields(stats: &Stats) -> Map<String, Value> {
    match serde_json::to_value(stats) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

/// A line for each of the stats of one maze.
fn describe(stats: &Stats) -> String {
    let mut lines = Vec::new();
    for (name, value) in fields(stats) {
        let value = match value {
            Value::Bool(_) => continue,
            Value::String(text) => text,
            Value::Null => "none (unsolvable)".into(),
            _ if name == "diameter" && !stats.diameter_exact => format!("at least {value}"),
            _ => value.to_string(),
        };
        lines.push(format!("{:16} {value}", name.replace('_', " ")));
    }
    lines.join("\n")
}

/// The range and the mean of each stat, over the mazes of a data set.
#[derive(Default)]
struct DataSetSummary {
    mazes: usize,
    unsolvable: usize,
    totals: Vec<StatTotals>,
}

/// What one stat comes to over many mazes.
struct StatTotals {
    name: String,
    least: u64,
    most: u64,
    sum: f64,
    /// How many mazes have this stat. An unsolvable one lacks some.
    count: usize,
}

impl DataSetSummary {
    fn add(&mut self, stats: &Stats) {
        self.mazes += 1;
        self.unsolvable += usize::from(stats.solution_length.is_none());
        for (name, value) in fields(stats) {
            let Some(value) = value.as_u64() else { continue };
            if let Some(totals) = self.totals.iter_mut().find(|totals| totals.name == name) {
                totals.least = totals.least.min(value);
                totals.most = totals.most.max(value);
                totals.sum += value as f64;
                totals.count += 1;
            } else {
                self.totals.push(StatTotals { name, least: value, most: value, sum: value as f64, count: 1 });
            }
        }
    }

    fn table(&self) -> String {
        let mut text = format!(
            "{} mazes, {} unsolvable\n{:16} {:>9} {:>11} {:>9}",
            self.mazes, self.unsolvable, "", "least", "mean", "most"
        );
        for StatTotals { name, least, most, sum, count } in &self.totals {
            let mean = sum / *count as f64;
            let _ = write!(text, "\n{:16} {least:9} {mean:11.1} {most:9}", name.replace('_', " "));
        }
        text
    }
}
