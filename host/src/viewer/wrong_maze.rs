//! A maze that broke a rule, at some point of its replay.

use mazehost_core::draw::{Tile, Tiles};
use mazehost_core::generate::Replay;

const SECONDS: f64 = 3.0;
const SLOWEST_STEP: f64 = 0.03;

pub(super) struct WrongMaze {
    replay: Replay,
    pub tiles: Tiles,
    /// How many steps have been played.
    position: usize,
    /// Steps that are due, but less than a whole one.
    spare: f64,
}

impl WrongMaze {
    pub fn new(replay: Replay) -> Self {
        Self { tiles: Tiles::before(&replay), replay, position: 0, spare: 0.0 }
    }

    pub fn is_over(&self) -> bool {
        self.position == self.replay.steps.len()
    }

    /// Plays what fits in `seconds`. A step takes `delay`, or else what suits their number.
    pub fn advance(&mut self, seconds: f64, delay: Option<f64>) {
        let delay = delay.unwrap_or(SLOWEST_STEP.min(SECONDS / self.replay.steps.len() as f64));
        let due = if delay > 0.0 { self.spare + seconds / delay } else { f64::MAX };
        self.spare = due.fract();
        self.step(due as usize);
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
        match (self.is_over(), ends_at_the_fault) {
            (false, _) => format!("wrong maze  replaying step {} of {}", self.position, steps.len()),
            (true, true) => {
                format!("wrong maze  X marks {},{}, where the last step broke the rule", at.x, at.y)
            }
            (true, false) => format!("wrong maze  X marks {},{}, as the plugin left it", at.x, at.y),
        }
    }
}
