//! All that differs between operating systems. A function holds the code for every system, side by side.

#[cfg(feature = "files")]
pub(crate) mod files;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod libraries;
mod limits;
pub(crate) mod process;
pub(crate) mod streams;

pub(crate) use self::limits::{Limit, room_for_jobs};

/// Whether there are files to open. Bare WebAssembly has none.
#[cfg(feature = "formats")]
pub(crate) const HAS_FILES: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
