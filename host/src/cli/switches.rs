//! Switches are the flags that take true or false, and `--cut` a few more words. The value may be left out,
//! so something must decide whether the next word is that value.

use std::ffi::{OsStr, OsString};

use mazehost_core::config::{Key, ValueKind, values};
use mazehost_core::draw::CutLines;
use mazehost_core::text::{boolean, closest};
use mazehost_core::{Problem, key};

/// The key of `flag`, if it is a switch.
pub(super) fn key_of(flag: &OsStr) -> Option<&'static Key> {
    let name = flag.to_str()?.strip_prefix("--")?;
    Key::named(name).filter(|key| key.kind == ValueKind::Switch)
}

/// Turns `--perfect false` into `--perfect=false`, and leaves `--perfect config` alone.
pub(super) fn attach_values(arguments: Vec<OsString>) -> Vec<OsString> {
    let mut attached: Vec<OsString> = Vec::new();
    for word in arguments {
        match attached.last_mut() {
            Some(flag) if key_of(flag).is_some_and(|switch| is_value_of(switch, &word)) => {
                flag.extend(["=".into(), word]);
            }
            _ => attached.push(word),
        }
    }
    attached
}

/// Refuses a word after `switch` that it doesn't take.
pub(super) fn vet_value(switch: &Key, word: &str) -> Result<(), Problem> {
    let vetted = if switch.name == key::CUT {
        CutLines::of_setting(word).map(drop)
    } else {
        values::switch(word).map(drop)
    };
    vetted.map_err(|problem| problem.about(switch.name))
}

/// The word alone decides: it is a value if the switch takes it, or if it is a misspelling of one that it takes.
fn is_value_of(switch: &Key, word: &OsStr) -> bool {
    let Some(word) = word.to_str() else { return false };
    let mut values = vec!["true", "false", "yes", "off"];
    if switch.name == key::CUT {
        values.extend(CutLines::WORDS.map(|(value, _)| value));
    }
    boolean(word).is_some() || (word.chars().all(char::is_alphabetic) && closest(word, values).is_some())
}
