//! The one place through which the page's worker hands bytes to the engine, and finds its answers.

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the buffer this length, and returns where it now lies.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn resize(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// What the worker has put there. The buffer is then free for what it hands over next.
pub fn take() -> Vec<u8> {
    BUFFER.take()
}

pub fn put(bytes: Vec<u8>) {
    BUFFER.set(bytes);
}
