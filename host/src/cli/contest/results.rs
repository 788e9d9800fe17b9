//! The results of a contest, as a table and as a report.

use std::collections::HashMap;
use std::io::{self, Write};

use mazehost_core::Style;
use mazehost_core::text::{counted, printable};
use mazehost_core::write::ReportPage;
use serde::Serialize;

use crate::cli::console::Console;
use crate::contest::{self, Contest, ContestMaze, Protocol, Run, Standing};

const STDERR_LINES_SHOWN: usize = 3;
/// The columns before this one are the place and the program.
const FIRST_FIGURE: usize = 2;

pub(super) struct Results<'a> {
    contest: &'a Contest<'a>,
    pub standings: Vec<Standing>,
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
    pub fn rows(&self, name: fn(&str) -> String) -> Vec<[String; 11]> {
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

    pub fn write_report(&self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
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
        for ContestMaze { name, maze, .. } in self.contest.tasks {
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

pub(super) fn describe(run: &Run) -> String {
    format!("on {}, {}: {}", run.maze, run.outcome, run.fault.as_deref().unwrap_or_default())
}
