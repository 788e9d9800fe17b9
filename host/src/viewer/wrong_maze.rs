//! A maze that broke a rule, at some point of its replay.

use mazehost_core::draw::{Tile, Tiles};
use mazehost_core::generate::Replay;

/// How long a whole replay takes, unless it has only a few steps or the user has set a delay.
const REPLAY_SECONDS: f64 = 3.0;
const MOST_SECONDS_A_STEP: f64 = 0.03;

pub(super) struct WrongMaze {
    replay: Replay,
    /// The error that says what is wrong with it.
    pub message: String,
    pub tiles: Tiles,
    /// How many steps have been played.
    position: usize,
    /// The fraction of a step that is due already, which is carried over to the next frame.
    partial_step: f64,
}

impl WrongMaze {
    pub fn new(replay: Replay, message: String) -> Self {
        Self { tiles: Tiles::before(&replay), replay, message, position: 0, partial_step: 0.0 }
    }

    pub fn is_over(&self) -> bool {
        self.position == self.replay.steps.len()
    }

    /// Plays the steps that fit in `seconds`. Each takes `delay`, or else its share of the whole replay.
    pub fn advance(&mut self, seconds: f64, delay: Option<f64>) {
        let delay = delay.unwrap_or(MOST_SECONDS_A_STEP.min(REPLAY_SECONDS / self.replay.steps.len() as f64));
        let steps_due = if delay > 0.0 { self.partial_step + seconds / delay } else { f64::MAX };
        self.partial_step = steps_due.fract();
        self.step(steps_due as usize);
    }

    pub fn step(&mut self, steps: usize) {
        for &step in self.replay.steps[self.position..].iter().take(steps) {
            self.tiles.apply(step);
            self.position += 1;
        }
        if self.is_over() {
            self.tiles.set_head(None);
        }
    }

    pub fn fault_tile(&self) -> (usize, usize) {
        self.tiles.centre(self.replay.at)
    }

    pub fn tile(&self, x: usize, y: usize) -> Tile {
        if self.is_over() && (x, y) == self.fault_tile() { Tile::Fault } else { self.tiles.at(x, y) }
    }

    pub fn status(&self) -> String {
        let Replay { at, ends_at_the_fault, steps, .. } = &self.replay;
        if !self.is_over() {
            format!("wrong maze  replaying step {} of {}", self.position, steps.len())
        } else if *ends_at_the_fault {
            format!("wrong maze  X marks {},{}, where the last step broke the rule", at.x, at.y)
        } else {
            format!("wrong maze  X marks {},{}, as the plugin left it", at.x, at.y)
        }
    }
}
