//! The record of how a maze was carved.

use std::ffi::c_void;

use crate::StepKind;
use crate::grid::captions::steps_of_text;
use crate::layout::step;

/// One event of a [`StepLog`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogEntry {
    /// One of [`layout::step`](crate::layout::step), or a kind to skip.
    pub kind: u8,
    /// Clockwise from north, 0 to 3, or on a linked grid a slot from 0 to 7.
    pub dir: u8,
    /// The cell's index in the buffer.
    pub cell: u32,
}

impl LogEntry {
    /// Whether the step changes no wall.
    pub fn is_hint(self) -> bool {
        self.kind >= step::FIRST_HINT
    }
}

/// Steps in the order they were taken, up to a cap.
///
/// At the cap all hints are dropped. If the rest reaches the cap too, the log is cut short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepLog {
    /// The steps that were kept.
    pub steps: Vec<LogEntry>,
    /// The most steps to keep.
    pub cap: usize,
    /// How many steps were taken, kept or not.
    pub taken: u64,
    /// Whether steps that change walls are missing from the end.
    pub cut_short: bool,
}

impl StepLog {
    /// An empty log that keeps at most `cap` steps.
    pub fn new(cap: usize) -> Self {
        Self { steps: Vec::new(), cap, taken: 0, cut_short: false }
    }

    /// Adds a step, if there is room for it.
    pub fn push(&mut self, step: LogEntry) {
        if self.taken == self.cap as u64 {
            self.steps.retain(|step| !step.is_hint());
        }
        self.taken = self.taken.saturating_add(1);
        if self.has_dropped_hints() && step.is_hint() {
            return;
        }
        if self.steps.len() < self.cap {
            self.steps.push(step);
        } else {
            self.cut_short = true;
        }
    }

    /// Whether it has reached its cap, and so holds no hint.
    pub fn has_dropped_hints(&self) -> bool {
        self.taken > self.cap as u64
    }

    /// Adds what [`Grid::explain`](crate::Grid::explain) would, for steps that the host takes.
    pub fn explain(&mut self, kind: StepKind, caption: &str) {
        for (kind, cell) in steps_of_text(caption, step::CAPTION, kind as u32) {
            self.push(LogEntry { kind, dir: 0, cell });
        }
    }

    /// # Safety
    ///
    /// `log` must point to a `StepLog` that nothing else is using.
    pub(super) unsafe extern "C" fn record(log: *mut c_void, kind: u8, cell: u32, dir: u8) {
        // SAFETY: the caller's promise.
        unsafe { &mut *log.cast::<Self>() }.push(LogEntry { kind, dir: dir & 7, cell });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds_kept(cap: usize, kinds: &[u8]) -> (Vec<u8>, bool) {
        let mut log = StepLog::new(cap);
        for &kind in kinds {
            log.push(LogEntry { kind, dir: 0, cell: 0 });
        }
        (log.steps.iter().map(|step| step.kind).collect(), log.cut_short)
    }

    #[test]
    fn hints_go_first_at_the_cap() {
        use step::{CARVE, CURSOR};
        assert_eq!(kinds_kept(3, &[CARVE, CURSOR, CARVE]), (vec![CARVE, CURSOR, CARVE], false));
        assert_eq!(kinds_kept(3, &[CARVE, CURSOR, CARVE, CURSOR, CARVE]), (vec![CARVE; 3], false));
        assert_eq!(kinds_kept(2, &[CARVE, CURSOR, CARVE, CARVE]), (vec![CARVE; 2], true));
    }
}
