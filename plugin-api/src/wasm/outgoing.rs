//! What a module sends to its host.

use std::ffi::c_void;

use super::message;
use crate::OptionSpec;
use crate::job::RawItem;
use crate::layout::told;

#[link(wasm_import_module = "mazehost_1")]
unsafe extern "C" {
    /// The host checks that the bytes are in this module's memory, and only reads them.
    #[link_name = "send"]
    safe fn send_raw(kind: u32, bytes: *const u8, len: usize);
}

pub(super) fn send(kind: u32, bytes: &[u8]) {
    send_raw(kind, bytes.as_ptr(), bytes.len());
}

/// Sends some `numbers`, and then some texts that each end with a zero.
pub(super) fn send_with_texts(kind: u32, numbers: &[u8], texts: &[&str]) {
    let mut bytes = numbers.to_vec();
    for text in texts {
        // Another control code takes the place of a zero, as it does in a shared library.
        bytes.extend(text.bytes().map(|byte| byte.max(1)));
        bytes.push(0);
    }
    send(kind, &bytes);
}

pub fn print(text: &str) {
    send(message::PRINT, text.as_bytes());
}

pub(super) fn send_option(spec: &OptionSpec) {
    let range = [spec.default, spec.min, spec.max].map(f64::to_le_bytes);
    let numbers = [&spec.kind.to_le_bytes(), range.as_flattened()].concat();
    let words = if spec.is_text() { &[spec.default_text] } else { spec.choices };
    send_with_texts(message::OPTION, &numbers, &[&[spec.name, spec.help], words].concat());
    if spec.is_picture() {
        send_with_texts(message::PICTURE, &[], &[spec.name]);
    }
}

/// Stands for the host's [`RecordFn`](crate::job::RecordFn).
pub(super) extern "C" fn send_step(_: *mut c_void, kind: u8, cell: u32, dir: u8) {
    let step = u64::from(cell) | u64::from(kind) << 32 | u64::from(dir) << 40;
    send(message::STEPS, &step.to_le_bytes()[..6]);
}

/// Stands for the host's [`TellFn`](crate::job::TellFn).
///
/// # Safety
///
/// `item` must point to an item whose strings are null or C strings.
pub(super) unsafe extern "C" fn send_told(_: *mut c_void, what: u32, item: *const RawItem) {
    // SAFETY: the caller's promise.
    let raw = unsafe { &*item };
    match what {
        told::ENTRY => send(message::ENTRY, &raw.cell.to_le_bytes()),
        told::EXIT => send(message::EXIT, &raw.cell.to_le_bytes()),
        _ => {
            let place = [raw.cell, raw.width, raw.height].map(u32::to_le_bytes);
            // SAFETY: the caller's promise.
            let item = unsafe { raw.read() };
            send_with_texts(message::ITEM, place.as_flattened(), &[&item.kind, &item.text]);
        }
    }
}
