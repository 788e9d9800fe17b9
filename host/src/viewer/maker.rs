//! Makes mazes on another thread, so that a slow plugin never holds the keys up.

use std::sync::mpsc::Sender;

use mazehost_core::backend::{PluginOutput, Stopper};
use mazehost_core::generate::{MOST_STEPS, Replay};
use mazehost_core::{Error, MazeBuilder, Solver};

use super::event::Event;
use super::playback::Playback;

pub(super) enum Outcome {
    /// The maze, and its algorithm's name.
    Made(Box<Playback>, String),
    /// With a replay, if the maze was carved but is wrong.
    Failed(Error, Option<Replay>),
}

/// Only the newest order counts. Giving one, or dropping the maker, stops the one before.
pub(super) struct Maker {
    events: Sender<Event>,
    /// The number of the newest order.
    pub ticket: u64,
    stopper: Stopper,
}

impl Maker {
    pub fn new(events: Sender<Event>) -> Self {
        Self { events, ticket: 0, stopper: Stopper::default() }
    }

    pub fn order(&mut self, mut settings: MazeBuilder, solver: Solver, output: PluginOutput) {
        std::mem::take(&mut self.stopper).stop();
        self.ticket += 1;
        (settings.launch.stopper, settings.launch.output) = (self.stopper.clone(), output);
        let events = self.events.clone();
        let ticket = self.ticket;
        std::thread::spawn(move || events.send(Event::Made(ticket, Box::new(make(&settings, solver)))).ok());
    }
}

impl Drop for Maker {
    fn drop(&mut self) {
        self.stopper.stop();
    }
}

fn make(settings: &MazeBuilder, solver: Solver) -> Outcome {
    let mut factory = match settings.factory() {
        Ok(factory) => factory,
        Err(error) => return Outcome::Failed(error, None),
    };
    // A larger carving would not fit the log, so only its solving is shown.
    let is_recorded = factory.tiling().cell_count() <= MOST_STEPS;
    let seed = settings.spec.seed.unwrap_or_default();
    let made = if is_recorded { factory.make_recorded(seed, MOST_STEPS) } else { factory.make_any(seed) };
    match made {
        Ok(maze) => Outcome::Made(Playback::new(maze, solver).into(), factory.algorithm().name.clone()),
        Err(error) => Outcome::Failed(error, factory.take_replay()),
    }
}
