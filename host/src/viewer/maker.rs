//! Makes mazes on another thread, so that a slow plugin never holds the keys up.

use std::sync::mpsc::Sender;

use mazehost_core::backend::{PluginOutput, Stopper};
use mazehost_core::generate::MOST_STEPS;
use mazehost_core::{MazeBuilder, Solver};

use super::event::{Event, MakeOutcome};
use super::playback::Playback;

/// Only the newest request counts. Starting one, or dropping the maker, stops the one before.
pub(super) struct Maker {
    events: Sender<Event>,
    /// The number of the newest request, which tells its answer from the late answers to older ones.
    pub newest_request: u64,
    stopper: Stopper,
}

impl Maker {
    pub fn new(events: Sender<Event>) -> Self {
        Self { events, newest_request: 0, stopper: Stopper::default() }
    }

    /// Starts on the maze of `builder`. The answer arrives as an [`Event::Finished`].
    pub fn start(&mut self, mut builder: MazeBuilder, solver: Solver, output: PluginOutput) {
        self.stopper.stop();
        self.stopper = Stopper::default();
        self.newest_request += 1;
        builder.launch.stopper = self.stopper.clone();
        builder.launch.output = output;
        let events = self.events.clone();
        let request_number = self.newest_request;
        std::thread::spawn(move || {
            let outcome = Box::new(make(&builder, solver));
            events.send(Event::Finished { request_number, outcome }).ok();
        });
    }
}

impl Drop for Maker {
    fn drop(&mut self) {
        self.stopper.stop();
    }
}

fn make(builder: &MazeBuilder, solver: Solver) -> MakeOutcome {
    let mut factory = match builder.factory() {
        Ok(factory) => factory,
        Err(error) => return MakeOutcome::Failed(error, None),
    };
    // A larger carving would not fit the log, so only its solving is shown.
    let is_recorded = factory.tiling().cell_count() <= MOST_STEPS;
    let seed = builder.spec.seed.unwrap_or_default();
    let made = if is_recorded { factory.make_recorded(seed, MOST_STEPS) } else { factory.make_any(seed) };
    match made {
        Ok(maze) => {
            let name = factory.algorithm().name.clone();
            MakeOutcome::Made(Box::new(Playback::new(maze, name, solver)))
        }
        Err(error) => MakeOutcome::Failed(error, factory.take_replay()),
    }
}
