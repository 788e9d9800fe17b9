//! The settings that make a maze again.

use std::ffi::OsString;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{MazeBuilder, Place};
use crate::geometry::Size;
use crate::plugin::Algorithm;
use crate::text::{shell_flag, write_json_line};

/// Config keys and their values. With the size and a seed, they decide a maze.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Map<String, Value>")]
pub(crate) struct Origin {
    keys: Map<String, Value>,
    /// Encoded once, as every record of a data set repeats it.
    pub json: String,
    /// Flags that only the command line needs, as they hold on this machine alone. Each replaces a key.
    local: Vec<(&'static str, OsString)>,
}

impl From<Map<String, Value>> for Origin {
    fn from(keys: Map<String, Value>) -> Self {
        let mut line = Vec::new();
        write_json_line(&keys, &mut line).expect("memory takes any JSON");
        Self { keys, json: String::from_utf8_lossy(line.trim_ascii_end()).into_owned(), local: Vec::new() }
    }
}

impl Origin {
    pub fn new(settings: &MazeBuilder, algorithm: &Algorithm, options: Map<String, Value>) -> Self {
        let place = |place: Place| (place != Place::Corner).then(|| place.to_string().into());
        let keys: [(&str, Option<Value>); _] = [
            ("algo", Some(algorithm.as_typed().into())),
            ("options", (!options.is_empty()).then_some(options.into())),
            ("entry", place(settings.entry)),
            ("exit", place(settings.exit)),
            ("perfect", settings.perfect.map(Value::from)),
            ("loops", settings.loops.map(Value::from)),
            ("braid", settings.braid.map(Value::from)),
            ("mask", Some(settings.mask.to_string().into())),
            ("mask_invert", settings.mask_invert.then_some(true.into())),
            ("mask_scale", settings.mask_scale.map(|scale| scale.to_string().into())),
            ("mask_at", settings.mask_at.map(|corner| corner.to_string().into())),
        ];
        let keys: Map<_, _> =
            keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect();
        let local = [
            ("mask", settings.mask.file().map(Into::into)),
            ("plugins", algorithm.folder_to_name().map(Path::as_os_str).map(Into::into)),
            ("timeout", settings.launch.timeout.map(|limit| limit.as_secs_f64().to_string().into())),
        ];
        Self {
            local: local.into_iter().filter_map(|(key, value)| Some((key, value?))).collect(),
            ..keys.into()
        }
    }

    /// The command line that makes the maze of `seed`.
    pub fn command(&self, size: Size, seed: u64) -> String {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let flag = |key: &str| format!("--{}", key.replace('_', "-"));
        let mut words = vec![format!("mazehost --size {}x{} --seed {seed}", size.width, size.height)];
        for (key, value) in &self.keys {
            match value {
                Value::Object(options) => words.extend(
                    options.iter().map(|(key, value)| shell_flag("--opt", format!("{key}={}", plain(value)))),
                ),
                _ if key == "mask" && value == "42" || self.local.iter().any(|(local, _)| local == key) => {}
                _ => words.push(shell_flag(&flag(key), plain(value))),
            }
        }
        words.extend(self.local.iter().map(|(key, value)| shell_flag(&flag(key), value)));
        words.join(" ")
    }
}
