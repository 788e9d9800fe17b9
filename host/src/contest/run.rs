//! The result of one program on one maze.

use std::fmt;
use std::io::ErrorKind;
use std::time::Duration;

use mazehost_core::write::ReportPage;
use serde::Serialize;

use super::process::{Conduct, Ending};
use super::{ContestMaze, Entrant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Solved,
    /// It gave an answer that is no path to an exit.
    Wrong,
    /// It gave no answer, or as a mouse never reached the goal.
    Unsolved,
    Crashed,
    TimedOut,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A formatter is a serializer too, so the name is the same as in JSON.
        self.serialize(f)
    }
}

/// What the referee of a protocol makes of a run.
pub(super) struct Verdict {
    pub outcome: Outcome,
    pub length: Option<usize>,
    pub fault: Option<String>,
    pub mouse: Option<MouseFigures>,
    /// In JSON, as the page of a report reads it.
    pub replay: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct MouseFigures {
    pub score: f64,
    /// How many commands got a reply.
    pub commands: u64,
    /// The limit that ended the run, if the mouse didn't end it itself.
    pub stopped_by: Option<Limit>,
    /// Whether it was stopped on the move, and so has its best score and not its last.
    pub still_moving: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Limit {
    MaxCommands,
    Timeout,
}

/// The result of one program on one maze. Its fields are those of `--json`.
#[derive(Clone, Serialize)]
pub(crate) struct Run {
    pub program: String,
    pub maze: String,
    pub outcome: Outcome,
    /// The moves of its path, if it is solved.
    pub length: Option<usize>,
    /// The moves of a shortest path, if the maze has one.
    pub shortest: Option<usize>,
    pub seconds: f64,
    /// Why it is not solved.
    pub fault: Option<String>,
    #[serde(flatten)]
    pub mouse: Option<MouseFigures>,
    pub stderr: String,
    /// Packed for the page of a report, if there is to be one.
    #[serde(skip)]
    pub replay: Option<String>,
}

impl Run {
    pub(super) fn new(entrant: &Entrant, task: &ContestMaze, conduct: Conduct, verdict: Verdict) -> Self {
        Self {
            program: entrant.name.clone(),
            maze: task.name.clone(),
            outcome: verdict.outcome,
            length: verdict.length.filter(|_| verdict.outcome == Outcome::Solved),
            shortest: task.maze.solution().map(<[_]>::len),
            seconds: conduct.time.as_micros() as f64 / 1e6,
            fault: verdict.fault,
            mouse: verdict.mouse,
            stderr: conduct.stderr,
            replay: verdict.replay.as_deref().map(ReportPage::pack_replay),
        }
    }

    /// Whether it is solved, but a faster machine might have given it another score.
    pub fn was_short_of_time(&self) -> bool {
        let was_cut_short =
            |mouse: MouseFigures| mouse.still_moving && mouse.stopped_by == Some(Limit::Timeout);
        self.outcome == Outcome::Solved && self.mouse.is_some_and(was_cut_short)
    }
}

/// This is `ERROR_BAD_EXE_FORMAT`.
const NO_PROGRAM_OF_WINDOWS: i32 = 193;

impl Conduct {
    /// How the program of `entrant` crashed, if it did.
    pub(super) fn crash(&self, entrant: &Entrant) -> Option<String> {
        match &self.ending {
            Ending::CutOff | Ending::TimedOut => None,
            Ending::Exited(status) if status.success() => None,
            Ending::Exited(status) => Some(match status.code() {
                Some(code @ 0..) => format!("it exited with status {code}"),
                // Windows ends a program that crashes with the number of its fault, which is known in hex.
                Some(code) => format!("it ended with status {code:#X}"),
                None => format!("it was killed by {}", status.to_string().replacen(": ", " ", 1)),
            }),
            Ending::NotStarted(error) => Some(match error.kind() {
                ErrorKind::NotFound if entrant.program().is_file() => {
                    "it did not start: its #! line names no program here, or has a Windows line end".into()
                }
                ErrorKind::PermissionDenied => {
                    "it did not start, as it is not an executable file; name its interpreter in `--program`"
                        .into()
                }
                _ if cfg!(windows) && error.raw_os_error() == Some(NO_PROGRAM_OF_WINDOWS) => {
                    "it did not start, as it is not an .exe or a .bat; name its interpreter in `--program`"
                        .into()
                }
                _ => format!("it did not start: {error}"),
            }),
        }
    }
}

/// The fault of a run that was stopped by its time limit.
pub(super) fn still_running(timeout: Option<Duration>) -> String {
    format!("it was still running after {} s", timeout.unwrap_or_default().as_secs_f64())
}
