//! What a module prints, as safe lines and within a limit.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::backend::launch::safe_line;

const MOST_KIB: usize = 64;

/// How many bytes a module has printed since it was loaded, over all its mazes.
#[derive(Default)]
pub(super) struct PrintBudget(AtomicUsize);

/// The printing of one call.
pub(super) struct Prints<'a> {
    budget: &'a PrintBudget,
    show: &'a dyn Fn(&str),
    unfinished_line: Vec<u8>,
}

impl<'a> Prints<'a> {
    pub fn new(budget: &'a PrintBudget, show: &'a dyn Fn(&str)) -> Self {
        Self { budget, show, unfinished_line: Vec::new() }
    }

    pub fn extend(&mut self, bytes: &[u8]) {
        let PrintBudget(printed) = self.budget;
        let before = printed.update(Relaxed, Relaxed, |count| count.saturating_add(bytes.len()));
        let Some(room) = (MOST_KIB << 10).checked_sub(before) else { return };
        for &byte in bytes.iter().take(room) {
            if byte == b'\n' { self.end_line() } else { self.unfinished_line.push(byte) }
        }
        if bytes.len() > room {
            self.end_line();
            (self.show)(&format!("(the plugin has printed {MOST_KIB} KiB, so the rest is dropped)"));
        }
    }

    pub fn end_line(&mut self) {
        if let Some(line) = safe_line(&String::from_utf8_lossy(&self.unfinished_line)) {
            (self.show)(&line);
        }
        self.unfinished_line.clear();
    }
}
