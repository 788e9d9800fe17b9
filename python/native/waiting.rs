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
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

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

    /// Runs `work` without the GIL. If it `is_long`, it gets a thread of its own, so that this one can notice
    /// Ctrl-C. Any worker process is then killed, and the thread is left to end by itself.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        is_long: bool,
        work: impl FnOnce() -> mazehost::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if !is_long {
            return run_on_this_thread(py, work);
        }
        let (sender, mut receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
        loop {
            // `detach` needs a closure that is `Send`, which a shared reference to a receiver is not.
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(SIGNAL_CHECK_INTERVAL)) {
                Ok(outcome) => {
                    pass_on_prints(py)?;
                    return outcome.map_err(raise);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("mazehost panicked"));
                }
                Err(RecvTimeoutError::Timeout) => {
                    if let Err(raised) = pass_on_prints(py).and_then(|()| py.check_signals()) {
                        self.is_set.store(true, Relaxed);
                        self.stopper.stop();
                        return Err(raised);
                    }
                }
            }
        }
    }
}

/// Runs `work` on this thread. An algorithm in Python must run here, where the interpreter sees Ctrl-C.
pub fn run_on_this_thread<T: Send>(
    py: Python,
    work: impl FnOnce() -> mazehost::Result<T> + Send,
) -> PyResult<T> {
    let outcome = py.detach(work).map_err(exception_for);
    pass_on_prints(py)?;
    outcome
}

/// What an algorithm in Python has raised on this thread, if that is the cause of `error`, or else its own exception.
pub fn exception_for(error: mazehost::Error) -> PyErr {
    RAISED.take().unwrap_or_else(|| raise(error))
}

pub fn keep_printed_line(line: &str) {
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

/// Keeps things that own a worker, such as a factory, for the next call. Each is kept with the id of the
/// process that put it there, as a forked child must neither use nor end its parent's workers.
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
            // Dropping it would end the parent's worker.
            std::mem::forget(spare);
        }
        None
    }
}

impl<T> Drop for Spares<T> {
    fn drop(&mut self) {
        // `take` passes over those that belong to another process.
        while self.take().is_some() {}
    }
}
