//! An algorithm's own words for its steps. They travel in the step log, so they need nothing of the ABI.

use super::Grid;
use crate::layout::step;

/// A kind of step that an algorithm can [explain](Grid::explain).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum StepKind {
    /// [`Grid::carve`]
    Carve = step::CARVE,
    /// [`Grid::build`]
    Build = step::BUILD,
    /// [`Grid::show_cursor`]
    Cursor = step::CURSOR,
    /// [`Grid::show_frontier`]
    Frontier = step::FRONTIER,
    /// [`Grid::show_rejected`]
    Rejected = step::REJECTED,
    /// [`Grid::show_scan`]
    Scan = step::SCAN,
    /// [`Grid::show_trail`]
    Trail = step::TRAIL,
    /// [`Grid::show_erased`]
    Erased = step::ERASED,
    /// [`Grid::show_popped`]
    Popped = step::POPPED,
    /// [`Grid::show_group`]
    Group = step::GROUP,
}

impl Grid<'_> {
    /// Gives the web page a caption for the steps of this `kind` from now on, in place of its own. An empty
    /// one brings the page's own back. A sentence of up to 120 letters fits a phone.
    ///
    /// Every four bytes take a place in the log, so call it once for each phase, and not for each step.
    #[inline]
    pub fn explain(&mut self, kind: StepKind, caption: &str) {
        if self.is_animated() {
            self.record_text(caption, step::CAPTION, kind as u32);
        }
    }

    /// Says what the web page's legend calls the colours of [`show_group`](Self::show_group).
    #[inline]
    pub fn name_groups(&mut self, name: &str) {
        if self.is_animated() {
            self.record_text(name, step::GROUPS_NAME, 0);
        }
    }

    // It is inlined, as a grid that is passed to a call is slower in all the loops after it.
    #[inline]
    fn record_text(&self, text: &str, purpose: u8, subject: u32) {
        for (kind, number) in steps_of_text(text, purpose, subject) {
            self.record_numbers(kind, number, 0);
        }
    }
}

/// The steps that carry `text`, and then the one that says what it is for. Each is a kind, and the number that
/// stands in place of a cell.
pub(crate) fn steps_of_text(text: &str, purpose: u8, subject: u32) -> impl Iterator<Item = (u8, u32)> {
    let packed = |bytes: &[u8]| bytes.iter().rfold(0, |four, &byte| four << 8 | u32::from(byte));
    let letters = text.as_bytes().chunks(4).map(move |bytes| (step::LETTERS, packed(bytes)));
    letters.chain([(purpose, subject)])
}
