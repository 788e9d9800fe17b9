//! `mazehost compare`

use std::fmt::Write;
use std::path::PathBuf;

use mazehost_core::backend::{Algorithm, OptionSetting, UnclaimedOptions};
use mazehost_core::config::{Settings, values};
use mazehost_core::generate::{Averages, seed};
use mazehost_core::text::{counted, printable};
use mazehost_core::write::Sheet;
use mazehost_core::write::files::{self, Claims};
use mazehost_core::{ErrorKind, MazeBuilder, Result, key};
use serde_json::json;

use super::algo_list::{AlgoList, SharedNotices};
use super::console::{self, Console};
use super::flags::{ConfigArg, Flags, group};
use super::{Status, output, progress};
use crate::wording::{cause_in_brief, usage};

const MOST_SEEDS: usize = 1 << 30;
/// Without `--count`, an algorithm makes fewer mazes if they would have more cells than this in all.
const USUAL_CELLS: usize = 1 << 23;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazehost compare
  mazehost compare --algos dfs,prim,wilson --size 60x40 -o sheet.png
  mazehost compare --algos growing-tree --vary pick=newest,oldest,random")]
pub(super) struct Args {
    #[command(flatten)]
    config: ConfigArg,

    #[command(flatten)]
    algo_list: AlgoList,

    /// Mazes for each algorithm [default: 200, fewer for a large maze]
    #[arg(long, value_name = "N", value_parser = |text: &str| values::whole(text, 1..=MOST_SEEDS))]
    count: Option<usize>,

    /// Measure each algorithm that has this option at each of these values
    #[arg(long, value_name = "KEY=A,B,...", value_parser = Variation::parse)]
    vary: Option<Variation>,

    /// Print one JSON object for each algorithm
    #[arg(long)]
    json: bool,

    /// Also draw a heat map of each algorithm, in one .png, .svg or .pdf
    #[arg(short, long = "output-file", alias = "output", value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    flags: Flags<{ group::GENERATION | group::LOOKS & !group::CLIP_ART }>,
}

/// One line of the table: an algorithm, perhaps with one value of the option that is varied.
struct Contender {
    settings: Settings,
    /// What is added to the algorithm's name, to say which value it has. It is empty if none is varied.
    label: String,
}

impl Contender {
    fn unvaried(settings: Settings) -> Self {
        Self { settings, label: String::new() }
    }
}

/// The value of `--vary`.
#[derive(Clone)]
struct Variation {
    /// The same option at each of its values. There is at least one.
    options: Vec<OptionSetting>,
}

impl Variation {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (key, values) = text.split_once('=').ok_or("write the option's name, then = and its values")?;
        let setting = |value: &str| OptionSetting {
            algorithm: None,
            key: key.trim().into(),
            value: value.trim().into(),
            must_exist: true,
        };
        Ok(Self { options: values.split(',').map(setting).collect() })
    }

    /// A contender for each value of each algorithm that has the option, and one for each other algorithm.
    fn contenders(&self, algo_list: Vec<Settings>) -> Result<Vec<Contender>> {
        let mut contenders = Vec::new();
        for settings in algo_list {
            let MazeBuilder { spec, catalog, launch, .. } = &settings.maze;
            let algorithm = catalog.find(&spec.algorithm, &mut Vec::new())?;
            let add_ons = spec.add_ons.iter().flat_map(|name| catalog.find(name, &mut Vec::new()));
            // A plugin that won't load is no error yet. It is reported when its turn comes.
            let has_option = |plugin: Algorithm| {
                plugin.info(launch).is_ok_and(|info| self.options[0].is_for(&plugin, &info))
            };
            if !std::iter::once(algorithm).chain(add_ons).any(has_option) {
                contenders.push(Contender::unvaried(settings));
                continue;
            }
            for option in &self.options {
                let mut varied = settings.clone();
                varied.maze.spec.options.push(option.clone());
                let label = printable(&format!(" {}={}", option.key, option.value));
                contenders.push(Contender { settings: varied, label });
            }
        }
        if contenders.iter().all(|contender| contender.label.is_empty()) {
            // This gives the usual error for an option that no algorithm has.
            UnclaimedOptions::among(&self.options).finish()?;
        }
        Ok(contenders)
    }
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut base = args.flags.settings(args.config.path(), console)?;
    if !base.has(key::HEATMAP) {
        base.style.heatmap = true;
    }
    let algo_list = args.algo_list.settings(&base, &[], console)?;
    let contenders = match &args.vary {
        Some(variation) => variation.contenders(algo_list)?,
        None => algo_list.into_iter().map(Contender::unvaried).collect(),
    };
    let tiling = base.maze.spec.tiling()?;
    let vet_sheet = |path: &PathBuf| {
        if files::is_stdout(path) {
            return Err(usage("the table goes to stdout; name a file for the sheet"));
        }
        let mut claims = Claims::new(&base.save_options().inputs);
        claims.add("-".as_ref())?;
        let format = output::claim_as(path, &["png", "svg", "pdf"], &mut claims)?;
        Ok(Sheet::new(format, tiling, contenders.len(), &base.style)?)
    };
    let mut sheet = args.output.as_ref().map(vet_sheet).transpose()?;

    let usual_count = (USUAL_CELLS / tiling.cell_count()).clamp(3, 200);
    let count = args.count.unwrap_or(usual_count) as u64;
    let seed = base.maze.spec.seed.unwrap_or_else(seed::fresh);
    let bar = progress::counting(count * contenders.len() as u64, "mazes", console);
    let mut rows = Vec::new();
    let mut failures = Vec::new();
    let mut notices = SharedNotices::new(&base);
    for Contender { settings, label } in &contenders {
        let factory = settings.factory().inspect(|factory| notices.gather(factory));
        let mut first_maze = None;
        let mut on_maze = |maze| {
            first_maze.get_or_insert(maze);
            bar.inc(1);
        };
        match factory.and_then(|mut factory| factory.averages(seed, count, &mut on_maze)) {
            Ok(mut row) => {
                row.name += label;
                if let Some(sheet) = &mut sheet
                    && let Some(maze) = first_maze
                {
                    sheet.add(&row.name, maze);
                }
                rows.push(row);
            }
            // One bad plugin must not hide the others.
            Err(error) if error.kind() == ErrorKind::Plugin => {
                bar.suspend(|| console::report(&error));
                let name = format!("{}{label}", settings.maze.spec.algorithm);
                failures.push(json!({ "name": name, "error": cause_in_brief(&error) }));
            }
            Err(error) => notices.skip(error)?,
        }
    }
    drop(bar);
    notices.report(contenders.len(), console)?;

    if args.json {
        rows.iter().try_for_each(console::print_json)?;
        failures.iter().try_for_each(console::print_json)?;
    } else {
        console::print(&table(&rows))?;
    }
    let mut summary = format!("means of {} at {tiling}, seed {seed}", counted(count as usize, "maze"));
    if let Some(path) = &args.output
        && let Some(sheet) = sheet
        && !rows.is_empty()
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
