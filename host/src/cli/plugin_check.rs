//! `mazehost plugin check`

use std::num::NonZero;
use std::path::Path;
use std::time::Duration;

use indicatif::ProgressBar;
use mazehost_core::backend::{
    Algorithm, Cases, Conformance, Joining, Measurement, PluginCheck, PluginOutput,
};
use mazehost_core::config::{RawSetting, values};
use mazehost_core::text::{shell_flag, shell_word};
use mazehost_core::{ErrorKind, GridKind, Isolation, Problem, Result, Size};

use super::console::{self, Console};
use super::flags::{Flags, group};
use super::{Status, progress};
use crate::wording::{cause_in_brief, flag_of, usage};

/// A larger maze is timed only if the last took less than this.
const PATIENCE: Duration = Duration::from_millis(100);
/// The sides of the squares that are timed. Of each three, the first that the plugin accepts is used.
const SIDES: [[usize; 3]; 3] = [[100, 101, 128], [300, 301, 256], [1000, 1001, 1024]];
/// A plugin may word its reason anew for each size that it declines.
const MOST_REASONS: usize = 4;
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
    let grid =
        args.grid.as_deref().map(str::parse).transpose().map_err(|problem: Problem| problem.about("grid"))?;
    let (first, has_others) = (grid.unwrap_or_default(), grid.is_none() && sizes.is_empty());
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
            if args.case.is_none() && grid == GridKind::Square {
                console::print(&measure(&mut check, &sizes).join("\n"))?;
            }
            return Ok(Status::Done);
        }
        Ok((Conformance::Declined(reasons), ..)) => format!(
            "NOT CHECKED {algorithm}: it declined every case\n{}\n\
             Give it {}a `--size`, or an `--opt`, that it accepts.",
            skipped(&reasons).join("\n"),
            if first == GridKind::Square { "" } else { "a `--grid`, " }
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
            if grid == GridKind::Square {
                format!("FAILED {algorithm}: {reason}\n{repeat}\n{drawing}{watch}")
            } else {
                format!("FAILED {algorithm} on the {grid} grid: {reason}\n{repeat}{watch}\n{OPTING_OUT}")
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
    check.run_on(grid, cases, |done, count| {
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
    let is_needed = |key: &str| key == "timeout" || key == RawSetting::OPTION && !fails_alone;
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

fn skipped(declined: &[(String, usize)]) -> Vec<String> {
    let line = |count: usize, reason: &str| {
        format!("skipped:   {count} {}, as {reason}", if count == 1 { "case" } else { "cases" })
    };
    let (shown, rest) = declined.split_at(declined.len().min(MOST_REASONS));
    let rest: usize = rest.iter().map(|(_, count)| count).sum();
    let rest = (rest > 0).then(|| line(rest, "it declines for other reasons"));
    shown.iter().map(|(reason, count)| line(*count, reason)).chain(rest).collect()
}

/// A line for the grids that passed, and one for each reason for which others were declined.
fn other_grids(verdicts: &[(GridKind, Conformance)]) -> Vec<String> {
    let (mut passed, mut refused) = (Vec::new(), Vec::<(&str, Vec<_>)>::new());
    for (grid, verdict) in verdicts {
        match verdict {
            Conformance::Passed { carved, declined, .. } => {
                passed.push(match declined.iter().map(|(_, count)| count).sum() {
                    0usize => format!("{grid} {carved}"),
                    count => format!("{grid} {carved} ({count} skipped)"),
                });
            }
            Conformance::Declined(reasons) => {
                let reason = reasons.first().map_or("it has no cases", |(reason, _)| reason);
                match refused.iter_mut().find(|(known, _)| *known == reason) {
                    Some((_, grids)) => grids.push(grid.name()),
                    None => refused.push((reason, vec![grid.name()])),
                }
            }
            Conformance::Failed { .. } => {}
        }
    }
    let passed = (!passed.is_empty()).then(|| format!("grids:     more cases pass on {}", passed.join(", ")));
    let refused =
        refused.iter().map(|(reason, grids)| format!("skipped:   {}, as {reason}", grids.join(", ")));
    passed.into_iter().chain(refused).collect()
}

fn joined([unmasked, masked]: [Joining; 2]) -> String {
    format!(
        "joined:    the host opened {} of {} passages with no mask, and {} of {} with one",
        unmasked.opened, unmasked.passages, masked.opened, masked.passages
    )
}

/// Reports the dead ends, the speed and its growth, none of which can fail a plugin.
fn measure(check: &mut PluginCheck, sizes: &[Size]) -> Vec<String> {
    let cells = |size: Size| size.width * size.height;
    let mut rounds: Vec<Vec<Size>> = sizes.iter().map(|&size| vec![size]).collect();
    rounds.sort_by_key(|round| cells(round[0]));
    if sizes.is_empty() {
        rounds.extend(SIDES.map(|sides| sides.map(|side| Size { width: side, height: side }).to_vec()));
    }
    let (mut lines, mut times) = (Vec::new(), Vec::new());
    for round in &rounds {
        let seeds = NonZero::new(if times.is_empty() { 9 } else { 3 }).expect("neither is zero");
        let accepted = round.iter().find_map(|&size| Some((size, check.measure(size, seeds).transpose()?)));
        match accepted {
            None => lines.push(format!("not measured at {}: it declines that size", round[0])),
            Some((size, Err(error))) => {
                let cause = cause_in_brief(&error);
                lines.push(format!("not measured at {size}: {cause}; check that with `--size {size}`"));
                break;
            }
            Some((size, Ok(Measurement { time, dead_ends, .. }))) => {
                let (seconds, cells) = (time.as_secs_f64(), cells(size) as f64);
                if times.is_empty() {
                    lines.push(format!("dead ends: {dead_ends:.3} of the cells at {size}"));
                }
                lines.push(format!("speed:     {:.1} ns a cell at {size}", seconds * 1e9 / cells));
                times.push((cells.ln(), seconds.ln()));
                if time > PATIENCE && sizes.is_empty() {
                    lines.extend(
                        (times.len() == 1).then(|| "growth:    too slow to try at a larger size".into()),
                    );
                    break;
                }
            }
        }
    }
    // Between sizes that are close, the noise would be all that shows.
    if let [.., small, large] = times[..]
        && large.0 - small.0 > 1.0
    {
        let power = (large.1 - small.1) / (large.0 - small.0);
        lines.push(format!("growth:    time grows as cells^{power:.2} (1 is linear, 2 is quadratic)"));
    }
    lines
}
