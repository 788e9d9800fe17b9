//! The job that a module receives from its host.

use std::ffi::{CStr, c_char};

use super::{PART_COUNT, Part};
use crate::job::RawItem;

#[link(wasm_import_module = "mazehost_1")]
unsafe extern "C" {
    /// Copies the job to `buffer`, which must have room for it.
    fn receive(buffer: *mut u8);
}

/// The start of a job.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub random: u64,
    pub width: u32,
    pub height: u32,
    pub entry: u32,
    pub cell_count: u32,
    pub layout: u32,
    pub state: u32,
    /// Where each part starts in the job, and how many bytes it has.
    parts: [[u32; 2]; PART_COUNT],
}

/// A job in this module's memory. It is never freed, as an instance makes only one maze.
pub(super) struct ReceivedJob {
    pub header: Header,
    start: *mut u8,
}

impl ReceivedJob {
    /// # Safety
    ///
    /// The host must have a job of `len` bytes waiting, which keeps the contract.
    pub unsafe fn receive(len: usize) -> Self {
        // Words, and not bytes, so that each part is aligned.
        let start = Box::leak(Box::<[u64]>::new_uninit_slice(len.div_ceil(8))).as_mut_ptr().cast::<u8>();
        // SAFETY: there is room for the job, which starts with its header.
        unsafe {
            receive(start);
            Self { header: start.cast::<Header>().read_unaligned(), start }
        }
    }

    /// Where a part starts, and how many of `T` it holds.
    pub fn part<T>(&self, part: Part) -> (*mut T, u32) {
        let [offset, len] = self.header.parts[part as usize];
        (self.start.wrapping_add(offset as usize).cast(), len / size_of::<T>() as u32)
    }

    /// The bytes of a part that the algorithm doesn't change.
    fn bytes(&self, part: Part) -> &[u8] {
        let (start, len) = self.part(part);
        // SAFETY: each part lies within the job.
        unsafe { std::slice::from_raw_parts(start, len as usize) }
    }

    pub fn texts(&self) -> Vec<*const c_char> {
        let mut rest = self.bytes(Part::Texts);
        std::iter::from_fn(|| take_text(&mut rest)).collect()
    }

    pub fn items(&self) -> Vec<RawItem> {
        let mut rest = self.bytes(Part::Items);
        let next_item = || {
            let cell = take_number(&mut rest)?;
            let width = take_number(&mut rest)?;
            let height = take_number(&mut rest)?;
            Some(RawItem { cell, width, height, kind: take_text(&mut rest)?, text: take_text(&mut rest)? })
        };
        std::iter::from_fn(next_item).collect()
    }
}

fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    let (number, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(u32::from_le_bytes(*number))
}

fn take_text(bytes: &mut &[u8]) -> Option<*const c_char> {
    let text = CStr::from_bytes_until_nul(bytes).ok()?;
    *bytes = &bytes[text.count_bytes() + 1..];
    Some(text.as_ptr())
}
