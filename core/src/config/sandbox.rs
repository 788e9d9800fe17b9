//! Native code that has run can't be undone, so whatever may have been meant to turn the sandbox on does.

use super::{ConfigFile, RawSetting};
use crate::key;
use crate::problem::Problem;
use crate::text::{boolean, closest, fold_name};

/// Whether this line of a config, which is no setting as it stands, seems to ask for the sandbox. It may be
/// misspelt, or have slipped under a table.
pub(super) fn seems_asked_for(given: &RawSetting) -> bool {
    closest(own_name(given), [key::SANDBOX]).is_some() && is_true(given)
}

/// The same for a line among a plugin's options. Those have names of their own, so only the very name counts.
pub(super) fn is_asked_for_as_option(given: &RawSetting) -> bool {
    fold_name(own_name(given)) == key::SANDBOX && is_true(given)
}

/// Whether `problem` kept the sandbox from being set. A line that can't be read has no key, so there its text decides.
pub(super) fn is_subject_of(problem: &Problem, config: Option<&ConfigFile>) -> bool {
    let line = || config?.text.lines().nth(problem.location()?.line()? - 1);
    problem.key().or_else(line).is_some_and(|text| text.to_lowercase().contains(key::SANDBOX))
}

/// Whether this override would only cancel a config's sandbox, as `--sandbox=$UNSET` would.
pub(super) fn is_empty_override(given: &RawSetting) -> bool {
    fold_name(&given.key) == key::SANDBOX && given.value.to_string_lossy().trim().is_empty()
}

fn own_name(given: &RawSetting) -> &str {
    given.key.rsplit('.').next().unwrap_or_default()
}

fn is_true(given: &RawSetting) -> bool {
    boolean(given.value.to_string_lossy().trim()) == Some(true)
}
