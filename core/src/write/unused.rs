//! The settings of a style that a run's outputs have no use for.

use super::format::Format;
use crate::draw::Style;
use crate::formats::OutputFormat;
use crate::key;
use crate::problem::{Notice, NoticeKind};
use crate::text::listed;

/// A notice for each setting in `style` that is only for some formats, if `formats` has none of those.
pub(super) fn unused_settings(style: &Style, formats: impl IntoIterator<Item = Format>) -> Vec<Notice> {
    let mut used = Vec::new();
    for facts in formats.into_iter().map(Format::facts) {
        used.extend_from_slice(facts.uses);
        if style.making.cut {
            used.extend_from_slice(facts.uses_as_cut);
        }
    }
    let notice = |key| {
        Notice::new(
            NoticeKind::Ignored,
            format!("`{key}` has no effect, as it is only for {}", users_of(key)),
        )
    };
    style.keys_for_some_formats().filter(|key| !used.contains(key)).map(notice).collect()
}

/// The formats that use the setting `key`, in words.
fn users_of(key: &str) -> String {
    let all = || OutputFormat::ALL.iter().map(|format| format.facts());
    let always = all().filter(|facts| facts.uses.contains(&key)).map(|facts| facts.name.to_owned());
    let as_cut = all().filter(|facts| facts.uses_as_cut.contains(&key));
    let as_cut = as_cut.map(|facts| format!("{} with `{}`", facts.name, key::CUT));
    listed(always.chain(as_cut), "and")
}
