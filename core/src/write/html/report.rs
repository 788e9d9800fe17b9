//! The report of a contest. `core/page/report/contest.js` is the other side.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::document::{Document, Looks, sources};
use super::grid::{self, Grids};
use super::{deflated, pack};
use crate::draw::Style;
use crate::maze::{AnyMaze, Tiling};

/// The report's own scripts, each after those that it imports.
const MODULES: &[&str] = &sources![
    "report/contest.js",
    "report/verdicts.js",
    "report/labels.js",
    "report/choice.js",
    "report/ranking.js",
    "report/picker.js",
    "report/account.js",
    "report/blunder.js",
    "report/alarms.js",
    "report/shortest.js",
    "report/solver-run.js",
    "report/mouse-log.js",
    "report/mouse-map.js",
    "report/map-paint.js",
    "report/mouse-paint.js",
    "report/mouse-words.js",
    "report/mouse-run.js",
    "report/screening.js",
    "report/main.js"
];

/// One HTML file that ranks the programs of a contest, and replays each of their runs.
#[doc(hidden)]
pub struct ReportPage<'a> {
    style: &'a Style,
    grids: Grids,
    mazes: Vec<Value>,
}

#[derive(Serialize)]
struct ReportContents<'a, Contest> {
    grids: Vec<Value>,
    mazes: &'a [Value],
    contest: &'a Contest,
}

impl<'a> ReportPage<'a> {
    /// A report with no maze yet.
    pub fn new(style: &'a Style) -> Self {
        Self { style, grids: Grids::default(), mazes: Vec::new() }
    }

    /// Adds the next maze of the contest.
    pub fn add_maze(&mut self, name: &str, maze: &AnyMaze) {
        let plan = pack::plan(maze, self.grids.index_of(maze.tiling()), self.style);
        let sides = maze.solution().map(|path| path.iter().map(|side| side.number()).collect::<Vec<_>>());
        self.mazes.push(json!({ "name": name, "plan": plan, "solution": sides.as_deref().map(deflated) }));
    }

    /// What a run has as its `replay`, given that as JSON.
    pub fn pack_replay(json: &[u8]) -> String {
        deflated(json)
    }

    /// Writes the report. `contest` has the protocol, the standings, and for each program a run on each maze.
    ///
    /// # Errors
    ///
    /// If `out` fails, or `contest` can't be written as JSON.
    pub fn write(&self, contest: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
        let [body, own_css] = sources!["report/report.html", "report/report.css"];
        let grids = self.grids.iter().map(pack_with_rows).collect();
        let contents = ReportContents { grids, mazes: &self.mazes, contest };
        let looks = Looks::new(self.style, "Contest");
        Document { body, own_css, own_modules: MODULES }.write(&looks, &contents, out)
    }
}

/// A run names its cells by their addresses, so the report also needs the length of each row.
fn pack_with_rows(tiling: Tiling) -> Value {
    let row_lengths: Value = (0..tiling.size().height).map(|y| tiling.row_len(y)).collect();
    let mut packed = grid::pack(tiling);
    packed["rowLengths"] = deflated(row_lengths.to_string().as_bytes()).into();
    packed
}
