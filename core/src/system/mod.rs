//! All that differs between operating systems. A function holds the code for every system, side by side.

#[cfg(feature = "files")]
pub(crate) mod files;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod libraries;
mod limits;
pub(crate) mod process;
pub(crate) mod streams;
pub(crate) mod trust;
#[cfg(windows)]
mod windows;

pub(crate) use self::limits::Limit;
pub use self::limits::usable_jobs;

/// Whether there are files to open. Bare WebAssembly has none.
#[cfg(feature = "formats")]
pub(crate) const HAS_FILES: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// The remedy for an error that only this system has, or that means something else on it.
pub(crate) fn remedy_for_error(error: &std::io::Error) -> Option<&'static str> {
    const SHARING_VIOLATION: i32 = 32;
    const INVALID_NAME: i32 = 123;
    match error.raw_os_error().filter(|_| cfg!(windows))? {
        SHARING_VIOLATION => Some("close it in the program that has it open"),
        INVALID_NAME => Some("name one file, with none of < > : \" | ? * in its name"),
        _ => None,
    }
}

/// The remedy where `text` has the name of a file that can't be opened, if that name shows the cause.
pub(crate) fn remedy_for_name(text: &str) -> Option<&'static str> {
    // TOML makes a line break of the `\n` in "out\new.png".
    (cfg!(windows) && text.contains(char::is_control))
        .then_some("in a TOML config, write each backslash twice")
}
