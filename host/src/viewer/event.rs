//! What the viewer's other threads tell it.

use mazehost_core::Error;
use mazehost_core::generate::Replay;

use super::playback::Playback;
use crate::system::Interruption;

pub(super) enum Event {
    Terminal(crossterm::event::Event),
    Interrupted(Interruption),
    /// The maker has finished the request with this number.
    Finished {
        request_number: u64,
        outcome: Box<MakeOutcome>,
    },
    /// Something changed in a folder of plugins.
    FolderChanged,
}

/// What came of a request for a maze.
pub(super) enum MakeOutcome {
    Made(Box<Playback>),
    /// There is a replay if the plugin carved a maze, but one that breaks a rule.
    Failed(Error, Option<Replay>),
}
