//! Hands a grid that is not square to a C plugin.
//!
//! The header's helpers are given only the job, so they must find the links through it. The job can't
//! gain a field, and a plugin may copy it. So its `log` is made to point to a [`CLinks`], which holds
//! the links and the real log, and its `record` forwards each step to that log.

use std::ffi::c_void;

use libloading::Library;
use mazehost_plugin_api::harness::{CarveError, Extras, Job, Size};
use mazehost_plugin_api::layout::{self, PASSAGES};

use super::c_guard;

/// The header's `mh_links`, and then what only the host reads.
#[repr(C)]
struct CLinks {
    shapes: *const u32,
    offsets: *const [i32; 8],
    passages: *mut u8,
    demand_squares: extern "C-unwind" fn(),
    idle_draws: u64,
    record: Option<unsafe extern "C" fn(*mut c_void, u8, u32, u8)>,
    log: *mut c_void,
}

/// Whether the plugin was built with a header whose helpers read links.
pub(super) fn are_known_to(library: &Library) -> bool {
    // SAFETY: the symbol is not read.
    unsafe { library.get::<*const c_void>(b"mazehost_knows_grids\0") }.is_ok()
}

/// Calls `carve` with the job as the header's helpers expect it. A job of squares needs no change.
///
/// # Safety
///
/// `job` and `extras` must keep the promises on their fields.
pub(super) unsafe fn lend<T>(
    job: &mut Job,
    extras: &mut Extras,
    carve: impl FnOnce(&mut Job, &mut Extras) -> Result<T, CarveError>,
) -> Result<T, CarveError> {
    if job.layout != layout::LINKED {
        return carve(job, extras);
    }
    let len = Size { width: job.width as usize, height: job.height as usize }.buffer_len();
    // The helpers keep a cell's eight passage bits folded into the low four bits of its flags.
    let folded = |slots: u8| (slots | slots >> 4) & PASSAGES;
    // SAFETY: a linked job has twice `len` bytes, and the plugin has yet to start.
    let (flags, passages) = unsafe { std::slice::from_raw_parts_mut(job.cells, 2 * len) }.split_at_mut(len);
    for (flags, &slots) in flags.iter_mut().zip(&*passages) {
        *flags |= folded(slots);
    }
    let mut links = CLinks {
        shapes: extras.shapes,
        offsets: extras.offsets,
        // SAFETY: a linked job has twice this many bytes.
        passages: unsafe { job.cells.add(len) },
        demand_squares: c_guard::demand_squares,
        idle_draws: 0,
        record: job.record,
        log: job.log,
    };
    let mut lent = Job { record: job.record.and(Some(forward_step)), log: (&raw mut links).cast(), ..*job };
    let carved = carve(&mut lent, extras)?;
    // SAFETY: a linked job has twice `len` bytes, and the plugin is done with them.
    let (flags, passages) = unsafe { std::slice::from_raw_parts(job.cells, 2 * len) }.split_at(len);
    // If the two disagree, the plugin has written a wall into the flags itself, as if the cell were a square.
    let disagree = |(flags, slots): (&u8, &u8)| flags & PASSAGES != folded(*slots);
    if flags.iter().zip(passages).any(disagree) {
        return Err(CarveError::Declined(
            "it writes walls into the bytes itself, so it needs square cells".into(),
        ));
    }
    Ok(carved)
}

/// Adds a step to the host's real log.
///
/// # Safety
///
/// `links` must be the `log` of a job that is being lent.
unsafe extern "C" fn forward_step(links: *mut c_void, kind: u8, cell: u32, dir: u8) {
    // SAFETY: the caller's promise, and `record` and `log` came from one job.
    unsafe {
        if let CLinks { record: Some(record), log, .. } = *links.cast() {
            record(log, kind, cell, dir);
        }
    }
}
