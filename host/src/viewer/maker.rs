//! Makes mazes on another thread, so that a slow plugin never holds the keys up.

use std::sync::mpsc::Sender;

use super::playback::Playback;
use super::session::Event;
use crate::draw::STEP_CAP;
use crate::plugin::worker::Stopper;
use crate::solve::Solver;
use crate::{MazeBuilder, Result};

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

    pub fn order(&mut self, mut settings: MazeBuilder, solver: &'static Solver) {
        std::mem::take(&mut self.stopper).stop();
        self.ticket += 1;
        (settings.launch.stopper, settings.launch.silent) = (self.stopper.clone(), true);
        let (events, ticket) = (self.events.clone(), self.ticket);
        std::thread::spawn(move || {
            events.send(Event::Made(ticket, make(&settings, solver).map(Box::new))).ok()
        });
    }
}

impl Drop for Maker {
    fn drop(&mut self) {
        self.stopper.stop();
    }
}

fn make(settings: &MazeBuilder, solver: &Solver) -> Result<(Playback, String)> {
    let mut factory = settings.factory()?;
    // A larger carving would not fit the log, so only its solving is shown.
    let step_cap = (settings.width * settings.height <= STEP_CAP).then_some(STEP_CAP);
    let maze = factory.make_one(settings.seed.unwrap_or_default(), step_cap)?;
    Ok((Playback::new(maze, solver), factory.algorithm().name.clone()))
}
