//! The entry of plugins written in C, which cannot meet `abi_stable`'s layout check.
//!
//! These structs mirror `plugin-api/include/mazehost_plugin.h`.

use std::ffi::{CStr, c_char};

use libloading::Library;
use mazehost_plugin_api::harness::{CarveError, Info, Job, OptionInfo, Plugin, PluginError};
use mazehost_plugin_api::layout;

use super::{other_layout, other_version, unusable};
use crate::problem::{Problem, Result};

const ABI_MAJOR: u32 = 1;

/// Returns null, or a static message.
type CarveFn = unsafe extern "C" fn(*mut Job) -> *const c_char;

#[repr(C)]
struct CPlugin {
    size: u32,
    abi_major: u32,
    layout: u32,
    may_leave_forest: u32,
    summary: *const c_char,
    description: *const c_char,
    options: *const COption,
    carve: Option<CarveFn>,
}

#[repr(C)]
struct COption {
    name: *const c_char,
    help: *const c_char,
    kind: u32,
    default_min_max: [f64; 3],
    choices: *const *const c_char,
}

/// `None` if the library has no such entry.
pub(super) fn find(library: &'static Library) -> Option<Result<Plugin, Problem>> {
    // SAFETY: the C header gives the symbol of this name this type.
    let declared = unsafe { read(*library.get::<*const CPlugin>(b"mazehost_plugin\0").ok()?) };
    Some(declared.map(|(carve, info)| {
        Plugin::new(info, move |job, _| {
            // SAFETY: the job keeps its promises, and the header promises null or a static string in return.
            let reason = unsafe { text(carve(job)) };
            reason.map_or(Ok(()), |reason| {
                Err(CarveError::Failed(PluginError(format!("it gave up: {reason}"))))
            })
        })
    }))
}

/// # Safety
///
/// `pointer` must be null, or point to a C string.
unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

/// # Safety
///
/// `plugin` must point to what the header describes, in this version or another.
unsafe fn read(plugin: *const CPlugin) -> Result<(CarveFn, Info), Problem> {
    // SAFETY: every version starts with the size and the major, and the rest is read only if
    // those allow it. Each list ends where the header says it does.
    unsafe {
        let (size, major) = ((*plugin).size as usize, (*plugin).abi_major);
        if major != ABI_MAJOR {
            return Err(other_version(major));
        }
        if size < size_of::<CPlugin>() {
            return Err(other_layout(format!("its `mazehost_plugin` has only {size} bytes")));
        }
        let plugin = &*plugin;
        if plugin.layout != layout::NUMBER {
            return Err(other_layout(format!(
                "it knows grid layout {}, not {}",
                plugin.layout,
                layout::NUMBER
            )));
        }
        let carve = plugin.carve.ok_or_else(|| unusable("it has no `carve` function"))?;
        let mut options = Vec::new();
        while let Some((option, name)) = plugin.options.as_ref().and_then(|_| {
            let option = &*plugin.options.add(options.len());
            Some((option, text(option.name)?))
        }) {
            let choices = option
                .choices
                .as_ref()
                .map(|_| (0..).map_while(|at| text(*option.choices.add(at))).collect());
            let help = text(option.help).unwrap_or_default();
            options.push(
                OptionInfo::new(name, help, option.kind, option.default_min_max, choices.unwrap_or_default())
                    .map_err(|PluginError(cause)| unusable(cause))?,
            );
        }
        let summary = text(plugin.summary).unwrap_or_default();
        let description = text(plugin.description).unwrap_or_else(|| summary.clone());
        let info = Info::new(summary, description, options, plugin.may_leave_forest != 0, 0);
        Ok((carve, info.map_err(|PluginError(cause)| unusable(cause))?))
    }
}
