//! Switches are the flags that take true or false. The value may be left out, so something must decide
//! whether the next word is that value.

use std::ffi::{OsStr, OsString};

use mazehost_core::config::{Key, ValueKind};
use mazehost_core::text::{boolean, closest};

/// The key of `flag`, if it is a switch.
pub(super) fn key_of(flag: &OsStr) -> Option<&'static Key> {
    let name = flag.to_str()?.strip_prefix("--")?;
    Key::named(name).filter(|key| key.kind == ValueKind::Switch)
}

/// Turns `--perfect false` into `--perfect=false`, and leaves `--perfect config` alone. The word alone
/// decides: it is a value if it is true or false, or a misspelling of one of them.
pub(super) fn attach_values(arguments: Vec<OsString>) -> Vec<OsString> {
    let is_misspelt = |word: &str| {
        word.chars().all(char::is_alphabetic) && closest(word, ["true", "false", "yes", "off"]).is_some()
    };
    let mut attached: Vec<OsString> = Vec::new();
    for word in arguments {
        let is_value = word.to_str().is_some_and(|word| boolean(word).is_some() || is_misspelt(word));
        match attached.last_mut() {
            Some(flag) if is_value && key_of(flag).is_some() => flag.extend(["=".into(), word]),
            _ => attached.push(word),
        }
    }
    attached
}
