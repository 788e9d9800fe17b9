//! `mazehost plugin check`

use std::time::{Duration, Instant};

use mazehost_plugin_api::harness::{Board, Case, Task, option_variants, run_suite};
use mazehost_plugin_api::layout::PASSAGES;

use super::Status;
use super::console::{self, Console};
use super::flags::Flags;
use crate::config::keys::group;
use crate::error::Cause;
use crate::geometry::Size;
use crate::plugin::{Carving, Runner, option_values};
use crate::text::shell_flag;
use crate::{ErrorKind, Result};

/// A larger maze is timed only if the last took less than this.
const PATIENCE: Duration = Duration::from_millis(100);

/// Run the conformance suite on a plugin; exit 1 if it fails
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazehost plugin check prim\n  mazehost plugin check spiral/libspiral.so --opt straight=1"
)]
pub(super) struct Args {
    /// An algorithm's name, or a plugin file
    #[arg(value_name = "NAME|FILE")]
    plugin: String,

    #[command(flatten)]
    flags: Flags<{ group::PLUGINS | group::OPTIONS }>,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let settings = args.flags.settings(None, console)?.maze;
    let mut notices = Vec::new();
    let algorithm = settings.catalog.find(&args.plugin, &mut notices)?;
    let (mut runner, info) = match Runner::start(algorithm.clone(), settings.launch.clone()) {
        Err(error) if error.kind() == ErrorKind::Plugin => {
            return console::print(&format!("FAILED {algorithm}: {}", error.cause_in_brief()))
                .map(|()| Status::No);
        }
        started => started?,
    };
    let (options, _) =
        option_values(&algorithm, &info, &settings.options, &mut notices).map_err(Cause::Settings)?;
    console.note_each(&notices);

    let variants = if settings.options.is_empty() { option_variants(&info) } else { vec![options.clone()] };
    let mut run_case = |case: &Case, step_cap| {
        carve(&mut runner, case, step_cap).map(|carving| (carving.cells, carving.log))
    };
    match run_suite(&info, &variants, &mut run_case) {
        Ok(cases) => {
            console::print(&format!(
                "PASSED {algorithm}: {cases} cases keep the maze rules, \
                 repeat with their seed, and replay from their log"
            ))?;
            console::print(
                &measure(&mut runner, &options).unwrap_or_else(|cause| format!("not measured: {cause}")),
            )?;
            Ok(Status::Done)
        }
        Err(failure) => {
            let plugin = algorithm
                .file
                .as_ref()
                .map_or_else(|| algorithm.name.clone(), |file| file.display().to_string());
            let command =
                format!("mazehost {} {}", shell_flag("--algo", plugin), failure.case.arguments(&info));
            console::print(&format!(
                "FAILED {algorithm}: {}\nThe smallest failing case:\n  {command}\n{}",
                failure.reason, failure.drawing
            ))?;
            Ok(Status::No)
        }
    }
}

fn carve(runner: &mut Runner, case: &Case, step_cap: Option<usize>) -> Result<Carving, String> {
    let mut carved = None;
    let keep = |_, carving| {
        carved = Some(carving);
        Ok(())
    };
    runner
        .carve(&case.board, &case.options, &[case.task], step_cap, keep)
        .map_err(|error| error.cause_in_brief())?;
    Ok(carved.expect("one order gives one maze"))
}

/// Reports the dead ends, the speed and its growth, none of which can fail a plugin.
fn measure(runner: &mut Runner, options: &[f64]) -> Result<String, String> {
    let (mut lines, mut times) = (Vec::new(), Vec::new());
    for (side, seeds) in [(100, 9), (300, 3), (1000, 3)] {
        let size = Size { width: side, height: side };
        let mut case = Case {
            board: Board::from_fn(size, |_, _| true),
            task: Task { seed: 0, entry: size.index(0, 0) },
            options: options.into(),
        };
        let (mut runs, mut dead_ends) = (Vec::new(), 0);
        for seed in 0..seeds {
            case.task.seed = seed;
            let start = Instant::now();
            let carving = carve(runner, &case, None).map_err(|cause| format!("at {side}x{side} {cause}"))?;
            runs.push(start.elapsed());
            dead_ends += carving.cells.iter().filter(|&cell| (cell & PASSAGES).is_power_of_two()).count();
        }
        runs.sort();
        let (median, cells) = (runs[runs.len() / 2], (side * side) as f64);
        if times.is_empty() {
            lines.push(format!(
                "dead ends: {:.3} of the cells at {side}x{side}",
                dead_ends as f64 / cells / seeds as f64
            ));
        }
        lines
            .push(format!("speed:     {:.1} ns a cell at {side}x{side}", median.as_secs_f64() * 1e9 / cells));
        times.push((cells.ln(), median.as_secs_f64().ln()));
        if median > PATIENCE {
            break;
        }
    }
    lines.push(match times[..] {
        [.., small, large] => format!(
            "growth:    time grows as cells^{:.2} (1 is linear, 2 is quadratic)",
            (large.1 - small.1) / (large.0 - small.0)
        ),
        _ => "growth:    too slow to try at a larger size".into(),
    });
    Ok(lines.join("\n"))
}
