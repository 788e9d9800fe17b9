//! `mazehost plugin check`

use std::num::NonZero;
use std::time::Duration;

use mazehost_core::backend::{Conformance, PluginCheck};
use mazehost_core::text::shell_flag;
use mazehost_core::{ErrorKind, Result};

use super::Status;
use super::console::{self, Console};
use super::flags::Flags;
use super::flags::group;
use crate::wording::cause_in_brief;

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
    let mut check = match PluginCheck::new(&algorithm, &settings.launch, &settings.spec.options, &mut notices)
    {
        Err(error) if error.kind() == ErrorKind::Plugin => {
            return console::print(&format!("FAILED {algorithm}: {}", cause_in_brief(&error)))
                .map(|()| Status::No);
        }
        opened => opened?,
    };
    console.note_each(&notices);
    match check.run()? {
        Conformance::Passed { carved, declined } => {
            let skipped = if declined > 0 {
                format!("; {declined} that it declined were skipped")
            } else {
                String::new()
            };
            console::print(&format!(
                "PASSED {algorithm}: {carved} cases keep the maze rules, \
                 repeat with their seed, and replay from their log{skipped}"
            ))?;
            console::print(
                &measure(&mut check)
                    .unwrap_or_else(|error| format!("not measured: {}", cause_in_brief(&error))),
            )?;
            Ok(Status::Done)
        }
        Conformance::Failed { reason, arguments, drawing } => {
            let plugin = shell_flag("--algo", algorithm.file.as_deref().unwrap_or(algorithm.name.as_ref()));
            console::print(&format!(
                "FAILED {algorithm}: {reason}\nThe smallest failing case:\n  mazehost {plugin} {arguments}\n{drawing}"
            ))?;
            Ok(Status::No)
        }
    }
}

/// Reports the dead ends, the speed and its growth, none of which can fail a plugin.
fn measure(check: &mut PluginCheck) -> Result<String> {
    let (mut lines, mut times) = (Vec::new(), Vec::new());
    for (side, seeds) in [(100, 9), (300, 3), (1000, 3)] {
        let measured = check.measure(side, NonZero::new(seeds).expect("none is zero"))?;
        let (seconds, cells) = (measured.time.as_secs_f64(), (side * side) as f64);
        if times.is_empty() {
            lines.push(format!("dead ends: {:.3} of the cells at {side}x{side}", measured.dead_ends));
        }
        lines.push(format!("speed:     {:.1} ns a cell at {side}x{side}", seconds * 1e9 / cells));
        times.push((cells.ln(), seconds.ln()));
        if measured.time > PATIENCE {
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
