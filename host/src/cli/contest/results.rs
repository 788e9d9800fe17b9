//! The results of a contest, as a table, a CSV file and a page.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mazehost_core::text::{counted, printable};
use mazehost_core::write::ReportPage;
use mazehost_core::write::files::{self, Claims};
use mazehost_core::{Format, Result, Style};
use serde::Serialize;

use crate::cli::console::Console;
use crate::contest::{self, Contest, Protocol, Run, Standing, Task};
use crate::wording::usage;

const MOST_RUNS_IN_REPORT: usize = 20_000;
const MOST_CELLS_IN_REPORT: usize = 1 << 22;
/// The bytes that the replays of a report share, before they are compressed, and the most that one gets.
const ROOM_FOR_REPLAYS: usize = 1 << 27;
const MOST_ROOM_FOR_REPLAY: usize = 1 << 22;
const STDERR_LINES_SHOWN: usize = 3;
/// The columns before this one are the place and the program.
const FIRST_FIGURE: usize = 2;

pub(super) struct Results<'a> {
    contest: &'a Contest<'a>,
    standings: Vec<Standing>,
    /// The runs of each program, which are kept only for a report.
    runs: HashMap<String, Vec<Run>>,
    short_of_time: usize,
}

impl<'a> Results<'a> {
    pub fn new(contest: &'a Contest<'a>) -> Self {
        let standings = contest.entrants.iter().map(|entrant| Standing::of(&entrant.name)).collect();
        Self { contest, standings, runs: HashMap::new(), short_of_time: 0 }
    }

    /// `entrant` is the number of the program in the contest, so all runs come before [`rank`](Self::rank).
    pub fn add(&mut self, entrant: usize, run: Run) {
        self.standings[entrant].add(&run);
        self.short_of_time += usize::from(run.was_short_of_time());
        if run.replay.is_some() {
            self.runs.entry(run.program.clone()).or_default().push(run);
        }
    }

    pub fn rank(&mut self) {
        contest::rank(&mut self.standings);
    }

    pub fn solved(&self) -> usize {
        self.standings.iter().map(|standing| standing.solved).sum()
    }

    /// Says what the table doesn't show.
    pub fn remark(&self, console: Console) {
        if self.short_of_time > 0 {
            let runs = counted(self.short_of_time, "solved run");
            console.warn(format!(
                "in {runs} the mouse was still moving at the time limit, so its score may depend on this \
                 machine's speed; raise `--timeout`"
            ));
        }
        if let Some(failure) = self.standings.iter().find_map(|standing| standing.first_failure.as_ref())
            && let Some(task) = self.contest.tasks.iter().find(|task| task.name == failure.maze)
            && let Some(command) = &task.command
        {
            console.note(format!("to get the maze `{}`, run: {command}", task.name));
        }
    }

    /// The names of the columns, and then a row for each program.
    fn rows(&self, name: fn(&str) -> String) -> Vec<[String; 11]> {
        let grade = self.standings[0].grade.name();
        let header = [
            "place",
            "program",
            "runs",
            "solved",
            "shortest",
            "wrong",
            "unsolved",
            "crashed",
            "timed-out",
            grade,
            "seconds",
        ];
        let row = |standing: &Standing| {
            [
                standing.place.to_string(),
                name(&standing.program),
                standing.runs.to_string(),
                standing.solved.to_string(),
                standing.shortest.to_string(),
                standing.wrong.to_string(),
                standing.unsolved.to_string(),
                standing.crashed.to_string(),
                standing.timed_out.to_string(),
                format!("{:.2}", standing.grade.value()),
                format!("{:.2}", standing.seconds),
            ]
        };
        [header.map(String::from)].into_iter().chain(self.standings.iter().map(row)).collect()
    }

