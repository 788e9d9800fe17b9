//! `mazehost algos`

use std::fmt::Write;

use mazehost_core::backend::{Algorithm, Info, OptionInfo, declaration_json, describe_values, option_json};
use mazehost_core::config::Settings;
use mazehost_core::text::printable;
use mazehost_core::{GridKind, Result};
use serde_json::{Value, json};

use super::Status;
use super::console::{self, Console};
use super::flags::{ConfigArg, Flags, group};
use crate::wording::cause_in_brief;

/// List every algorithm, with its grids, its options and the file that it comes from
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazehost algos\n  mazehost algos --json")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: Flags<{ group::PLUGINS }>,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let settings = args.flags.settings_over(Settings::sizeless(), args.config.path(), console)?;
    let mut notices = Vec::new();
    let algorithms = settings.maze.catalog.list(&mut notices)?;
    console.warn_each(&notices);
    if algorithms.is_empty() {
        console.warn("no algorithm is bundled and no plugin was found; name a folder with `--plugins`");
    }
    let name_width =
        algorithms.iter().map(|(algorithm, _)| algorithm.name.chars().count()).max().unwrap_or(0);
    for (algorithm, clash) in algorithms {
        let info = clash.map_or_else(|| algorithm.info(&settings.maze.launch), |clash| Err(clash.into()));
        let grids = info.as_ref().map_or(Ok(Vec::new()), |info| algorithm.grids(info, &settings.maze.launch));
        let (info, grids) = match grids {
            Ok(grids) => (info, grids),
            Err(error) => (Err(error), Vec::new()),
        };
        if args.json {
            console::print_json(&as_json(&algorithm, info, &grids))?;
        } else {
            console::print(&as_text(&algorithm, &info, &grids, name_width))?;
        }
    }
    Ok(Status::Done)
}

fn as_text(algorithm: &Algorithm, info: &Result<Info>, grids: &[GridKind], name_width: usize) -> String {
    let summary = info
        .as_ref()
        .map_or_else(|error| format!("ERROR: {}", cause_in_brief(error)), |info| printable(&info.summary));
    let mut text = format!("{:name_width$}  {summary}  [{}]", algorithm.name, algorithm.source());
    if info.is_ok() {
        let names: Vec<_> = grids.iter().map(|grid| grid.name()).collect();
        let _ = write!(text, "\n{:name_width$}    grids: {}", "", names.join(", "));
    }
    for OptionInfo { name, help, kind, default } in info.iter().flat_map(|info| &info.options) {
        let default = option_json(kind, default).to_string();
        let line = format!("--opt {name}={}  {help} ({})", default.trim_matches('"'), describe_values(kind));
        let _ = write!(text, "\n{:name_width$}    {}", "", printable(&line));
    }
    text
}

fn as_json(algorithm: &Algorithm, info: Result<Info>, grids: &[GridKind]) -> Value {
    let name = &algorithm.name;
    let source = algorithm.source();
    match info {
        Ok(info) => {
            let options: Vec<_> = info.options.iter().map(declaration_json).collect();
            json!({
                "name": name, "description": info.summary, "details": info.description,
                "source": source, "options": options,
                "makes_loops": info.may_make_loops, "exit_is_farthest": info.exit_is_farthest,
                "grids": grids,
            })
        }
        Err(error) => json!({ "name": name, "source": source, "error": cause_in_brief(&error) }),
    }
}
