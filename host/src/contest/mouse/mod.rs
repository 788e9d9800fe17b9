//! The protocol `mms`: a program is a mouse for that micromouse simulator. It prints a command a line, and reads
//! a reply a line. Replies and scores are those of mms 1.2, even where its manual says otherwise.
//!
//! Coordinates here are the simulator's: cell 0,0 is at the bottom left, and `y` grows northwards.

mod command;
mod course;
mod recording;
mod simulator;
mod stats;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use mazehost_core::text::{counted, quoted};
use mazehost_core::{AnyMaze, Result};

use self::command::Command;
use self::simulator::Simulator;
pub(super) use self::stats::NO_SCORE;
use super::process::{Conduct, Ending, Launcher};
use super::run::{Limit, MouseFigures, Verdict, still_running};
use super::streams::{Input, Referee};
use super::{Entrant, Outcome};
use crate::wording::usage;

/// A program on Windows may print one first.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// A run ends after so many commands with a reply, or so many for each cell if that is more.
pub(crate) const USUAL_COMMANDS: u64 = 100_000;
const COMMANDS_PER_CELL: u64 = 100;
/// The replies that a mouse doesn't read are kept for it, so their number must have a limit.
pub(crate) const MOST_COMMANDS: u64 = 10_000_000;
/// Many mice label every cell after every move, so there may be this many lines for each command with a reply.
const LINES_PER_COMMAND: u64 = 100;
/// The rest of a longer line is dropped. Only a cell's text could reach so far, and little of that is shown.
const LONGEST_LINE: usize = 256;

pub(super) fn run(
    entrant: &Entrant,
    maze: &AnyMaze,
    most_commands: Option<u64>,
    replay_room: Option<usize>,
    launcher: Launcher,
) -> Result<(Conduct, Verdict)> {
    let maze = maze.as_square().ok_or_else(|| usage("a mouse needs a maze of squares"))?;
    let usual =
        || (COMMANDS_PER_CELL * maze.tiling().cell_count() as u64).clamp(USUAL_COMMANDS, MOST_COMMANDS);
    let session = Session::new(Simulator::new(maze, replay_room), most_commands.unwrap_or_else(usual));
    let (conduct, session) = launcher.run(entrant, Input::Replies, session)?;
    let verdict = session.verdict(&conduct, conduct.crash(entrant), launcher.timeout);
    Ok((conduct, verdict))
}

/// Has the simulator obey `printed`, and checks that the replay is JSON.
#[cfg(feature = "fuzzing")]
#[expect(clippy::missing_panics_doc, reason = "a panic is what a fuzzer looks for")]
pub fn fuzz_mouse(printed: &[u8]) {
    let builder = mazehost_core::Maze::builder().size(printed.len() % 5 + 2, 4).loops(0.5).seed(1);
    let mut session =
        Session::new(Simulator::new(&builder.build().expect("a maze"), Some(1000)), USUAL_COMMANDS);
    let _ = session.hear(printed, &mut Vec::new());
    let conduct = Conduct { ending: Ending::CutOff, time: Duration::ZERO, stderr: String::new() };
    let replay = session.verdict(&conduct, None, None).replay.expect("it is recorded");
    serde_json::from_slice::<serde_json::Value>(&replay).expect("a replay is JSON");
}

/// Passes a mouse's lines to the simulator, and counts them.
struct Session {
    simulator: Simulator,
    most_commands: u64,
    /// The start of a line whose end has not come yet.
    partial_line: Vec<u8>,
    lines: u64,
    /// How many of the lines got a reply.
    commands: u64,
    /// The last line, if it is no command. The mouse may be waiting for a reply to it.
    unknown_line: Option<String>,
    /// The number of the line with which the mouse last moved or turned, and when that was.
    last_motion: (u64, Duration),
    start: Instant,
}

