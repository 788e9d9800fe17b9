//! Reads the strings that a C plugin hands over.

use std::ffi::{CStr, c_char};

/// A copy of the string, or `None` for a null pointer.
///
/// # Safety
///
/// `pointer` must be null, or point to a C string.
pub(super) unsafe fn text(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}
