//! A lock that threads take in a fixed order.

use std::sync::{Condvar, Mutex, PoisonError};

pub(super) struct Turnstile<T> {
    state: Mutex<Turn<T>>,
    turned: Condvar,
}

struct Turn<T> {
    /// The ticket that may pass next.
    ticket: u64,
    guarded: T,
}

impl<T> Turnstile<T> {
    pub fn new(guarded: T) -> Self {
        Self { state: Mutex::new(Turn { ticket: 0, guarded }), turned: Condvar::new() }
    }

    /// Waits until each lower ticket, from 0, has passed, and then runs `work` on what is guarded.
    pub fn pass<R>(&self, ticket: u64, work: impl FnOnce(&mut T) -> R) -> R {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let mut state = self
            .turned
            .wait_while(state, |turn| turn.ticket != ticket)
            .unwrap_or_else(PoisonError::into_inner);
        // The next in line is woken first, so that a panic in `work` can't strand it.
        state.ticket += 1;
        self.turned.notify_all();
        work(&mut state.guarded)
    }

    pub fn into_inner(self) -> T {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).guarded
    }
}
