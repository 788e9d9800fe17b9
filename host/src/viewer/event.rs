//! What the viewer's other threads tell it.

use mazehost_core::Result;

use super::playback::Playback;
use crate::system::Interruption;

pub(super) enum Event {
    Terminal(crossterm::event::Event),
    Interrupted(Interruption),
    /// The answer to the order with this ticket.
    Made(u64, Result<Box<(Playback, String)>>),
    FolderChanged,
}
