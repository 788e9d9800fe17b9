//! Does the library's work without the GIL, and obeys Ctrl-C meanwhile.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use mazehost::backend::Stopper;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::raise;

/// Work on no more cells than this is over before anyone could interrupt it.
pub const FEW_CELLS: usize = 1 << 12;
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// What plugins have printed. It goes to `sys.stderr`, where a notebook shows it.
static PRINTED: Mutex<Vec<String>> = Mutex::new(Vec::new());

thread_local! {
    /// What an algorithm in Python has raised, while the library passes its failure up.
    pub static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Tells work that nobody waits for it any more.
#[derive(Clone, Default)]
pub struct Interrupt {
    is_set: Arc<AtomicBool>,
    pub stopper: Stopper,
}

impl Interrupt {
    pub fn is_set(&self) -> bool {
        self.is_set.load(Relaxed)
    }

    /// Long work runs on a thread of its own. At Ctrl-C its worker is killed, and the thread is left to end.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        is_long: bool,
        work: impl FnOnce() -> mazehost::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if !is_long {
            return briefly(py, work);
        }
        let (done, mut outcome) = mpsc::channel();
        std::thread::Builder::new().spawn(move || drop(done.send(work())))?;
        loop {
            let outcome = &mut outcome;
            match py.detach(move || outcome.recv_timeout(LOOK_EVERY)) {
                Ok(outcome) => return pass_on_prints(py).and_then(|()| outcome.map_err(raise)),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("mazehost panicked"));
                }
                Err(RecvTimeoutError::Timeout) => {
                    pass_on_prints(py).and_then(|()| py.check_signals()).inspect_err(|_| {
                        self.is_set.store(true, Relaxed);
                        self.stopper.stop();
                    })?;
                }
            }
        }
    }
}

/// Runs `work` on this thread. An algorithm in Python must run here, where the interpreter sees Ctrl-C.
pub fn briefly<T: Send>(py: Python, work: impl FnOnce() -> mazehost::Result<T> + Send) -> PyResult<T> {
    let outcome = py.detach(work).map_err(|error| RAISED.take().unwrap_or_else(|| raise(error)));
    pass_on_prints(py).and(outcome)
}

pub fn keep_print(line: &str) {
    lock(&PRINTED).push(format!("{line}\n"));
}

fn pass_on_prints(py: Python) -> PyResult<()> {
    let lines = std::mem::take(&mut *lock(&PRINTED));
    if !lines.is_empty() {
        py.import("sys")?.getattr("stderr")?.call_method1("write", (lines.concat(),))?;
    }
    Ok(())
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Things with workers, kept for the next call. A forked child must neither use nor end its parent's.
pub struct Spares<T>(Mutex<Vec<(u32, T)>>);

impl<T> Spares<T> {
    pub fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn put(&self, spare: T) {
        lock(&self.0).push((std::process::id(), spare));
    }

    pub fn take(&self) -> Option<T> {
        let mut spares = lock(&self.0);
        while let Some((owner, spare)) = spares.pop() {
            if owner == std::process::id() {
                return Some(spare);
            }
            std::mem::forget(spare);
        }
        None
    }
}

impl<T> Drop for Spares<T> {
    fn drop(&mut self) {
        while self.take().is_some() {}
    }
}