impl Referee for Session {
    fn hear(&mut self, printed: &[u8], replies: &mut Vec<u8>) -> ControlFlow<()> {
        for part in printed.split_inclusive(|&byte| byte == b'\n') {
            let room = LONGEST_LINE - self.partial_line.len();
            self.partial_line.extend(part.iter().filter(|byte| !b"\r\n".contains(byte)).take(room));
            if part.ends_with(b"\n") {
                self.obey_line(replies);
                if self.commands >= self.most_commands || self.lines >= self.most_commands * LINES_PER_COMMAND
                {
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl Session {
    fn new(simulator: Simulator, most_commands: u64) -> Self {
        Self {
            simulator,
            most_commands,
            partial_line: Vec::new(),
            lines: 0,
            commands: 0,
            unknown_line: None,
            last_motion: (0, Duration::ZERO),
            start: Instant::now(),
        }
    }

    fn obey_line(&mut self, replies: &mut Vec<u8>) {
        self.lines += 1;
        let line = String::from_utf8_lossy(&self.partial_line);
        let command = Command::parse(line.trim_start_matches(BYTE_ORDER_MARK));
        if let Some(command) = command {
            self.unknown_line = None;
            if command.is_motion() {
                self.last_motion = (self.lines, self.start.elapsed());
            }
            if let Some(reply) = self.simulator.obey(command) {
                self.commands += 1;
                replies.extend_from_slice(reply.as_bytes());
                replies.push(b'\n');
            }
        } else {
            self.unknown_line = Some(line.into_owned());
        }
        self.partial_line.clear();
    }

    /// Whether the mouse was still on the move in the last tenth of a run that `limit` stopped after `time`.
    fn is_still_moving(&self, limit: Limit, time: Duration) -> bool {
        let (line, moment) = self.last_motion;
        match limit {
            Limit::MaxCommands => self.lines - line < self.lines / 10,
            Limit::Timeout => time.saturating_sub(moment) < time / 10,
        }
    }

    fn verdict(self, conduct: &Conduct, crash: Option<String>, timeout: Option<Duration>) -> Verdict {
        let stats = self.simulator.stats();
        let stopped_by = match conduct.ending {
            Ending::CutOff => Some(Limit::MaxCommands),
            Ending::TimedOut => Some(Limit::Timeout),
            Ending::Exited(_) | Ending::NotStarted(_) => None,
        };
        let still_moving = stopped_by.is_some_and(|limit| self.is_still_moving(limit, conduct.time));
        // Each move adds to a score, so that of a mouse which never rests would only tell when it was stopped.
        let score = if still_moving { stats.lowest_score() } else { stats.score() };
        let length = stats.best_length();
        let (outcome, fault) = match (crash, &conduct.ending) {
            (Some(crash), _) => (Outcome::Crashed, Some(crash)),
            _ if length.is_some() => (Outcome::Solved, None),
            (_, Ending::TimedOut) => (Outcome::TimedOut, Some(still_running(timeout))),
            (_, Ending::CutOff) if self.commands < self.most_commands => {
                (Outcome::Unsolved, Some(format!("it had not reached the centre after {} lines", self.lines)))
            }
            (_, Ending::CutOff) => {
                let commands = counted(self.commands as usize, "command");
                (Outcome::Unsolved, Some(format!("it had not reached the centre after {commands}")))
            }
            _ => (Outcome::Unsolved, Some("it exited before it had stopped in the centre".into())),
        };
        let fault = fault.map(|fault| match self.clue(&conduct.ending) {
            Some(clue) => format!("{fault}; {clue}"),
            None => fault,
        });
        let mouse = Some(MouseFigures {
            score: stats::rounded(score),
            commands: self.commands,
            stopped_by,
            still_moving,
        });
        Verdict { outcome, length, fault, mouse, replay: self.simulator.into_replay() }
    }

    /// What may explain a run that went wrong.
    fn clue(&self, ending: &Ending) -> Option<String> {
        if let Some(line) = &self.unknown_line {
            return Some(format!("its last line, {}, is no command", quoted(line)));
        }
        if self.lines == 0 && matches!(ending, Ending::TimedOut) {
            return Some("it sent no command, so it may not flush its output".into());
        }
        self.simulator.stuck_at().map(|(x, y)| format!("its last move hit a wall in cell {x},{y}"))
    }
}

/// Whether a mouse could have printed `line`.
pub(super) fn is_command(line: &str) -> bool {
    Command::parse(line).is_some()
}
