//! Turns a [`Generator`] into the two functions that a module exports.

use std::panic;
use std::ptr::null_mut;

use super::incoming::ReceivedJob;
use super::outgoing::{send, send_option, send_step, send_told, send_with_texts};
use super::{Part, WANTS_STEPS, message};
use crate::Generator;
use crate::extras::KnownExtras;
use crate::job::{Extras, Job};
use crate::run::{CarveError, error_of_panic, run, traits_of};

pub fn describe<G: Generator>() {
    let (width, height) = G::USUAL_SIZE.unwrap_or_default();
    let numbers = [traits_of::<G>(), G::MAY_LEAVE_FOREST.into(), width as u32, height as u32];
    let numbers = numbers.map(u32::to_le_bytes);
    send_with_texts(message::PLUGIN, numbers.as_flattened(), &[G::SUMMARY, G::DESCRIPTION]);
    G::OPTIONS.iter().for_each(send_option);
}

/// # Safety
///
/// The host must have a job of `job_len` bytes waiting, which keeps the contract.
pub unsafe fn carve<G: Generator>(job_len: usize) {
    // Nothing unwinds in WebAssembly, so a panic is reported from where it happens.
    panic::set_hook(Box::new(|panic| {
        send_error(&error_of_panic(panic.payload(), panic.location().map(ToString::to_string)));
    }));
    // SAFETY: the caller's promise.
    let received = unsafe { ReceivedJob::receive(job_len) };
    let header = received.header;
    let (cells, cells_len) = received.part(Part::Cells);
    let (options, option_count) = received.part(Part::Numbers);
    let job = Job {
        layout: header.layout,
        width: header.width,
        height: header.height,
        entry: header.entry,
        cell_count: header.cell_count,
        option_count,
        cells,
        options,
        random: header.random,
        record: (header.state & WANTS_STEPS != 0).then_some(send_step),
        log: null_mut(),
    };
    let texts = received.texts();
    let items = received.items();
    let mut extras = Extras {
        texts: texts.as_ptr(),
        text_count: texts.len() as u32,
        items: items.as_ptr(),
        item_count: items.len() as u32,
        ..extras_in_place(&received)
    };
    // SAFETY: the job and the extras point into a job that keeps the contract, and to the two lists above.
    match unsafe { run::<G>(&job, KnownExtras::read(&raw mut extras)) } {
        // SAFETY: the cells lie within the job, and the algorithm is done with them.
        Ok(()) => send(message::CELLS, unsafe { std::slice::from_raw_parts(cells, cells_len as usize) }),
        Err(error) => send_error(&error),
    }
}

/// Extras with all that can be used where it lies in the job.
fn extras_in_place(job: &ReceivedJob) -> Extras {
    let (shapes, _) = job.part(Part::Shapes);
    let (offsets, offset_count) = job.part(Part::Offsets);
    let (exits, exit_count) = job.part::<u32>(Part::Exits);
    let (pictures, pictures_len) = job.part(Part::Pictures);
    let (solution, solution_len) = job.part(Part::Solution);
    let table_len = (job.header.height + 2) * (job.header.width + 1) + 1;
    Extras {
        // SAFETY: there is an exit to read.
        exit: if exit_count > 0 { unsafe { exits.read() } } else { 0 },
        shapes,
        offsets,
        offset_count,
        tell: send_told,
        exits,
        exit_count,
        pictures,
        picture_count: pictures_len / table_len,
        solution,
        solution_len,
        state: job.header.state & !WANTS_STEPS,
        ..Extras::default()
    }
}

/// The host ends the call at either message.
fn send_error(error: &CarveError) {
    match error {
        CarveError::Failed(cause) => send(message::FAIL, cause.0.as_bytes()),
        CarveError::Declined(reason) => send(message::DECLINE, reason.as_bytes()),
    }
}
