//! The settings that make a maze again.

use std::ffi::OsString;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::text::write_json_line;

/// Config keys and their values. With the size and a seed, they decide a maze.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Map<String, Value>")]
pub(crate) struct Origin {
    pub keys: Map<String, Value>,
    /// The `keys` as JSON. They are encoded once, as every record of a data set repeats them.
    pub json: String,
    /// Settings that only hold on the user's own computer, such as paths, and so are not stored in files.
    /// In a command, each takes the place of the entry of `keys` that has its name.
    pub local: Vec<(&'static str, OsString)>,
}

impl From<Map<String, Value>> for Origin {
    fn from(keys: Map<String, Value>) -> Self {
        let mut line = Vec::new();
        write_json_line(&keys, &mut line).expect("writing JSON to memory can't fail");
        Self { keys, json: String::from_utf8_lossy(line.trim_ascii_end()).into_owned(), local: Vec::new() }
    }
}
