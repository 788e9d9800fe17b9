//! Kills a worker that takes too long, which wakes the host from its wait for an answer.

use std::io;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::system::process::kill_family;

/// Waking this late means that the host itself was suspended, and may have an answer waiting.
const OVERSLEPT: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct Watchdog {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug)]
struct State {
    process: Child,
    deadline: Option<Instant>,
    /// When the watching thread will next look, so that it is not woken for each maze.
    next_look: Option<Instant>,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub status: ExitStatus,
    pub timed_out: bool,
}

impl State {
    fn end(&mut self, timed_out: bool) -> Ending {
        *self.ending.get_or_insert_with(|| {
            kill_family(&mut self.process);
            Ending { status: self.process.wait().unwrap_or_default(), timed_out }
        })
    }
}

impl Watchdog {
    pub fn start(process: Child, stopper: &Stopper) -> io::Result<Arc<Self>> {
        let state = Mutex::new(State { process, deadline: None, next_look: None, ending: None });
        let watchdog = Arc::new(Self { state, changed: Condvar::new() });
        let watching = Arc::clone(&watchdog);
        let spawned = std::thread::Builder::new().stack_size(1 << 16).spawn(move || watching.watch());
        spawned.inspect_err(|_| _ = watchdog.end())?;
        stopper.update(|(watched, _)| *watched = Arc::downgrade(&watchdog));
        Ok(watchdog)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does `work`, and kills the worker if that takes longer than `limit`.
    pub fn within<T>(&self, limit: Option<Duration>, work: impl FnOnce() -> T) -> T {
        let mut state = self.state();
        state.deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        if state.deadline.is_some_and(|deadline| state.next_look.is_none_or(|look| deadline < look)) {
            state.next_look = state.deadline;
            self.changed.notify_one();
        }
        drop(state);
        let done = work();
        self.state().deadline = None;
        done
    }

    /// Ends the process and all that it started, and returns how it ended.
    pub fn end(&self) -> Ending {
        let ending = self.state().end(false);
        self.changed.notify_one();
        ending
    }

    pub fn has_ended(&self) -> bool {
        self.state().ending.is_some()
    }

    fn watch(&self) {
        let mut state = self.state();
        while state.ending.is_none() {
            let now = Instant::now();
            match state.deadline.filter(|&deadline| deadline <= now) {
                Some(deadline) if now - deadline < OVERSLEPT => {
                    state.end(true);
                    return;
                }
                Some(_) => state.deadline = Some(now + OVERSLEPT),
                None => {}
            }
            state.next_look = state.deadline.or(state.next_look.filter(|&look| look > now));
            state = match state.next_look {
                Some(look) => {
                    self.changed.wait_timeout(state, look - now).unwrap_or_else(PoisonError::into_inner).0
                }
                None => self.changed.wait(state).unwrap_or_else(PoisonError::into_inner),
            };
        }
    }
}

/// Ends, from another thread, the worker last started with it, and any that is started later.
#[derive(Clone, Debug, Default)]
pub struct Stopper(Arc<Mutex<(Weak<Watchdog>, bool)>>);

impl Stopper {
    /// Whatever waits for the worker then fails.
    pub fn stop(&self) {
        self.update(|(_, is_stopped)| *is_stopped = true);
    }

    fn update(&self, change: impl FnOnce(&mut (Weak<Watchdog>, bool))) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut state);
        if let (Some(watchdog), true) = (state.0.upgrade(), state.1) {
            watchdog.end();
        }
    }
}
