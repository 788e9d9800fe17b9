//! `mazehost algos`

use std::fmt::Write;

use mazehost_core::backend::{
    Algorithm, Info, Launch, OptionInfo, declarations_json, describe_values, option_json,
};
use mazehost_core::config::Settings;
use mazehost_core::text::printable;
use mazehost_core::{GridKind, Result};
use serde_json::{Value, json};

use super::Status;
use super::console::{self, Console};
use super::flags::{ConfigArg, Flags, group};
use crate::wording::cause_in_brief;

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
    let algorithms = settings.maze.catalog.list_with_add_ons(&mut notices)?;
    console.warn_each(&notices);
    if algorithms.is_empty() {
        console.warn("no algorithm is bundled and no plugin was found; name a folder with `--plugins`");
    }
    let name_width =
        algorithms.iter().map(|(algorithm, _)| algorithm.name.chars().count()).max().unwrap_or(0);
    let mut add_ons = Vec::new();
    for (algorithm, clash) in algorithms {
        let facts = match clash {
            Some(clash) => Err(clash.into()),
            None => AlgorithmFacts::of(&algorithm, &settings.maze.launch),
        };
        if args.json {
            console::print_json(&as_json(&algorithm, &facts))?;
        } else if facts.as_ref().is_ok_and(|facts| facts.info.is_add_on) {
            add_ons.push(as_text(&algorithm, &facts, name_width));
        } else {
            console::print(&as_text(&algorithm, &facts, name_width))?;
        }
    }
    if !add_ons.is_empty() {
        console::print(&format!("\nAdd-ons, for `--add NAME`:\n{}", add_ons.join("\n")))?;
    }
    Ok(Status::Done)
}

/// What can be learnt of an algorithm only by opening it.
struct AlgorithmFacts {
    info: Info,
    grids: Vec<GridKind>,
}

impl AlgorithmFacts {
    fn of(algorithm: &Algorithm, launch: &Launch) -> Result<Self> {
        let info = algorithm.info(launch)?;
        let grids = algorithm.grids(&info, launch)?;
        Ok(Self { info, grids })
    }
}

fn as_text(algorithm: &Algorithm, facts: &Result<AlgorithmFacts>, name_width: usize) -> String {
    let heading =
        |summary: &str| format!("{:name_width$}  {summary}  [{}]", algorithm.name, algorithm.source());
    let AlgorithmFacts { info, grids } = match facts {
        Ok(facts) => facts,
        Err(error) => return heading(&format!("ERROR: {}", cause_in_brief(error))),
    };
    let mut text = heading(&printable(&info.summary));
    let names: Vec<_> = grids.iter().map(|grid| grid.name()).collect();
    let _ = write!(text, "\n{:name_width$}    grids: {}", "", names.join(", "));
    for OptionInfo { name, help, kind, default } in &info.options {
        let default = option_json(kind, default).to_string();
        let values =
            if info.pictures.contains(name) { "as for `--outline`".into() } else { describe_values(kind) };
        let line = format!("--opt {name}={}  {help} ({values})", default.trim_matches('"'));
        let _ = write!(text, "\n{:name_width$}    {}", "", printable(&line));
    }
    text
}

fn as_json(algorithm: &Algorithm, facts: &Result<AlgorithmFacts>) -> Value {
    let name = &algorithm.name;
    let source = algorithm.source();
    match facts {
        Ok(AlgorithmFacts { info, grids }) => {
            let options = declarations_json(info);
            let kind = if info.is_add_on { "add-on" } else { "generator" };
            json!({
                "name": name, "description": info.summary, "details": info.description,
                "source": source, "options": options,
                "makes_loops": info.may_make_loops, "exit_is_farthest": info.exit_is_farthest,
                "grids": grids, "kind": kind, "chooses_ends": info.chooses_ends,
                "makes_tile_map": info.makes_tile_map, "walls_are_final": info.walls_are_final,
                "no_default_mask": info.has_no_default_mask,
            })
        }
        Err(error) => json!({ "name": name, "source": source, "error": cause_in_brief(error) }),
    }
}
