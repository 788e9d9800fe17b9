//! Runs a [`Generator`] on a job, whether it is linked in or lies in a shared library.

use std::any::Any;
use std::cell::RefCell;
use std::{fmt, panic};

use crate::job::Job;
use crate::{Generator, Grid, Options, Rng, layout};

/// What a plugin did wrong, as one line that starts with "it" or "its".
#[derive(Clone, Debug)]
pub struct PluginError(pub String);

impl fmt::Display for PluginError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

thread_local! {
    pub(crate) static PANIC_PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// # Safety
///
/// `job` must keep the promises on its fields.
pub(crate) unsafe fn run<G: Generator>(job: &Job) -> Result<(), PluginError> {
    if job.layout != layout::NUMBER {
        return Err(PluginError(format!(
            "it knows grid layout {}, not {}; rebuild it",
            layout::NUMBER,
            job.layout
        )));
    }
    let outcome = panic::catch_unwind(|| {
        // SAFETY: the caller vouches for the job, which outlives both borrows.
        let (mut grid, values) =
            unsafe { (Grid::new(job), std::slice::from_raw_parts(job.options, job.option_count as usize)) };
        G::carve(&mut grid, &mut Rng { state: job.random }, &Options { specs: G::OPTIONS, values });
    });
    outcome.map_err(|payload| PluginError(describe_panic(&*payload)))
}

fn describe_panic(payload: &dyn Any) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    match PANIC_PLACE.take() {
        Some(place) => format!("it panicked at {place}: {message}"),
        None => format!("it panicked: {message}"),
    }
}
