//! Hints that hide the wait for memory in a large maze. They change no result.

/// How many items ahead memory is fetched: enough to hide a cache miss.
pub(crate) const LOOKAHEAD: usize = 64;
/// So much stays in a fast cache, where fetching it ahead costs more than it saves.
pub(crate) const CACHED_BYTES: usize = 1 << 19;
/// Whether [`prefetch`] does anything. If not, working out what to fetch is wasted.
pub(crate) const CAN_PREFETCH: bool = cfg!(target_arch = "x86_64");

/// Starts to load `address` into the cache, where the processor can be told to.
#[inline]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Asks for huge pages under the spare capacity of `items`, so that scattered accesses seldom
/// miss the TLB.
pub fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    let spare = items.spare_capacity_mut().as_mut_ptr_range();
    #[cfg(not(target_os = "linux"))]
    let _ = spare;
    #[cfg(target_os = "linux")]
    {
        use std::ffi::{c_int, c_void};
        const HUGE_PAGE: usize = 2 << 20;
        const MADV_HUGEPAGE: c_int = 14;
        unsafe extern "C" {
            fn madvise(address: *mut c_void, len: usize, advice: c_int) -> c_int;
        }
        let start = spare.start.addr().next_multiple_of(HUGE_PAGE);
        let end = spare.end.addr() / HUGE_PAGE * HUGE_PAGE;
        if start < end {
            // SAFETY: the range is the vector's own, and this advice leaves its contents alone.
            unsafe { madvise(spare.start.with_addr(start).cast(), end - start, MADV_HUGEPAGE) };
        }
    }
}
