//! Settings from flags and from a config file in either syntax, merged once.

mod key_value;
pub(crate) mod keys;
mod merge;
mod settings;
mod toml_file;
pub(crate) mod values;

use std::ffi::OsString;

pub(crate) use merge::{OPTION_FLAG, SIZE_FLAG};
pub(crate) use settings::{Settings, holds_maze};

/// One setting as it was typed, in a flag or in a file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Given {
    pub key: String,
    pub value: OsString,
    /// Its line in the config, or `None` for a flag.
    pub line: Option<usize>,
}

/// A line that could not be read as a setting, and why.
type BadLine = (usize, String);
