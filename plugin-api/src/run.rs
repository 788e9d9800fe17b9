//! Runs a [`Generator`] on a job, whether it is linked in or lies in a shared library.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::CStr;
use std::slice::from_raw_parts;
use std::{fmt, panic};

use crate::job::{Extras, Job};
use crate::layout::traits;
use crate::{Generator, Grid, OptionSpec, Options, Rng, layout};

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

/// Why a plugin delivered no maze.
#[derive(Clone, Debug)]
pub enum CarveError {
    /// It went wrong.
    Failed(PluginError),
    /// It can't carve this grid, for this reason.
    Declined(String),
}

/// Ends a carving that has asked for something that a host of ABI 1.0 can't give.
pub(crate) struct HostTooOld;

/// The [traits](layout::traits) that `G` declares.
pub(crate) const fn traits_of<G: Generator>() -> u32 {
    (G::MAY_MAKE_LOOPS as u32 * traits::MAY_MAKE_LOOPS)
        | (G::EXIT_IS_FARTHEST as u32 * traits::EXIT_IS_FARTHEST)
}

/// A host of ABI 1.0 has no `extras`.
///
/// # Safety
///
/// `job` and `extras` must keep the promises on their fields.
pub(crate) unsafe fn run<G: Generator>(job: &Job, extras: Option<&Extras>) -> Result<(), CarveError> {
    let failed = |cause: String| CarveError::Failed(PluginError(cause));
    let too_old = || failed("it needs plugin ABI 1.1, and this host has 1.0; upgrade mazehost".into());
    if job.layout != layout::NUMBER {
        return Err(failed(format!(
            "it knows grid layout {}, not {}; rebuild it",
            layout::NUMBER,
            job.layout
        )));
    }
    if extras.is_none() && (traits_of::<G>() != 0 || G::OPTIONS.iter().any(OptionSpec::is_text)) {
        return Err(too_old());
    }
    let outcome = panic::catch_unwind(|| {
        // SAFETY: the caller vouches for the job and its extras, which outlive all these borrows.
        let (mut grid, values, texts) = unsafe {
            let texts =
                extras.map_or(&[][..], |extras| from_raw_parts(extras.texts, extras.text_count as usize));
            let texts: Vec<_> =
                texts.iter().map(|&text| CStr::from_ptr(text).to_str().unwrap_or_default()).collect();
            (Grid::new(job, extras), from_raw_parts(job.options, job.option_count as usize), texts)
        };
        let options = Options { specs: G::OPTIONS, values, texts: &texts };
        if let Some(reason) = G::decline(&grid, &options) {
            return Err(CarveError::Declined(reason));
        }
        G::carve(&mut grid, &mut Rng { state: job.random }, &options);
        Ok(())
    });
    outcome.map_err(
        |payload| if payload.is::<HostTooOld>() { too_old() } else { failed(describe_panic(&*payload)) },
    )?
}

fn describe_panic(payload: &dyn Any) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    match PANIC_PLACE.take() {
        Some(place) => format!("it panicked at {place}: {message}"),
        None => format!("it panicked: {message}"),
    }
}
