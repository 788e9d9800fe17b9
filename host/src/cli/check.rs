//! `mazehost check`

use std::path::{Path, PathBuf};

use mazehost_plugin_api::harness::draw_around;
use serde_json::json;

use super::Status;
use super::console::{self, Console};
use super::flags::Flags;
use super::input::{Input, name_of};
use crate::Result;
use crate::check::{Assignment, Expect, Report, check};
use crate::read::ParsedMaze;
use crate::text::{counted, printable};

const FAULTS_SHOWN_A_RULE: usize = 10;
const FAULTS_DRAWN: usize = 3;

/// Say what is wrong with maze files; exit 1 if anything is
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazehost check maze.txt --expect perfect\n  mazehost check maze.txt --config config.toml"
)]
pub(super) struct Args {
    /// The mazes, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Demand more than the maze rules
    #[arg(long, value_enum, ignore_case = true)]
    expect: Option<Expect>,

    /// Grade against this config: its size, entry, exit and mode, a 42, a path and the exact hex layout
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let settings = args
        .config
        .as_deref()
        .map(|config| Flags::<0>::default().settings(Some(config), console))
        .transpose()?;
    let assignment = settings.map(|settings| Assignment::new(&settings.maze));
    let mut answer = Status::Done;
    for file in &args.files {
        let path = file.display().to_string();
        let (parsed, report) = match examine(args, file, assignment.as_ref()) {
            Ok(examined) => examined,
            // One unreadable file must not hide the verdicts on the rest.
            Err(error) => {
                console::report(&error);
                answer = Status::Trouble;
                if args.json {
                    let fault = json!({ "rule": "unreadable", "at": null, "message": error.to_string() });
                    console::print_json(&json!({ "file": path, "valid": false, "faults": [fault] }))?;
                }
                continue;
            }
        };
        answer = answer.max(if report.faults.is_empty() { Status::Done } else { Status::No });
        console.warn_about(&name_of(file), &report.warnings);
        if args.json {
            let Report { faults, counts, checked, hints, warnings } = report;
            let fault_count: usize = counts.values().sum();
            console::print_json(&json!({
                "file": path, "valid": faults.is_empty(), "faults": faults,
                "fault_count": fault_count, "hints": hints, "warnings": warnings, "checked": checked,
            }))?;
        } else {
            console::print(&describe(&parsed, &report))?;
        }
    }
    Ok(answer)
}

fn examine(args: &Args, file: &Path, assignment: Option<&Assignment>) -> Result<(ParsedMaze, Report)> {
    let bytes = args.input.bytes(file)?;
    let mut parsed = args.input.parse(&bytes, file)?;
    let doors: Vec<_> = parsed
        .endpoints()
        .map(|(_, cell)| cell)
        .chain(args.input.entry)
        .chain(args.input.exit.clone())
        .collect();
    args.input.override_endpoints(&mut parsed);
    let report = check(&parsed, &doors, args.expect, assignment.map(|assignment| (assignment, &bytes[..])));
    Ok((parsed, report))
}

fn describe(parsed: &ParsedMaze, report: &Report) -> String {
    let (name, size) = (printable(&parsed.name), parsed.size);
    let verdict = if report.faults.is_empty() {
        "valid".into()
    } else {
        counted(report.counts.values().sum(), "fault")
    };
    let mut lines = vec![format!("{name}: {verdict} ({}, {}x{})", parsed.format, size.width, size.height)];
    lines.extend(report.faults.is_empty().then(|| format!("  checked: {}", report.checked.join(", "))));
    lines.extend(report.hints.iter().map(|hint| format!("  likely cause: {hint}")));
    let groups: Vec<_> = report.faults.chunk_by(|a, b| a.rule == b.rule).collect();
    let mut drawings_left = FAULTS_DRAWN;
    for faults in &groups {
        for (place, fault) in faults.iter().take(FAULTS_SHOWN_A_RULE).enumerate() {
            lines.push(format!("  {}: {}", fault.rule, fault.message));
            // The drawings are shared out among the broken rules.
            if let Some(at) = fault
                .at
                .filter(|at| at.is_in(size) && drawings_left > 0 && place * groups.len() < FAULTS_DRAWN)
            {
                lines.extend(
                    draw_around(size, &parsed.cells, at.into(), 2)
                        .lines()
                        .map(|line| format!("    {}", line.trim_end())),
                );
                drawings_left -= 1;
            }
        }
        let unshown = report.counts[faults[0].rule].saturating_sub(FAULTS_SHOWN_A_RULE);
        lines.extend((unshown > 0).then(|| format!("  {}: and {unshown} more", faults[0].rule)));
    }
    lines.join("\n")
}
