//! `mazehost stats`

use std::path::PathBuf;

use mazehost_core::Result;
use serde_json::Value;

use super::Status;
use super::console::{self, Console};
use super::input::Input;

/// Measure a maze: dead ends, junctions, loops, diameter, difficulty
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazehost stats maze.txt\n  mazehost --algo prim | mazehost stats - --json"
)]
pub(super) struct Args {
    /// The maze, or - for stdin
    file: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let stats = args.input.maze(&args.file, console)?.stats();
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
