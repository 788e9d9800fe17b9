//! The engine of the live page. `core/page/worker.js` is the other side.
//!
//! The page puts a request into the one buffer, calls [`serve`], and finds the answer there. A request is a line
//! of JSON. One that is about a file has the file's bytes after that line.
//!
//! Only a build for WebAssembly exports anything, as no other could be linked with what it imports from the page.

mod browser;
mod buffer;
mod confine;
mod plugins;
mod refusal;
mod requests;

pub use self::browser::hear;
pub use self::buffer::resize;

/// Replaces the request in the buffer with its answer, and returns the answer's length. The last byte is 1 if
/// the rest is a result, and 0 if it is a list of problems in JSON.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn serve() -> usize {
    let answer = requests::answer(&buffer::take());
    let is_result = answer.is_ok();
    let mut bytes = answer.unwrap_or_else(|error| refusal::describe(&*error).to_string().into());
    bytes.push(is_result.into());
    let len = bytes.len();
    buffer::put(bytes);
    len
}
