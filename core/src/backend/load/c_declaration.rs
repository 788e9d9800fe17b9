//! Reads the struct in which a C plugin declares itself.
//!
//! These structs mirror `plugin-api/include/mazehost_plugin.h`.

use std::ffi::c_char;
use std::mem::{MaybeUninit, offset_of};

use mazehost_plugin_api::harness::{Extras, Info, Job, OptionInfo, PluginError};
use mazehost_plugin_api::layout::{self, traits};

use super::c_text::text;
use super::refusals::{other_layout, other_version, unusable};
use crate::problem::{Problem, Result};

const ABI_MAJOR: u32 = 1;
const SIZE_IN_1_0: usize = offset_of!(CPlugin, carve_1_1);

/// Both return null, or a static message. They unwind when [`c_guard`](super::c_guard) stops them.
type CarveFn = unsafe extern "C-unwind" fn(*mut Job) -> *const c_char;
type CarveWithFn = unsafe extern "C-unwind" fn(*mut Job, *mut Extras) -> *const c_char;

#[repr(C)]
pub(super) struct CPlugin {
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
    carve_1_2: Option<CarveWithFn>,
    pictures: *const *const c_char,
    usual_width: u32,
    usual_height: u32,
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

/// The plugin's function, in the form of ABI 1.0, 1.1 or 1.2.
#[derive(Clone, Copy)]
pub(super) enum CarveFunction {
    Plain(CarveFn),
    WithExtras(CarveWithFn),
    WithAnswer(CarveWithFn),
}

/// Reads a list whose end is marked by an item for which `read` returns `None`.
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

/// The plugin's function and its description. `header_traits` are those that it has by being built with
/// its version of the header, without declaring them.
///
/// # Safety
///
/// `plugin` must point to what the header describes, in this version or another.
pub(super) unsafe fn read(
    plugin: *const CPlugin,
    header_traits: u32,
) -> Result<(CarveFunction, Info), Problem> {
    // SAFETY: the caller's promise.
    let mut plugin = unsafe { known_fields(plugin) }?;
    plugin.traits |= header_traits;
    if plugin.layout != layout::NUMBER {
        return Err(other_layout(format!("it knows grid layout {}, not {}", plugin.layout, layout::NUMBER)));
    }
    let needs_1_2 = plugin.traits
        & (traits::CHOOSES_ENDS | traits::MAKES_TILE_MAP | traits::IS_ADD_ON | traits::WALLS_ARE_FINAL)
        != 0;
    let carve = match (plugin.carve_1_2, plugin.carve_1_1, plugin.carve) {
        (Some(carve), ..) => CarveFunction::WithAnswer(carve),
        // An older host would call its function, with none of what it has declared.
        _ if needs_1_2 || !plugin.pictures.is_null() => {
            return Err(unusable(
                "it has `pictures` or a trait of ABI 1.2, so set its function with MH_CARVE_1_2",
            ));
        }
        (_, Some(carve), _) => CarveFunction::WithExtras(carve),
        // A 1.0 host would call a plain `carve`, and silently ignore the traits and text options beside it.
        (.., Some(_)) if plugin.traits & traits::NEEDS != 0 || !plugin.text_options.is_null() => {
            return Err(unusable("it has `traits` or `text_options`, so set its function with MH_CARVE_1_1"));
        }
        (.., Some(carve)) => CarveFunction::Plain(carve),
        (.., None) => return Err(unusable("it has no `carve` function")),
    };
    // SAFETY: the caller's promise.
    let info = unsafe { describe(&plugin) }.map_err(|PluginError(cause)| unusable(cause))?;
    Ok((carve, info))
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
    // Rounding down keeps a wrong size from cutting a pointer in half.
    let known = known - known % align_of::<CPlugin>();
    let mut copy = MaybeUninit::<CPlugin>::zeroed();
    // SAFETY: both structs have this many bytes, and zero is valid in every field.
    unsafe {
        copy.as_mut_ptr().cast::<u8>().copy_from(plugin.cast(), known);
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
        Info::new(summary, description, options, plugin.may_leave_forest != 0, plugin.traits)?
            .with_usual_size((plugin.usual_width as usize, plugin.usual_height as usize))
            .with_pictures(list(plugin.pictures, |&name| text(name)))
    }
}
