//! A lock that threads take in a fixed order.

use std::sync::{Condvar, Mutex, PoisonError};

pub(super) struct Turnstile<T> {
    /// Whose turn it is, and what is guarded.
    state: Mutex<(u64, T)>,
    turned: Condvar,
}

impl<T> Turnstile<T> {
    pub fn new(guarded: T) -> Self {
        Self { state: Mutex::new((0, guarded)), turned: Condvar::new() }
    }

    /// Waits until each lower ticket, from 0, has passed.
    pub fn pass<R>(&self, ticket: u64, work: impl FnOnce(&mut T) -> R) -> R {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let mut state = self
            .turned
            .wait_while(state, |(turn, _)| *turn != ticket)
            .unwrap_or_else(PoisonError::into_inner);
        // The next in line is woken first, so that a panic in `work` can't strand it.
        state.0 += 1;
        self.turned.notify_all();
        work(&mut state.1)
    }

    pub fn into_inner(self) -> T {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }
}
