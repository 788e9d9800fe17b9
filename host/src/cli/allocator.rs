//! Makes a failed allocation an error message, and not an abort.

use std::alloc::{GlobalAlloc, Layout, System};

use mazehost_core::backend::{OUT_OF_MEMORY_STATUS, is_worker};

use crate::system::exit_at_once;

/// The system's allocator, but it ends the program with status 2 when memory runs out.
pub struct Allocator;

fn or_exit(memory: *mut u8) -> *mut u8 {
    if !memory.is_null() {
        return memory;
    }
    if is_worker() {
        // The host knows this status, and words the error itself.
        exit_at_once(b"", OUT_OF_MEMORY_STATUS);
    }
    exit_at_once(
        b"error: out of memory; choose a smaller size, or allow more memory (see `ulimit -v` and `-d`)\n",
        2,
    )
}

// SAFETY: each method passes its arguments on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(memory, layout) }
    }
}
