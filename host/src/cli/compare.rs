//! `mazehost compare`

use std::fmt::Write;
use std::path::PathBuf;

use mazehost_core::backend::{OptionSetting, UnclaimedOptions};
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

/// Measure algorithms side by side, over many seeds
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
    flags: Flags<{ group::MAKING | group::LOOKS }>,
}

#[derive(Clone)]
struct Variation(Vec<OptionSetting>);

impl Variation {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (key, values) = text.split_once('=').ok_or("write the option's name, then = and its values")?;
        let setting = |value: &str| OptionSetting {
            algorithm: None,
            key: key.trim().into(),
            value: value.trim().into(),
            must_exist: true,
        };
        Ok(Self(values.split(',').map(setting).collect()))
    }

    /// Repeats the settings of each algorithm that has the option, with what tells its rows apart.
    fn spread(&self, algo_list: Vec<Settings>) -> Result<Vec<(Settings, String)>> {
        let mut rows = Vec::new();
        for settings in algo_list {
            let MazeBuilder { spec, catalog, launch, .. } = &settings.maze;
            // One that won't load is reported when its turn comes.
            let info = catalog.find(&spec.algorithm, &mut Vec::new())?.info(launch);
            if !info.is_ok_and(|info| self.0[0].is_declared_in(&info)) {
                rows.push((settings, String::new()));
                continue;
            }
            for option in &self.0 {
                let mut varied = settings.clone();
                varied.maze.spec.options.push(option.clone());
                rows.push((varied, printable(&format!(" {}={}", option.key, option.value))));
            }
        }
        if rows.iter().all(|(_, label)| label.is_empty()) {
            UnclaimedOptions::among(&self.0).finish()?;
        }
        Ok(rows)
    }
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut base = args.flags.settings(args.config.path(), console)?;
    base.style.heatmap |= !base.has(key::HEATMAP);
    let algo_list = args.algo_list.settings(&base, &[], console)?;
    let algo_list = match &args.vary {
        Some(variation) => variation.spread(algo_list)?,
        None => algo_list.into_iter().map(|settings| (settings, String::new())).collect(),
    };
    let tiling = base.maze.spec.tiling()?;
    let vet_sheet = |path: &PathBuf| {
        if files::is_stdout(path) {
            return Err(usage("the table goes to stdout; name a file for the sheet"));
        }
        let mut claims = Claims::new(&base.save_options().inputs);
        claims.add("-".as_ref())?;
        let format = output::claim_as(path, &["png", "svg", "pdf"], &mut claims)?;
        Ok(Sheet::new(format, tiling, algo_list.len(), &base.style)?)
    };
    let mut sheet = args.output.as_ref().map(vet_sheet).transpose()?;

    let count = args.count.unwrap_or(((1 << 23) / tiling.cell_count()).clamp(3, 200)) as u64;
    let seed = base.maze.spec.seed.unwrap_or_else(seed::fresh);
    let bar = progress::counting(count * algo_list.len() as u64, console);
    let mut rows = Vec::new();
    let mut failures = Vec::new();
    let mut notices = SharedNotices::new(&base);
    for (settings, label) in &algo_list {
        let factory = settings.factory().inspect(|factory| notices.hear(factory));
        let mut first = None;
        let mut look = |maze| {
            first.get_or_insert(maze);
            bar.inc(1);
        };
        match factory.and_then(|mut factory| factory.averages(seed, count, &mut look)) {
            Ok(mut row) => {
                row.name += label;
                if let Some((sheet, maze)) = sheet.as_mut().zip(first) {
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
    notices.tell(algo_list.len(), console)?;

    if args.json {
        rows.iter().try_for_each(console::print_json)?;
        failures.iter().try_for_each(console::print_json)?;
    } else {
        console::print(&table(&rows))?;
    }
    let mut summary = format!("means of {} at {tiling}, seed {seed}", counted(count as usize, "maze"));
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
