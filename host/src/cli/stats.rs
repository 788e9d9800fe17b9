//! `mazehost stats`

use std::fmt::Write;
use std::path::PathBuf;

use mazehost_core::Result;
use mazehost_core::analyse::Stats;
use serde_json::Value;

use super::Status;
use super::console::{self, Console};
use super::input::{Input, name_of};

/// Measure a maze: dead ends, junctions, loops, diameter, difficulty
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
    let mut summary = Summary::default();
    let is_data_set = args.input.reader().each_in_data_set(&bytes, &name, |line, parsed| {
        let stats = args.input.complete(parsed?, true, &format!("{name}:{line}"), console)?.stats();
        summary.add(&stats);
        if args.json { console::print_json(&stats) } else { Ok(()) }
    })?;
    if is_data_set {
        return console::print(&if args.json { String::new() } else { summary.table() })
            .map(|()| Status::Done);
    }
    let stats =
        args.input.complete(args.input.parse_cells(&bytes, &args.file)?, true, &name, console)?.stats();
    if args.json {
        return console::print_json(&stats).map(|()| Status::Done);
    }
    let fields = serde_json::to_value(&stats).unwrap_or_default();
    let line = |(name, value): (&String, &Value)| {
        let value = match value {
            Value::Bool(_) => return None,
            Value::String(name) => name.clone(),
            Value::Null => "none (unsolvable)".into(),
            _ if name == "diameter" && !stats.diameter_exact => format!("at least {value}"),
            _ => value.to_string(),
        };
        Some(format!("{:16} {value}", name.replace('_', " ")))
    };
    console::print(
        &fields.as_object().into_iter().flatten().filter_map(line).collect::<Vec<_>>().join("\n"),
    )?;
    Ok(Status::Done)
}

/// The range and the mean of each figure, over the mazes of a data set.
#[derive(Default)]
struct Summary {
    mazes: usize,
    unsolvable: usize,
    figures: Vec<Figure>,
}

struct Figure {
    name: String,
    least: u64,
    most: u64,
    sum: f64,
    /// The mazes that have it.
    count: usize,
}

impl Summary {
    fn add(&mut self, stats: &Stats) {
        self.mazes += 1;
        self.unsolvable += usize::from(stats.solution_length.is_none());
        let fields = serde_json::to_value(stats).unwrap_or_default();
        for (name, value) in fields.as_object().into_iter().flatten() {
            let Some(value) = value.as_u64() else { continue };
            let Some(figure) = self.figures.iter_mut().find(|figure| figure.name == *name) else {
                self.figures.push(Figure {
                    name: name.clone(),
                    least: value,
                    most: value,
                    sum: value as f64,
                    count: 1,
                });
                continue;
            };
            (figure.least, figure.most) = (figure.least.min(value), figure.most.max(value));
            (figure.sum, figure.count) = (figure.sum + value as f64, figure.count + 1);
        }
    }

    fn table(&self) -> String {
        let mut text = format!(
            "{} mazes, {} unsolvable\n{:16} {:>9} {:>11} {:>9}",
            self.mazes, self.unsolvable, "", "least", "mean", "most"
        );
        for Figure { name, least, most, sum, count } in &self.figures {
            let _ = write!(
                text,
                "\n{:16} {least:9} {:11.1} {most:9}",
                name.replace('_', " "),
                sum / *count as f64
            );
        }
        text
    }
}
