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
        let mut words = vec!["mazehost".to_owned()];
        // A window has the size of the whole maze among its keys.
        if self.tiling().kind().takes(key::WIDTH) && !origin.keys.contains_key(key::SIZE) {
            words.push(format!("--size {}", self.tiling().floor_size()));
        }
        words.push(format!("--seed {seed}"));
        let has_no_42 = [key::OUTLINE, key::BLOCK].iter().any(|key| origin.keys.contains_key(*key));
        let default_mask = if has_no_42 { "none" } else { "42" };
        for (key, value) in &origin.keys {
            let is_default = key == key::MASK && value == default_mask;
            let is_replaced_locally = origin.local.iter().any(|(local, _)| local == key);
            if let Value::Object(options) = value {
                for (name, value) in options {
                    words.push(shell_flag("--opt", format!("{name}={}", plain(value))));
                }
            } else if let Value::Array(several) = value {
                words.extend(several.iter().map(|value| shell_flag(&flag(key), plain(value))));
            } else if !is_default && !is_replaced_locally {
                words.push(shell_flag(&flag(key), plain(value)));
            }
        }
        words.extend(origin.local.iter().map(|(key, value)| shell_flag(&flag(key), value)));
        Some(words.join(" "))
    }
}
