//! `mazehost check`

use std::path::{Path, PathBuf};

use clap::ArgAction;
use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use mazehost_core::analyse::{Assignment, Expect, Report, Submission, check};
use mazehost_core::backend::Catalog;
use mazehost_core::config::holds_settings;
use mazehost_core::read::{InputFormat, ParsedMaze};
use mazehost_core::text::{counted, decode, printable, shell_flag};
use mazehost_core::{Error, MazeBuilder, Result};
use serde_json::{Value, json};

use super::Status;
use super::console::{self, Console};
use super::flags::{Flags, group};
use super::input::{Input, name_of};
use crate::system::expand_wildcards;
use crate::wording::{cause_in_brief, explain, usage};

const VIOLATIONS_SHOWN_PER_RULE: usize = 10;
const VIOLATIONS_DRAWN: usize = 3;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazehost check maze.txt --expect perfect\n  mazehost check maze.txt --config config.toml"
)]
pub(super) struct Args {
    /// The mazes or .jsonl data sets, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Demand more than the maze rules
    #[arg(long, value_parser = expectation(), ignore_case = true)]
    expect: Option<Expect>,

    /// Grade against this config: its size, entry, exit and mode, a 42, a path and the exact hex layout
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Ask the config's algorithm in this folder whether it makes rooms [default: only a bundled one is asked]
    #[arg(long, value_name = "DIR", requires = "config")]
    plugins: Vec<PathBuf>,

    /// Ask only a .wasm in those folders, and open no native file
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(action = ArgAction::Set, default_value = "false", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    sandbox: bool,

    /// Print one JSON object for each maze
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

impl Args {
    pub fn with_wildcards_expanded(mut self) -> Self {
        expand_wildcards(&mut self.files);
        self
    }
}

fn expectation() -> impl TypedValueParser<Value = Expect> {
    const ALL: [(Expect, &str, &str); 4] = [
        (Expect::Perfect, "perfect", "No loop"),
        (Expect::Loops, "loops", "At least one loop"),
        (
            Expect::Playable,
            "playable",
            "At least 2 loops, at most 2 removable dead ends, and the corners and the centre reachable",
        ),
        (Expect::Micromouse, "micromouse", "The rules of a micromouse contest"),
    ];
    let possible_values = ALL.map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(possible_values).try_map(|typed| {
        let found = ALL.into_iter().find(|(_, name, _)| typed.eq_ignore_ascii_case(name));
        found.map(|(expect, ..)| expect).ok_or("unknown")
    })
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let assignment = match &args.config {
        Some(config) => {
            let settings = Flags::<{ group::NONE }>::default().settings(Some(config), console)?;
            Some(assignment_of(&settings.maze, args)?)
        }
        None => None,
    };
    let mut checker = Checker { args, assignment, console, status: Status::Done };
    args.files.iter().try_for_each(|file| checker.check_file(file))?;
    Ok(checker.status)
}

/// The error for a file that is no maze, if it is a config that was meant for `--config`.
fn misplaced_config(file: &Path, bytes: &[u8]) -> Option<Error> {
    let text = decode(bytes);
    let is_config = holds_settings(&text) && InputFormat::detect(&text).is_none();
    is_config.then(|| {
        let flag = shell_flag("--config", file);
        usage(format!("{} is a config, and not a maze; pass it as `{flag}`", name_of(file)))
    })
}

struct Checker<'a> {
    args: &'a Args,
    assignment: Option<Assignment>,
    console: Console,
    /// The worst status that any maze has earned so far.
    status: Status,
}

impl Checker<'_> {
    fn check_file(&mut self, file: &Path) -> Result<()> {
        let input = &self.args.input;
        let bytes = match input.bytes(file) {
            Ok(bytes) => bytes,
            Err(error) => return self.check_maze(file, None, &[], Err(error)).map(drop),
        };
        let mut mazes = 0;
        let mut valid = 0;
        let is_data_set = input.reader().each_in_data_set(&bytes, &name_of(file), |line, parsed| {
            mazes += 1;
            if self.check_maze(file, Some(line), &bytes, parsed)? {
                valid += 1;
            }
            Ok(())
        })?;
        if !is_data_set {
            let parsed = input
                .parse_cells(&bytes, file)
                .map_err(|error| misplaced_config(file, &bytes).unwrap_or(error));
            self.check_maze(file, None, &bytes, parsed)?;
        } else if !self.args.json {
            console::print(&format!("{}: {valid} of {} valid", name_of(file), counted(mazes, "maze")))?;
        }
        Ok(())
    }

