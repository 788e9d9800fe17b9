//! The last lines that a plugin printed.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mazehost_core::backend::PluginOutput;

const MOST_LINES: usize = 200;

/// Clones share their lines, as a plugin's output arrives on another thread.
#[derive(Clone, Default)]
pub(super) struct Printed(Arc<Mutex<VecDeque<String>>>);

impl Printed {
    /// An output whose lines are kept here.
    pub fn collector(&self) -> PluginOutput {
        let printed = self.clone();
        PluginOutput::to(move |line| {
            let mut lines = printed.lines();
            if lines.len() == MOST_LINES {
                lines.pop_front();
            }
            lines.push_back(line.into());
        })
    }

    pub fn last(&self, most: usize) -> Vec<String> {
        let lines = self.lines();
        lines.range(lines.len().saturating_sub(most)..).cloned().collect()
    }

    fn lines(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
