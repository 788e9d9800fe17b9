//! Config files, in TOML or as `KEY=VALUE` lines. [`Settings::load`] reads one.

mod file;
mod key_value;
mod keys;
mod list;
mod merge;
mod mixing;
mod precedence;
mod raw;
mod sandbox;
mod settings;
mod toml_file;

pub use self::file::ConfigFile;
#[doc(hidden)]
pub use self::file::{holds_maze, holds_settings};
#[doc(hidden)]
pub use self::keys::{KEYS, Key, Topic};
pub use self::list::{ListDefaults, PuzzleList};
pub use self::merge::Draft;
use self::raw::BadLine;
pub use self::raw::RawSetting;
pub use self::settings::Settings;
#[doc(hidden)]
pub use crate::setting::{ValueKind, values};
