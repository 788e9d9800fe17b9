//! `mazehost plugin check`

mod measure;
mod tally;

use std::path::Path;

use indicatif::ProgressBar;
use mazehost_core::backend::{Algorithm, Cases, Conformance, PluginCheck, PluginOutput};
use mazehost_core::config::{RawSetting, values};
use mazehost_core::text::{shell_flag, shell_word};
use mazehost_core::{ErrorKind, GridKind, Isolation, Result, key};

use self::measure::measure;
use self::tally::{joined, other_grids, skipped};
use super::console::{self, Console};
use super::flags::{Flags, group};
use super::{Status, progress};
use crate::wording::{cause_in_brief, flag_of, usage};

/// A command past this length is left out. That of a large case spells its mask out, and nobody would type
/// it.
const LONGEST_COMMAND: usize = 2000;
const HOW_TO_OPT_OUT: &str = "If it is meant only for squares, say so: `const NEEDS_SQUARES: bool = true;` in Rust, \
    or `.traits = MH_NEEDS_SQUARES` in C.";

const HOW_TO_CHOOSE_ENDS: &str = "\nIf it wants an entry or an exit of its own, it can choose them: \
    see `CHOOSES_ENDS` in Rust, or `MH_CHOOSES_ENDS` in C.";

/// Run the conformance suite on a plugin; exit 1 if it fails
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazehost plugin check prim\n  mazehost plugin check spiral/libspiral.so --size 64x48 --opt straight=1"
)]
pub(super) struct Args {
    /// The name of an algorithm or an add-on, or a plugin file
    #[arg(value_name = "NAME|FILE")]
    plugin: String,

    /// Check only this grid; by default all are checked, or squares if `--size` is given
    #[arg(long, value_name = "GRID")]
    grid: Option<String>,

    /// Check and measure at this size, and not at the usual ones; may repeat
    #[arg(long = "size", value_name = "WxH")]
    sizes: Vec<String>,

    /// Try only this case of the size, many times over; a failure prints its number
    #[arg(long, value_name = "NUMBER", requires = "sizes")]
    case: Option<usize>,

    #[command(flatten)]
    flags: Flags<{ group::PLUGINS | group::OPTIONS }>,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let mut settings = args.flags.settings(None, console)?.maze;
    let sizes =
        args.sizes.iter().map(|size| values::size(size).map_err(|problem| problem.about(RawSetting::SIZE)));
    let sizes = sizes.collect::<Result<Vec<_>, _>>()?;
    let cases = match (args.case, &sizes[..]) {
        (None, sizes) => Cases::OfSizes(sizes),
        (Some(number), &[size]) => Cases::One(size, number),
        _ => return Err(usage("`--case` names a case of one size; give `--size` only once")),
    };
    let chosen_grid = args.grid.as_deref().map(str::parse::<GridKind>).transpose();
    let chosen_grid = chosen_grid.map_err(|problem| problem.about(key::GRID))?;
    let first_grid = chosen_grid.unwrap_or_default();
    let checks_all_grids = chosen_grid.is_none() && sizes.is_empty();
    let mut notices = Vec::new();
    let algorithm = settings.catalog.find(&args.plugin, &mut notices)?;
    let bar = progress::counting(0, "mazes", console);
    if !console.quiet {
        let bar = bar.clone();
        settings.launch.output = PluginOutput::to(move |line| bar.suspend(|| console::print_to_stderr(line)));
    }
    let opened = PluginCheck::new(&algorithm, &settings.launch, &settings.spec.options, &mut notices);
    bar.suspend(|| console.note_each(&notices));
    let checked = opened.and_then(|check| check_grids(check, first_grid, checks_all_grids, cases, &bar));
    bar.finish_and_clear();
    let Checked { mut check, grid, verdict, others } = match checked {
        Ok(checked) => checked,
        Err(error) if error.kind() == ErrorKind::Plugin => {
            console::print(&format!("FAILED {algorithm}: {}", cause_in_brief(&error)))?;
            return Ok(Status::No);
        }
        Err(error) => return Err(error),
    };
    let is_default_grid = grid == GridKind::default();
    let report = match verdict {
        Conformance::Passed { carved, declined, joining } => {
            let what_holds = if carved == 1 {
                "case keeps the maze rules, repeats with its seed, and replays from its log"
            } else {
                "cases keep the maze rules, repeat with their seed, and replay from their log"
            };
            let mut lines = vec![format!("PASSED {algorithm}: {carved} {what_holds}")];
            lines.extend(skipped(&declined));
            if let Some(joining) = joining {
                lines.push(joined(joining));
            }
            lines.extend(other_grids(&others));
            console::print(&lines.join("\n"))?;
            if args.case.is_none() && is_default_grid {
                console::print(&measure(&mut check, &sizes).join("\n"))?;
            }
            return Ok(Status::Done);
        }
        Conformance::Declined(reasons) => format!(
            "NOT CHECKED {algorithm}: it declined every case\n{}\n\
             Give it {}a `--size`, or an `--opt`, that it accepts.{}",
            skipped(&reasons).join("\n"),
            if is_default_grid { "" } else { "a `--grid`, " },
            if check.info().is_add_on || check.info().chooses_ends { "" } else { HOW_TO_CHOOSE_ENDS }
        ),
        Conformance::Failed { reason, check_arguments, fails_alone, maze_arguments, drawing } => {
            let in_process = settings.launch.isolation == Isolation::InProcess;
            let repeat = how_to_repeat(args, &algorithm, in_process, &check_arguments, fails_alone);
            let watch = match maze_arguments {
                Some(arguments) if fails_alone && arguments.len() < LONGEST_COMMAND => {
                    format!("\nTo watch it:\n  mazehost view --algo {} {arguments}", plugin_word(&algorithm))
                }
                _ => String::new(),
            };
            match grid.as_setting() {
                None => format!("FAILED {algorithm}: {reason}\n{repeat}\n{drawing}{watch}"),
                Some(grid) => {
                    format!(
                        "FAILED {algorithm} on the {grid} grid: {reason}\n{repeat}{watch}\n{HOW_TO_OPT_OUT}"
                    )
                }
            }
        }
    };
    console::print(&report)?;
    Ok(Status::No)
}

