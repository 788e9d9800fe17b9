//! A setting as it was typed.

use std::ffi::OsString;

use crate::key;
use crate::problem::Problem;

/// One setting as it was typed, in a config or for a front end.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub struct RawSetting {
    /// A name or an alias from [`KEYS`](super::KEYS), or `options.ALGO.KEY`. A front end may also give
    /// [`SIZE`](Self::SIZE) and [`OPTION`](Self::OPTION).
    pub key: String,
    /// Its value. It need not be UTF-8, for the sake of paths.
    pub value: OsString,
    /// Its line in the config, or `None` if it is from the front end.
    pub(super) line: Option<usize>,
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

/// The number of a line that could not be read as a setting, and why.
pub(super) type BadLine = (usize, Problem);
