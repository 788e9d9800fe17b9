//! Kills a worker that takes too long, which wakes the host from its wait for an answer.

use std::io;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::system::process::kill_family;

/// Waking this late means that the host itself was suspended, and may have an answer waiting.
const OVERSLEPT: Duration = Duration::from_secs(1);

/// Owns a worker's process, with a thread that kills it if a deadline passes.
#[derive(Debug)]
pub(super) struct Watchdog {
    state: Mutex<WatchedProcess>,
    changed: Condvar,
}

#[derive(Debug)]
struct WatchedProcess {
    process: Child,
    deadline: Option<Instant>,
    /// When the watching thread will next wake by itself. It is only woken for a deadline earlier than this,
    /// and so not for each maze.
    next_look: Option<Instant>,
    ending: Option<WorkerExit>,
}

/// How a worker's process ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct WorkerExit {
    pub status: ExitStatus,
    pub timed_out: bool,
}

impl WatchedProcess {
    fn end(&mut self, timed_out: bool) -> WorkerExit {
        *self.ending.get_or_insert_with(|| {
            kill_family(&mut self.process);
            WorkerExit { status: self.process.wait().unwrap_or_default(), timed_out }
        })
    }
}

impl Watchdog {
    pub fn start(process: Child, stopper: &Stopper) -> io::Result<Arc<Self>> {
        let state = Mutex::new(WatchedProcess { process, deadline: None, next_look: None, ending: None });
        let watchdog = Arc::new(Self { state, changed: Condvar::new() });
        let watching = Arc::clone(&watchdog);
        let spawned = std::thread::Builder::new().stack_size(1 << 16).spawn(move || watching.watch());
        if let Err(error) = spawned {
            watchdog.end();
            return Err(error);
        }
        stopper.update(|state| state.watchdog = Arc::downgrade(&watchdog));
        Ok(watchdog)
    }

    fn state(&self) -> MutexGuard<'_, WatchedProcess> {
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
    pub fn end(&self) -> WorkerExit {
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
            if let Some(deadline) = state.deadline
                && deadline <= now
            {
                if now - deadline < OVERSLEPT {
                    state.end(true);
                    return;
                }
                state.deadline = Some(now + OVERSLEPT);
            }
            state.next_look = state.deadline.or(state.next_look.filter(|&look| look > now));
            state = match state.next_look {
                Some(look) => {
                    let waited = self.changed.wait_timeout(state, look - now);
                    let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
                    state
                }
                None => self.changed.wait(state).unwrap_or_else(PoisonError::into_inner),
            };
        }
    }
}

/// Ends, from another thread, the worker last started with it, and any that is started later.
#[derive(Clone, Debug, Default)]
pub struct Stopper(Arc<Mutex<StopperState>>);

#[derive(Debug, Default)]
struct StopperState {
    /// The watchdog of the worker that was started last.
    watchdog: Weak<Watchdog>,
    is_stopped: bool,
}

impl Stopper {
    /// Ends the worker. Whatever waits for it then fails.
    pub fn stop(&self) {
        self.update(|state| state.is_stopped = true);
    }

    #[cfg(feature = "wasm")]
    pub(super) fn is_stopped(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).is_stopped
    }

    /// Makes a change, and then ends the worker if it should not be running.
    fn update(&self, change: impl FnOnce(&mut StopperState)) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut state);
        if state.is_stopped
            && let Some(watchdog) = state.watchdog.upgrade()
        {
            watchdog.end();
        }
    }
}