    /// The ranking, and then the first run that each program failed.
    pub fn table(&self) -> String {
        let rows = self.rows(printable);
        let width_of = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..rows[0].len()).map(width_of).collect();
        let padded = |(column, text): (usize, &String)| {
            let padding = " ".repeat(widths[column] - text.chars().count());
            if column < FIRST_FIGURE { format!("{text}{padding}") } else { format!("{padding}{text}") }
        };
        let line = |row: &[String; 11]| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ");
        let mut lines: Vec<_> = rows.iter().map(line).collect();
        for standing in &self.standings {
            let Some(run) = &standing.first_failure else { continue };
            let failures = counted(standing.runs - standing.solved, "failure");
            lines.push(String::new());
            lines.push(printable(&format!("{}: {failures}, first {}", run.program, describe(run))));
            let printed: Vec<_> = run.stderr.lines().collect();
            let last = &printed[printed.len().saturating_sub(STDERR_LINES_SHOWN)..];
            lines.extend(last.iter().map(|line| format!("  | {}", line.replace('\t', "    "))));
        }
        lines.join("\n")
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        // Excel takes a file for UTF-8 only if it starts with a byte order mark.
        out.write_all("\u{FEFF}".as_bytes())?;
        let failure_of =
            |standing: &Standing| standing.first_failure.as_ref().map(describe).unwrap_or_default();
        let failures = ["first failure".into()].into_iter().chain(self.standings.iter().map(failure_of));
        let mut csv = csv::Writer::from_writer(out);
        for (row, failure) in self.rows(spreadsheet_text).into_iter().zip(failures) {
            csv.write_record(row.into_iter().chain([printable(&failure)]))?;
        }
        csv.flush()
    }

    fn write_report(&self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Report<'a> {
            protocol: &'a str,
            standings: &'a [Standing],
            runs: Vec<Vec<RunWithReplay<'a>>>,
        }
        #[derive(Serialize)]
        struct RunWithReplay<'a> {
            #[serde(flatten)]
            run: &'a Run,
            replay: Option<&'a str>,
        }
        let mut page = ReportPage::new(style);
        for Task { name, maze, .. } in self.contest.tasks {
            page.add_maze(name, maze);
        }
        let protocol = match self.contest.protocol {
            Protocol::Text { .. } => "text",
            Protocol::Mms { .. } => "mms",
        };
        let runs_of = |standing: &Standing| {
            let runs = self.runs[&standing.program].iter();
            runs.map(|run| RunWithReplay { run, replay: run.replay.as_deref() }).collect()
        };
        let runs = self.standings.iter().map(runs_of).collect();
        page.write(&Report { protocol, standings: &self.standings, runs }, out)
    }
}

fn describe(run: &Run) -> String {
    format!("on {}, {}: {}", run.maze, run.outcome, run.fault.as_deref().unwrap_or_default())
}

/// `name`, after an apostrophe if a spreadsheet would take it for a formula, a number, a date or a truth value.
fn spreadsheet_text(name: &str) -> String {
    const CONVERTED_WORDS: &str = "e t am pm true false jan january feb february mar march apr april may jun june \
        jul july aug august sep sept september oct october nov november dec december";
    let name = printable(name);
    let lower = name.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_value = words.all(|word| CONVERTED_WORDS.split(' ').any(|converted| converted == word));
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_value || is_formula { format!("'{name}") } else { name }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Csv,
    Report,
}

/// The files to write.
pub(super) struct Outputs<'a>(Vec<(&'a Path, Kind)>);

impl<'a> Outputs<'a> {
    /// Refuses any that could not be written, before there is work to lose.
    pub fn new(paths: &'a [PathBuf], mut claims: Claims) -> Result<Self> {
        // The table goes to stdout, which may itself lead to a file.
        claims.add("-".as_ref())?;
        let mut outputs = Vec::new();
        for path in paths {
            let format = Format::for_path(path).map(|format| format.to_string());
            let kind = match format.as_deref() {
                Ok("csv") => Kind::Csv,
                Ok("html") => Kind::Report,
                _ => {
                    let remedy =
                        "name a file that ends in .csv or .html, or pass `--json` for JSON on stdout";
                    return Err(usage(format!("a contest can't write {}; {remedy}", path.display())));
                }
            };
            claims.add(path)?;
            outputs.push((path.as_path(), kind));
        }
        Ok(Self(outputs))
    }

    /// How many bytes each replay may have, if there is a report.
    pub fn replay_room(&self, tasks: &[Task], entrants: usize) -> Result<Option<usize>> {
        if self.0.iter().all(|&(_, kind)| kind != Kind::Report) {
            return Ok(None);
        }
        let html: Format = "html".parse()?;
        tasks.iter().try_for_each(|task| html.vet(task.maze.tiling(), &Style::default()))?;
        let runs = tasks.len() * entrants;
        let cells: usize = tasks.iter().map(|task| task.maze.tiling().cell_count()).sum();
        if runs > MOST_RUNS_IN_REPORT || cells > MOST_CELLS_IN_REPORT {
            return Err(usage(format!(
                "a report holds {MOST_RUNS_IN_REPORT} runs, and 2^22 cells in all; take fewer mazes, or write a .csv"
            )));
        }
        Ok(Some(MOST_ROOM_FOR_REPLAY.min(ROOM_FOR_REPLAYS / runs)))
    }

    /// Returns the names of those that were written.
    pub fn write(&self, results: &Results, style: &Style) -> Result<Vec<String>> {
        files::save_all(self.0.iter().map(|&(path, kind)| {
            let write = move |out: &mut dyn Write| match kind {
                Kind::Csv => results.write_csv(out),
                Kind::Report => results.write_report(style, out),
            };
            (path, write)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::spreadsheet_text;

    #[test]
    fn only_a_name_that_a_spreadsheet_would_change_gets_an_apostrophe() {
        for name in
            ["=1+1.py", " @sum", "+cmd", "-x", "007", "1e5", "3-4", "12:30 pm", "March1", "TRUE", "50%"]
        {
            assert_eq!(spreadsheet_text(name), format!("'{name}"));
        }
        for name in ["solver.py", "./mine", "2026001.py", "may.py", "python3 a=b", "José"] {
            assert_eq!(spreadsheet_text(name), name);
        }
    }
}
