//! Which lines of a config give way to a front end's own settings.

use super::{Key, RawSetting};
use crate::key;
use crate::problem::fraction;
use crate::text::{boolean, fold_name};

/// Drops each line of `file` whose key is among the `overrides`, or that would conflict with one.
pub(super) fn drop_overruled(file: &mut Vec<RawSetting>, overrides: &[RawSetting]) {
    let mut keys: Vec<_> = overrides.iter().filter_map(|given| Some(Key::named(&given.key)?.name)).collect();
    if overrides.iter().any(asks_for_perfect) {
        keys.extend([key::LOOPS, key::BRAID]);
    }
    file.retain(|given| Key::named(&given.key).is_none_or(|key| !keys.contains(&key.name)));
    if overrides.iter().any(asks_for_loops) {
        file.retain(|given| !asks_for_perfect(given));
    }
}

fn asks_for_perfect(given: &RawSetting) -> bool {
    let value = given.value.to_string_lossy();
    let before_comment = value.split('#').next().unwrap_or_default();
    fold_name(&given.key) == key::PERFECT && boolean(before_comment.trim()) == Some(true)
}

fn asks_for_loops(given: &RawSetting) -> bool {
    [key::LOOPS, key::BRAID].contains(&given.key.as_str())
        && fraction(given.value.to_string_lossy().trim()).is_ok_and(|share| share > 0.0)
}
