//! The command line that makes a maze again.

use serde_json::Value;

use crate::key;
use crate::maze::AnyMaze;
use crate::text::shell_flag;

impl AnyMaze {
    /// The `mazehost` command that makes this maze again, for a shell, if its settings are known.
    pub fn command(&self) -> Option<String> {
        let (origin, seed) = self.annotations.origin.as_ref()?;
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let flag = |key: &str| format!("--{}", key.replace('_', "-"));
        let size =
            self.tiling().kind().takes(key::WIDTH).then(|| format!(" --size {}", self.tiling().floor_size()));
        let mut words = vec![format!("mazehost{} --seed {seed}", size.unwrap_or_default())];
        let usual_mask = if origin.keys.contains_key(key::OUTLINE) { "none" } else { "42" };
        for (key, value) in &origin.keys {
            match value {
                Value::Object(options) => words.extend(
                    options.iter().map(|(key, value)| shell_flag("--opt", format!("{key}={}", plain(value)))),
                ),
                _ if key == key::MASK && value == usual_mask
                    || origin.local.iter().any(|(local, _)| local == key) => {}
                _ => words.push(shell_flag(&flag(key), plain(value))),
            }
        }
        words.extend(origin.local.iter().map(|(key, value)| shell_flag(&flag(key), value)));
        Some(words.join(" "))
    }
}
