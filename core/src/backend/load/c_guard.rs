//! Stops a C plugin that gives one of the header's helpers a bad direction, or a compass
//! direction on a grid that has none.
//!
//! The helper cannot return, as the algorithm would go on to loop or to overrun a buffer. So it calls
//! the host, which unwinds to where it called the plugin.

use std::ffi::{c_char, c_int};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicPtr, Ordering};

use libloading::Library;
use mazehost_plugin_api::harness::{CarveError, NEEDS_SQUARES, PluginError};

use super::c_text::text;

/// Stores [`bad_dir`] in the variable through which the helpers call the host. A plugin that was built
/// with the 1.0 header has no such variable, as its helpers check nothing.
pub(super) fn install(library: &Library) {
    // SAFETY: the C header makes the symbol of this name a variable that holds a pointer to such a function.
    unsafe {
        if let Ok(variable) = library.get::<*mut *mut ()>(b"mazehost_bad_dir\0") {
            // Two threads may load one file at once.
            AtomicPtr::from_ptr(*variable).store(bad_dir as *mut (), Ordering::Relaxed);
        }
    }
}

/// What `carve` returns, or why it was stopped.
pub(super) fn catch<T>(carve: impl FnOnce() -> T) -> Result<T, CarveError> {
    panic::catch_unwind(AssertUnwindSafe(carve)).map_err(|payload| match payload.downcast::<CarveError>() {
        Ok(error) => *error,
        Err(_) => CarveError::Failed(PluginError("it threw an exception".into())),
    })
}

/// What a helper calls when it is given a compass direction on a grid that has none.
pub(super) extern "C-unwind" fn demand_squares() {
    panic::resume_unwind(Box::new(CarveError::Declined(NEEDS_SQUARES.into())));
}

/// What the helper of this name calls when it is given `dir`, which is no direction, at the cell `x`,`y`.
///
/// # Safety
///
/// `helper` must be a C string.
unsafe extern "C-unwind" fn bad_dir(helper: *const c_char, dir: c_int, x: u32, y: u32) {
    // SAFETY: the caller's promise.
    let helper = unsafe { text(helper) }.unwrap_or_default();
    let why = match dir {
        -1 => "`mh_pick` returns -1 when there is no way to go, so test for that first",
        _ => "on squares a direction is from 0 to 3, and `mh_pick` takes one from a set",
    };
    let error = PluginError(format!("it gave `{helper}` the direction {dir} at {x},{y}; {why}"));
    // Unlike `panic!`, this prints nothing.
    panic::resume_unwind(Box::new(CarveError::Failed(error)));
}
