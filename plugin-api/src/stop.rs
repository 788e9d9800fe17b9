//! The ways in which a [`Grid`](crate::Grid) stops an algorithm that can't go on.
//!
//! Each unwinds to where the algorithm was called, and the type of the payload says why.

use std::any::Any;
use std::panic;

/// The payload of [`demand_newer_host`].
pub(crate) struct HostTooOld;

/// The payload of [`demand_squares`].
pub(crate) struct NeedsSquares;

/// Stops an algorithm that has asked for something that a host of ABI 1.0 can't give.
#[cold]
pub(crate) fn demand_newer_host() -> ! {
    stop(HostTooOld)
}

/// Stops an algorithm that has named a direction or a row, on a grid that has neither.
#[cold]
pub(crate) fn demand_squares() -> ! {
    stop(NeedsSquares)
}

fn stop(why: impl Any + Send) -> ! {
    // Nothing unwinds in WebAssembly, so there it is the panic hook that must see the payload.
    if cfg!(target_family = "wasm") { panic::panic_any(why) } else { panic::resume_unwind(Box::new(why)) }
}

/// Panics at the line of the algorithm that used a cell outside the grid.
#[cold]
#[track_caller]
pub(crate) fn cell_is_outside() -> ! {
    panic!("a cell outside the grid was used; take only directions that the grid gave, or ask `neighbour`")
}
