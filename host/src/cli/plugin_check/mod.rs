//! `mazehost plugin check`

mod measure;
mod tally;

use std::path::Path;

use indicatif::ProgressBar;
use mazehost_core::backend::{Algorithm, Cases, Conformance, PluginCheck, PluginOutput};
use mazehost_core::config::{RawSetting, values};
use mazehost_core::text::{shell_flag, shell_word};
use mazehost_core::{ErrorKind, GridKind, Isolation, Problem, Result, key};

use self::measure::measure;
use self::tally::{joined, other_grids, skipped};
use super::console::{self, Console};
use super::flags::{Flags, group};
use super::{Status, progress};
use crate::wording::{cause_in_brief, flag_of, usage};

/// The mask of a large case is too long to be typed.
const LONGEST_COMMAND: usize = 2000;
const OPTING_OUT: &str = "If it is meant only for squares, say so: `const NEEDS_SQUARES: bool = true;` in Rust, \
    or `.traits = MH_NEEDS_SQUARES` in C.";

/// Run the conformance suite on a plugin; exit 1 if it fails
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazehost plugin check prim\n  mazehost plugin check spiral/libspiral.so --size 64x48 --opt straight=1"
)]
pub(super) struct Args {
    /// An algorithm's name, or a plugin file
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
    let grid = args
        .grid
        .as_deref()
        .map(str::parse)
        .transpose()
        .map_err(|problem: Problem| problem.about(key::GRID))?;
    let first = grid.unwrap_or_default();
    let has_others = grid.is_none() && sizes.is_empty();
    let mut notices = Vec::new();
    let algorithm = settings.catalog.find(&args.plugin, &mut notices)?;
    let bar = progress::counting(0, console);
    if !console.quiet {
        let bar = bar.clone();
        settings.launch.output = PluginOutput::to(move |line| bar.suspend(|| console::print_to_stderr(line)));
    }
    let opened = PluginCheck::new(&algorithm, &settings.launch, &settings.spec.options, &mut notices);
    bar.suspend(|| console.note_each(&notices));
    let mut others = Vec::new();
    let checked = opened.and_then(|mut check| {
        let verdict = run_watched(&mut check, first, cases, &bar)?;
        if has_others && matches!(verdict, Conformance::Passed { .. }) {
            for &grid in GridKind::ALL.iter().filter(|&&grid| grid != first) {
                match run_watched(&mut check, grid, cases, &bar)? {
                    failed @ Conformance::Failed { .. } => return Ok((failed, grid, check)),
                    verdict => others.push((grid, verdict)),
                }
            }
        }
        Ok((verdict, first, check))
    });
    bar.finish_and_clear();
    let report = match checked {
        Err(error) if error.kind() == ErrorKind::Plugin => {
            format!("FAILED {algorithm}: {}", cause_in_brief(&error))
        }
        Err(error) => return Err(error),
        Ok((Conformance::Passed { carved, declined, joining }, grid, mut check)) => {
            let keep = if carved == 1 {
                "case keeps the maze rules, repeats with its seed, and replays from its log"
            } else {
                "cases keep the maze rules, repeat with their seed, and replay from their log"
            };
            let mut lines = vec![format!("PASSED {algorithm}: {carved} {keep}")];
            lines.extend(skipped(&declined));
            lines.extend(joining.map(joined));
            lines.extend(other_grids(&others));
            console::print(&lines.join("\n"))?;
            if args.case.is_none() && grid.as_setting().is_none() {
                console::print(&measure(&mut check, &sizes).join("\n"))?;
            }
            return Ok(Status::Done);
        }
        Ok((Conformance::Declined(reasons), ..)) => format!(
            "NOT CHECKED {algorithm}: it declined every case\n{}\n\
             Give it {}a `--size`, or an `--opt`, that it accepts.",
            skipped(&reasons).join("\n"),
            if first.as_setting().is_some() { "a `--grid`, " } else { "" }
        ),
        Ok((
            Conformance::Failed { reason, check_arguments, fails_alone, maze_arguments, drawing },
            grid,
            _,
        )) => {
            let in_process = settings.launch.isolation == Isolation::InProcess;
            let repeat = repeat(args, &algorithm, in_process, &check_arguments, fails_alone);
            let watch = maze_arguments.filter(|arguments| fails_alone && arguments.len() < LONGEST_COMMAND);
            let watch = watch.map_or_else(String::new, |arguments| {
                format!("\nTo watch it:\n  mazehost view --algo {} {arguments}", plugin_word(&algorithm))
            });
            match grid.as_setting() {
                None => format!("FAILED {algorithm}: {reason}\n{repeat}\n{drawing}{watch}"),
                Some(grid) => {
                    format!("FAILED {algorithm} on the {grid} grid: {reason}\n{repeat}{watch}\n{OPTING_OUT}")
                }
            }
        }
    };
    console::print(&report).map(|()| Status::No)
}

fn run_watched(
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
    if plugin.to_string_lossy().starts_with('-') {
        shell_word(Path::new(".").join(plugin))
    } else {
        shell_word(plugin)
    }
}

/// How to repeat a failure: with its `case` if that fails alone, and else with the whole check.
fn repeat(args: &Args, algorithm: &Algorithm, in_process: bool, case: &str, fails_alone: bool) -> String {
    let mut words = vec!["mazehost plugin check".into(), plugin_word(algorithm)];
    if fails_alone {
        words.push(case.into());
    } else {
        words.extend(args.grid.iter().map(|grid| shell_flag("--grid", grid)));
        words.extend(args.sizes.iter().map(|size| shell_flag("--size", size)));
    }
    let is_needed = |key: &str| key == key::TIMEOUT || key == RawSetting::OPTION && !fails_alone;
    let given = args.flags.given.iter().filter(|given| is_needed(&given.key));
    words.extend(given.map(|given| shell_flag(&flag_of(&given.key), &given.value)));
    words.extend(in_process.then(|| "--in-process".into()));
    let command = words.join(" ");
    if fails_alone {
        return format!("The smallest failing case:\n  {command}");
    }
    format!(
        "The case ({case}) passes by itself, so look for state that is kept from one maze to the next.\n\
         It fails after the cases before it:\n  {command}"
    )
}
