//! The entry of plugins written in C, which cannot meet `abi_stable`'s layout check.
//!
//! These structs mirror `plugin-api/include/mazehost_plugin.h`.

use std::ffi::{CStr, c_char};
use std::mem::{MaybeUninit, offset_of};

use libloading::Library;
use mazehost_plugin_api::harness::{CarveError, Extras, Info, Job, OptionInfo, Plugin, PluginError};
use mazehost_plugin_api::layout::{self, traits};

use super::{c_guard, c_links, other_layout, other_version, unusable};
use crate::problem::{Problem, Result};

const ABI_MAJOR: u32 = 1;
const SIZE_IN_1_0: usize = offset_of!(CPlugin, carve_1_1);

/// Both return null, or a static message. They unwind when [`c_guard`] stops them.
type CarveFn = unsafe extern "C-unwind" fn(*mut Job) -> *const c_char;
type CarveWithFn = unsafe extern "C-unwind" fn(*mut Job, *mut Extras) -> *const c_char;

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
    carve_1_1: Option<CarveWithFn>,
    traits: u32,
    text_options: *const CTextOption,
}

#[repr(C)]
struct COption {
    name: *const c_char,
    help: *const c_char,
    kind: u32,
    default_min_max: [f64; 3],
    choices: *const *const c_char,
}

#[repr(C)]
struct CTextOption {
    name: *const c_char,
    help: *const c_char,
    default: *const c_char,
}

#[derive(Clone, Copy)]
enum Carve {
    Plain(CarveFn),
    WithExtras(CarveWithFn),
}

/// `None` if the library has no such entry.
pub(super) fn find(library: &'static Library) -> Option<Result<Plugin, Problem>> {
    let of_header = if c_links::are_known_to(library) { traits::KNOWS_GRIDS } else { 0 };
    // SAFETY: the C header gives the symbol of this name this type.
    let declared = unsafe { read(*library.get::<*const CPlugin>(b"mazehost_plugin\0").ok()?, of_header) };
    Some(declared.map(|(carve, info)| {
        c_guard::install(library);
        Plugin::new(info, move |job, extras| {
            // SAFETY: the job and its extras keep their promises, and the header promises null or a
            // static string in return.
            let reason = unsafe {
                c_links::lend(job, extras, |job, extras| {
                    c_guard::catch(|| match carve {
                        Carve::Plain(carve) => text(carve(job)),
                        Carve::WithExtras(carve) => text(carve(job, extras)),
                    })
                })
            };
            match reason? {
                None if extras.declined != 0 => Err(CarveError::Failed(PluginError(
                    "it declined with no reason; return what `mh_decline` returns".into(),
                ))),
                None => Ok(()),
                Some(reason) if extras.declined != 0 => Err(CarveError::Declined(reason)),
                Some(reason) => Err(CarveError::Failed(PluginError(format!("it gave up: {reason}")))),
            }
        })
    }))
}

/// # Safety
///
/// `pointer` must be null, or point to a C string.
pub(super) unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

/// What `read` makes of each item, up to the first that it makes nothing of.
///
/// # Safety
///
/// `first` must be null, or start a list that has such an item.
unsafe fn list<T, U>(first: *const T, read: impl Fn(&T) -> Option<U>) -> Vec<U> {
    if first.is_null() {
        return Vec::new();
    }
    // SAFETY: the caller's promise.
    (0..).map_while(|at| read(unsafe { &*first.add(at) })).collect()
}

/// `of_header` holds the traits that come with the header, and not from its author.
///
/// # Safety
///
/// `plugin` must point to what the header describes, in this version or another.
unsafe fn read(plugin: *const CPlugin, of_header: u32) -> Result<(Carve, Info), Problem> {
    // SAFETY: the caller's promise.
    let mut plugin = unsafe { known_fields(plugin) }?;
    plugin.traits |= of_header;
    if plugin.layout != layout::NUMBER {
        return Err(other_layout(format!("it knows grid layout {}, not {}", plugin.layout, layout::NUMBER)));
    }
    let carve = match (plugin.carve_1_1, plugin.carve) {
        (Some(carve), _) => Carve::WithExtras(carve),
        // A 1.0 host would run this one, and silently ignore what it declares.
        (None, Some(_)) if plugin.traits & traits::NEEDS != 0 || !plugin.text_options.is_null() => {
            return Err(unusable("it has `traits` or `text_options`, so set its function with MH_CARVE_1_1"));
        }
        (None, Some(carve)) => Carve::Plain(carve),
        (None, None) => return Err(unusable("it has no `carve` function")),
    };
    // SAFETY: the caller's promise.
    Ok((carve, unsafe { describe(&plugin) }.map_err(|PluginError(cause)| unusable(cause))?))
}

/// A copy of `plugin`, with zero in the fields that were appended after it was built.
///
/// # Safety
///
/// As for [`read`].
unsafe fn known_fields(plugin: *const CPlugin) -> Result<CPlugin, Problem> {
    // SAFETY: every version starts with the size and the major.
    let [size, major] = unsafe { plugin.cast::<[u32; 2]>().read() };
    if major != ABI_MAJOR {
        return Err(other_version(major));
    }
    let size = size as usize;
    if size < SIZE_IN_1_0 {
        return Err(other_layout(format!("its `mazehost_plugin` has only {size} bytes")));
    }
    let known = size.min(size_of::<CPlugin>());
    let mut copy = MaybeUninit::<CPlugin>::zeroed();
    // SAFETY: both structs have this many bytes, which hold no half of a pointer, and zero is valid
    // in every field.
    unsafe {
        copy.as_mut_ptr().cast::<u8>().copy_from(plugin.cast(), known - known % align_of::<CPlugin>());
        Ok(copy.assume_init())
    }
}

/// # Safety
///
/// The strings and lists of `plugin` must be as the header describes.
unsafe fn describe(plugin: &CPlugin) -> Result<Info, PluginError> {
    // SAFETY: the caller's promise.
    unsafe {
        let numbers = list(plugin.options, |option| {
            let name = text(option.name)?;
            let help = text(option.help).unwrap_or_default();
            let choices = list(option.choices, |&choice| text(choice));
            Some(OptionInfo::new(name, help, option.kind, option.default_min_max, choices))
        });
        let texts = list(plugin.text_options, |option| {
            let name = text(option.name)?;
            let help = text(option.help).unwrap_or_default();
            Some(Ok(OptionInfo::text(name, help, text(option.default).unwrap_or_default())))
        });
        let options = numbers.into_iter().chain(texts).collect::<Result<_, _>>()?;
        let summary = text(plugin.summary).unwrap_or_default();
        let description = text(plugin.description).unwrap_or_else(|| summary.clone());
        Info::new(summary, description, options, plugin.may_leave_forest != 0, plugin.traits)
    }
}
