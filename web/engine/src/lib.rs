//! The engine of the live page. `core/page/engine.js` is the other side.
//!
//! The page puts a request into the one buffer, calls [`serve`], and finds the answer there.

mod refusal;
mod requests;

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the buffer this length, and returns where it now lies.
#[unsafe(no_mangle)]
pub extern "C" fn resize(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with its answer, and returns the answer's length. The last byte is 1 if
/// the rest is a result, and 0 if it is a list of problems in JSON.
#[unsafe(no_mangle)]
pub extern "C" fn serve() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let answer = requests::answer(buffer);
        let is_result = answer.is_ok();
        *buffer = answer.unwrap_or_else(|error| refusal::describe(&*error).to_string().into());
        buffer.push(is_result.into());
        buffer.len()
    })
}
