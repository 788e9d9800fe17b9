//! What the viewer's other threads tell it.

use super::maker::Outcome;
use crate::system::Interruption;

pub(super) enum Event {
    Terminal(crossterm::event::Event),
    Interrupted(Interruption),
    /// The answer to the order with this ticket.
    Made(u64, Box<Outcome>),
    FolderChanged,
}
