//! Settings from a config file in either syntax, and from a front end, merged once.

mod file;
mod key_value;
mod keys;
mod merge;
mod mixing;
mod precedence;
mod settings;
mod toml_file;
pub mod values;

use std::ffi::OsString;

pub use self::file::{ConfigFile, holds_maze};
pub use self::keys::{KEYS, Key, Topic, ValueKind};
pub use self::merge::Draft;
pub use self::settings::Settings;
use crate::key;
use crate::problem::Problem;

/// One setting as it was typed, in a config or for a front end.
#[derive(Clone, Debug, PartialEq)]
pub struct RawSetting {
    /// A name or an alias from [`KEYS`], or `options.ALGO.KEY`. A front end may also give
    /// [`SIZE`](Self::SIZE) and [`OPTION`](Self::OPTION).
    pub key: String,
    /// Its value. It need not be UTF-8, for the sake of paths.
    pub value: OsString,
    /// Its line in the config, or `None` if it is from the front end.
    line: Option<usize>,
}

impl RawSetting {
    /// The key of `WIDTHxHEIGHT`.
    pub const SIZE: &str = key::SIZE;
    /// The key of `KEY=VALUE`, for an option of whichever algorithm runs.
    pub const OPTION: &str = key::OPT;

    /// A setting that beats the config's.
    pub fn new(key: impl Into<String>, value: impl Into<OsString>) -> Self {
        Self { key: key.into(), value: value.into(), line: None }
    }
}

/// A line that could not be read as a setting, and why.
type BadLine = (usize, Problem);
