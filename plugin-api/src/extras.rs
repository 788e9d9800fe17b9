//! Reads [`Extras`] that may come from a host which knows fewer or more fields than this crate.

use std::ffi::{c_char, c_void};
use std::mem::offset_of;
use std::ptr::slice_from_raw_parts;

use crate::job::{Extras, RawItem, TellFn};

/// The fields of [`Extras`] that the host has. The default has none, as with a host of ABI 1.0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KnownExtras {
    pub exit: Option<u32>,
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "only a shared library answers through it")
    )]
    pub declined: Option<*mut u32>,
    pub texts: Option<*const [*const c_char]>,
    pub links: Option<LinkTables>,
    pub since_1_2: Option<Since12>,
}

/// The fields that ABI 1.2 appended, which a host has all or none of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Since12 {
    pub tell: TellFn,
    pub listener: *mut c_void,
    pub exits: *const [u32],
    pub pictures: *const u8,
    pub picture_count: usize,
    pub solution: *const [u32],
    pub items: *const [RawItem],
    pub state: u32,
}

/// The [`shapes`](Extras::shapes) and the [`offsets`](Extras::offsets). Both are null on squares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkTables {
    pub shapes: *const u32,
    pub offsets: *const [[i32; 8]],
}

impl KnownExtras {
    /// Reads the fields that lie wholly within the host's [`size`](Extras::size).
    ///
    /// # Safety
    ///
    /// `extras` must be aligned, and point to its `size` field and to as many bytes as that says.
    pub unsafe fn read(extras: *mut Extras) -> Self {
        // SAFETY: every version starts with its size.
        let size = unsafe { extras.cast::<u32>().read() } as usize;
        let has_exit = size >= offset_of!(Extras, exit) + size_of::<u32>();
        let has_declined = size >= offset_of!(Extras, declined) + size_of::<u32>();
        let has_texts = size >= offset_of!(Extras, texts) + size_of::<*const *const c_char>();
        let has_links = size >= offset_of!(Extras, offset_count) + size_of::<u32>();
        let has_1_2 = size >= offset_of!(Extras, state) + size_of::<u32>();
        // SAFETY: each field is touched only if the host has it. No reference to the whole struct is
        // made, as the host's may be shorter.
        unsafe {
            Self {
                exit: has_exit.then(|| (*extras).exit),
                declined: has_declined.then(|| &raw mut (*extras).declined),
                texts: has_texts
                    .then(|| slice_from_raw_parts((*extras).texts, (*extras).text_count as usize)),
                links: has_links.then(|| LinkTables {
                    shapes: (*extras).shapes,
                    offsets: slice_from_raw_parts((*extras).offsets, (*extras).offset_count as usize),
                }),
                since_1_2: has_1_2.then(|| Since12 {
                    tell: (*extras).tell,
                    listener: (*extras).listener,
                    exits: slice_from_raw_parts((*extras).exits, (*extras).exit_count as usize),
                    pictures: (*extras).pictures,
                    picture_count: (*extras).picture_count as usize,
                    solution: slice_from_raw_parts((*extras).solution, (*extras).solution_len as usize),
                    items: slice_from_raw_parts((*extras).items, (*extras).item_count as usize),
                    state: (*extras).state,
                }),
            }
        }
    }
}