/// What checking a plugin on one or more grids found.
struct Checked {
    /// The plugin, which is still open, so that it can be measured.
    check: PluginCheck,
    /// The grid on which it failed, or else the first that was checked.
    grid: GridKind,
    /// The verdict for `grid`.
    verdict: Conformance,
    /// The verdicts for the grids after the first, none of which is a failure.
    others: Vec<(GridKind, Conformance)>,
}

/// Checks the grid `first`. If that passes and `checks_all` is set, it goes on until another grid fails.
fn check_grids(
    mut check: PluginCheck,
    first: GridKind,
    checks_all: bool,
    cases: Cases,
    bar: &ProgressBar,
) -> Result<Checked> {
    let first_verdict = run_with_bar(&mut check, first, cases, bar)?;
    let mut others = Vec::new();
    if checks_all && matches!(first_verdict, Conformance::Passed { .. }) {
        for &grid in GridKind::ALL.iter().filter(|&&grid| grid != first) {
            let verdict = run_with_bar(&mut check, grid, cases, bar)?;
            if matches!(verdict, Conformance::Failed { .. }) {
                return Ok(Checked { check, grid, verdict, others });
            }
            others.push((grid, verdict));
        }
    }
    Ok(Checked { check, grid: first, verdict: first_verdict, others })
}

fn run_with_bar(
    check: &mut PluginCheck,
    grid: GridKind,
    cases: Cases,
    bar: &ProgressBar,
) -> Result<Conformance> {
    check.run(grid, cases, |done, count| {
        bar.set_length(count as u64);
        bar.set_position(done as u64);
    })
}

/// The plugin, as a word that finds it with no `--plugins`.
fn plugin_word(algorithm: &Algorithm) -> String {
    let plugin = algorithm.file.as_deref().unwrap_or(algorithm.name.as_ref());
    // A leading hyphen would make it a flag.
    if plugin.to_string_lossy().starts_with('-') {
        shell_word(Path::new(".").join(plugin))
    } else {
        shell_word(plugin)
    }
}

/// How to repeat a failure: with its `case` if that fails alone, and else with the whole check.
fn how_to_repeat(
    args: &Args,
    algorithm: &Algorithm,
    in_process: bool,
    case: &str,
    fails_alone: bool,
) -> String {
    let mut words = vec!["mazehost plugin check".into(), plugin_word(algorithm)];
    if fails_alone {
        words.push(case.into());
    } else {
        words.extend(args.grid.iter().map(|grid| shell_flag("--grid", grid)));
        words.extend(args.sizes.iter().map(|size| shell_flag("--size", size)));
    }
    // `case` names its own options, so those of the user are repeated only with the whole check.
    let is_needed = |key: &str| {
        [key::TIMEOUT, key::SANDBOX].contains(&key) || (key == RawSetting::OPTION && !fails_alone)
    };
    let given = args.flags.given.iter().filter(|given| is_needed(&given.key));
    words.extend(given.map(|given| shell_flag(&flag_of(&given.key), &given.value)));
    if in_process {
        words.push("--in-process".into());
    }
    let command = words.join(" ");
    if fails_alone {
        return format!("The smallest failing case:\n  {command}");
    }
    format!(
        "The case ({case}) passes by itself, so look for state that is kept from one maze to the next.\n\
         It fails after the cases before it:\n  {command}"
    )
}
