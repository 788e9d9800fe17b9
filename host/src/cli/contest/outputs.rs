//! The files that a contest writes.

use std::io::Write;
use std::path::{Path, PathBuf};

use mazehost_core::write::files::{self, Claims};
use mazehost_core::{Format, Result, Style};

use super::results::Results;
use super::spreadsheet::write_csv;
use crate::contest::ContestMaze;
use crate::wording::usage;

const MOST_RUNS_IN_REPORT: usize = 20_000;
const MOST_CELLS_IN_REPORT: usize = 1 << 22;
/// The bytes that the replays of a report share, before they are compressed, and the most that one gets.
const ROOM_FOR_REPLAYS: usize = 1 << 27;
const MOST_ROOM_FOR_REPLAY: usize = 1 << 22;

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
            let kind = match Format::for_path(path) {
                Ok(Format::CSV) => Kind::Csv,
                Ok(Format::HTML) => Kind::Report,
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
    pub fn replay_room(&self, tasks: &[ContestMaze], entrants: usize) -> Result<Option<usize>> {
        if self.0.iter().all(|&(_, kind)| kind != Kind::Report) {
            return Ok(None);
        }
        tasks.iter().try_for_each(|task| Format::HTML.vet(task.maze.tiling(), &Style::default()))?;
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
                Kind::Csv => write_csv(results, out),
                Kind::Report => results.write_report(style, out),
            };
            (path, write)
        }))
    }
}
