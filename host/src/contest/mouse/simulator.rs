//! Carries out the commands of a mouse.

use std::borrow::Cow;

use mazehost_core::Maze;

use super::command::Command;
use super::course::{Course, Pose, Turn};
use super::recording::{Event, Recording};
use super::stats::Stats;

const START_CELL: (i32, i32) = (0, 0);

pub(super) struct Simulator {
    course: Course,
    pose: Pose,
    stats: Stats,
    has_just_crashed: bool,
    recording: Option<Recording>,
}

impl Simulator {
    /// With `replay_room`, it records up to so many bytes of what happens.
    pub fn new(maze: &Maze, replay_room: Option<usize>) -> Self {
        Self {
            course: Course::new(maze),
            pose: Pose::START,
            stats: Stats::default(),
            has_just_crashed: false,
            recording: replay_room.map(Recording::new),
        }
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// The cell of the mouse, if its last move hit a wall.
    pub fn stuck_at(&self) -> Option<(i32, i32)> {
        self.has_just_crashed.then(|| self.pose.cell())
    }

    pub fn into_replay(self) -> Option<Vec<u8>> {
        self.recording.map(Recording::finish)
    }

    /// Returns the reply, if the command has one.
    pub fn obey(&mut self, command: Command) -> Option<Cow<'static, str>> {
        let reply = match command {
            Command::Width => return Some(self.course.width().to_string().into()),
            Command::Height => return Some(self.course.height().to_string().into()),
            Command::Stat(stat) => return Some(self.stats.reply(stat).into()),
            Command::Wall(turn, half_steps) if self.sees_wall(turn, half_steps) => "true",
            // There is no button that would ask for a reset.
            Command::Wall(..) | Command::WasReset => "false",
            Command::Forward(half_steps) => {
                self.go_forward(half_steps);
                if self.has_just_crashed { "crash" } else { "ack" }
            }
            Command::Turn(turn) => {
                self.turn(turn);
                "ack"
            }
            Command::AckReset => {
                self.reset();
                "ack"
            }
            Command::Show(layer, cell, shown) => {
                self.recording.as_mut().filter(|_| self.course.has(cell))?.show(layer, cell, shown);
                return None;
            }
            Command::ClearAll(layer) => {
                self.recording.as_mut()?.clear_all(layer);
                return None;
            }
        };
        Some(reply.into())
    }

    fn sees_wall(&self, turn: Turn, half_steps: i32) -> bool {
        let last = half_steps.max(1) as usize - 1;
        self.course.ahead_of(self.pose.turned(turn)).nth(last).is_none()
    }

    /// The mouse goes as far as it can. If it can't move at all, that costs it nothing.
    fn go_forward(&mut self, half_steps: i32) {
        let from = self.pose;
        let mut half_steps_made = 0;
        let mut moves = 0;
        for next in self.course.ahead_of(from).take(half_steps.max(0) as usize) {
            let ((x, y), (next_x, next_y)) = (self.pose.cell(), next.cell());
            moves += x.abs_diff(next_x) + y.abs_diff(next_y);
            half_steps_made += 1;
            self.pose = next;
        }
        if half_steps_made > 0 {
            if from.cell() == START_CELL {
                self.stats.start_run();
            }
            self.stats.add_move(half_steps, moves as usize);
            self.come_to_rest(Event::Move(self.pose.x, self.pose.y));
        }
        self.has_just_crashed = half_steps_made == 0 || half_steps_made < half_steps;
        if self.has_just_crashed {
            self.record(Event::Crash);
        }
    }

    fn turn(&mut self, turn: Turn) {
        self.pose = self.pose.turned(turn);
        self.stats.add_turn();
        self.come_to_rest(Event::Turn(turn));
    }

    fn reset(&mut self) {
        self.pose = Pose::START;
        self.stats.reset();
        self.record(Event::Reset);
    }

    /// Only the cell in which a `motion` ends counts, so passing through the goal finishes no run.
    fn come_to_rest(&mut self, motion: Event) {
        let is_in_goal = self.course.is_goal(self.pose.cell());
        let is_best = is_in_goal && self.stats.finish_run();
        if self.pose.cell() == START_CELL {
            self.stats.abandon_run();
        }
        self.record(motion);
        if is_best {
            self.record(Event::Best);
        }
    }

    fn record(&mut self, event: Event) {
        if let Some(recording) = &mut self.recording {
            recording.add(event, self.stats.score());
        }
    }
}
