//! The entry of plugins written in C, which cannot meet `abi_stable`'s layout check.

use std::ffi::c_void;

use libloading::Library;
use mazehost_plugin_api::harness::{CarveError, Extras, Job, Plugin, PluginError, RawItem};
use mazehost_plugin_api::layout::traits;

use super::c_declaration::{self, CPlugin, CarveFunction};
use super::c_text::text;
use super::{c_guard, c_links};
use crate::problem::{Problem, Result};

/// The plugin that `library` declares, or `None` if it has no C entry.
pub(super) fn find(library: &'static Library) -> Option<Result<Plugin, Problem>> {
    // SAFETY: the C header gives the symbol of this name this type.
    let declaration = *unsafe { library.get::<*const CPlugin>(b"mazehost_plugin\0") }.ok()?;
    let header_traits = if c_links::are_known_to(library) { traits::KNOWS_GRIDS } else { 0 };
    // SAFETY: the symbol points to the struct that the C header describes.
    let declared = unsafe { c_declaration::read(declaration, header_traits) };
    Some(declared.map(|(function, info)| {
        c_guard::install(library);
        // SAFETY: a plugin is only given jobs and extras that keep their promises, and the library is
        // never unloaded.
        Plugin::new(info, move |job, extras| unsafe { carve(function, job, extras) })
    }))
}

/// Calls the plugin, and says what its answer means.
///
/// # Safety
///
/// `function` must be loaded, and `job` and `extras` must keep the promises on their fields.
unsafe fn carve(function: CarveFunction, job: &mut Job, extras: &mut Extras) -> Result<(), CarveError> {
    // An older host would drop the items of such a plugin with no word, so its author is told now.
    let mut has_told_too_much = false;
    if !matches!(function, CarveFunction::WithAnswer(_)) {
        extras.tell = note_telling;
        extras.listener = (&raw mut has_told_too_much).cast();
    }
    let call = |job: &mut Job, extras: &mut Extras| {
        // SAFETY: the caller's promise, and the header promises null or a static string in return.
        c_guard::catch(|| unsafe {
            match function {
                CarveFunction::Plain(carve) => text(carve(job)),
                CarveFunction::WithExtras(carve) | CarveFunction::WithAnswer(carve) => {
                    text(carve(job, extras))
                }
            }
        })
    };
    // SAFETY: the caller's promise.
    let message = unsafe { c_links::lend(job, extras, call) }?;
    let has_declined = extras.declined != 0;
    match message {
        _ if has_told_too_much => Err(CarveError::Failed(PluginError(
            "it places items or chooses ends, so set its function with MH_CARVE_1_2".into(),
        ))),
        None if has_declined => Err(CarveError::Failed(PluginError(
            "it declined with no reason; return what `mh_decline` returns".into(),
        ))),
        None => Ok(()),
        Some(reason) if has_declined => Err(CarveError::Declined(reason)),
        Some(reason) => Err(CarveError::Failed(PluginError(format!("it gave up: {reason}")))),
    }
}

/// # Safety
///
/// `has_told` must point to a `bool` that nothing else is using.
unsafe extern "C" fn note_telling(has_told: *mut c_void, _: u32, _: *const RawItem) {
    // SAFETY: the caller's promise.
    unsafe { has_told.cast::<bool>().write(true) };
}
