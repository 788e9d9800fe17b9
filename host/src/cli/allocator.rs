//! Makes a failed allocation an error message, and not an abort.

use std::alloc::{GlobalAlloc, Layout, System};

/// The system's allocator, but it ends the program with status 2 when memory runs out.
pub struct Allocator;

fn or_exit(memory: *mut u8) -> *mut u8 {
    unsafe extern "C" {
        safe fn _exit(status: std::ffi::c_int) -> !;
    }
    if memory.is_null() {
        // Nothing here may allocate or take a lock.
        let _ = rustix::io::write(
            rustix::stdio::stderr(),
            b"error: out of memory; choose a smaller size, or allow more memory (see `ulimit -v` and `-d`)\n",
        );
        _exit(2);
    }
    memory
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