    /// Gives the verdict on a file, or on one `line` of a data set, and returns whether it is valid.
    fn check_maze(
        &mut self,
        file: &Path,
        line: Option<usize>,
        bytes: &[u8],
        parsed: Result<ParsedMaze>,
    ) -> Result<bool> {
        let args = self.args;
        let path = file.display().to_string();
        let print_json = |mut object: Value| {
            if let Some(line) = line {
                object["line"] = line.into();
            }
            if args.json { console::print_json(&object) } else { Ok(()) }
        };
        let mut parsed = match parsed {
            Ok(parsed) => parsed,
            // One unreadable maze must not hide the verdicts on the rest.
            Err(error) => {
                console::report(&error);
                self.status = Status::Trouble;
                let fault = json!({ "rule": "unreadable", "at": null, "message": cause_in_brief(&error) });
                print_json(json!({ "file": path, "valid": false, "faults": [fault] }))?;
                return Ok(false);
            }
        };
        parsed.set_endpoints(args.input.entry, &args.input.exit);
        let submission = self.assignment.as_ref().map(|assignment| Submission { assignment, file: bytes });
        let report = check(&parsed, args.expect, submission);
        if !report.is_valid() {
            self.status = self.status.max(Status::No);
        }

        let name = match line {
            Some(line) => format!("{}:{line}", name_of(file)),
            None => name_of(file),
        };
        self.console.warn_about(&name, &report.notices);
        let hints: Vec<_> = report.likely_cause.iter().map(explain).collect();
        let warnings: Vec<_> = report.notices.iter().map(explain).collect();
        print_json(json!({
            "file": path, "valid": report.is_valid(), "faults": report.violations,
            "fault_count": report.counts.values().sum::<usize>(), "hints": hints, "warnings": warnings,
            "checked": report.checked,
        }))?;
        if !args.json && (line.is_none() || !report.is_valid()) {
            console::print(&describe(&name, &parsed, &report))?;
        }
        Ok(report.is_valid())
    }
}

/// What the config demands of a maze. The config may come with the work that is graded, so it is not trusted
/// to name a plugin file: only the bundled algorithms and those in the user's own folders are asked.
fn assignment_of(configured: &MazeBuilder, args: &Args) -> Result<Assignment> {
    let MazeBuilder { spec, launch, .. } = configured;
    let mut catalog = Catalog::default();
    if args.sandbox || configured.catalog.is_sandboxed() {
        catalog.sandbox();
    }
    for folder in &args.plugins {
        catalog.name_folder(folder.clone());
    }
    let mut listed = catalog.list(&mut Vec::new())?.into_iter().map(|(algorithm, _)| algorithm);
    let algorithm = listed.find(|algorithm| algorithm.answers_to(&spec.algorithm));
    let info = algorithm.map(|algorithm| algorithm.info(launch)).transpose()?;
    Ok(info.map_or_else(|| spec.assignment(), |info| spec.assignment_for(&info)))
}

fn describe(name: &str, parsed: &ParsedMaze, report: &Report) -> String {
    let verdict =
        if report.is_valid() { "valid".into() } else { counted(report.counts.values().sum(), "fault") };
    let mut lines =
        vec![format!("{}: {verdict} ({}, {})", printable(name), parsed.format(), parsed.tiling())];
    if report.is_valid() {
        lines.push(format!(
            "  checked: {}",
            report.checked.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        ));
    }
    if let Some(cause) = &report.likely_cause {
        lines.push(format!("  likely cause: {cause}"));
    }
    let groups: Vec<_> = report.violations.chunk_by(|a, b| a.rule == b.rule).collect();
    let mut drawings_left = VIOLATIONS_DRAWN;
    for group in &groups {
        for (place, violation) in group.iter().take(VIOLATIONS_SHOWN_PER_RULE).enumerate() {
            lines.push(format!("  {}: {}", violation.rule, violation.message));
            // The drawings are shared out among the broken rules.
            let is_within_share = place * groups.len() < VIOLATIONS_DRAWN;
            if drawings_left > 0
                && is_within_share
                && let Some(at) = violation.at
                && let Some(drawing) = parsed.draw_around(at, 2)
            {
                lines.extend(drawing.lines().map(|line| format!("    {}", line.trim_end())));
                drawings_left -= 1;
            }
        }
        let unshown = report.counts[&group[0].rule].saturating_sub(VIOLATIONS_SHOWN_PER_RULE);
        if unshown > 0 {
            lines.push(format!("  {}: and {unshown} more", group[0].rule));
        }
    }
    lines.join("\n")
}
