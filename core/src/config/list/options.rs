//! Matches the options of a list with the plugins of all its rows.

use std::collections::BTreeSet;

use super::columns::{Columns, meant_column};
use crate::backend::{Info, OptionSetting, UnclaimedOptions};
use crate::problem::{Notice, NoticeKind, Result};
use crate::text::{fold_name, quoted};
use crate::write::Wish;

/// What each plugin of any row says of itself. One that won't load is left out, as its row will report that.
pub(super) fn plugins_of(wishes: &[Wish]) -> Vec<Info> {
    let mut seen = BTreeSet::new();
    let mut plugins = Vec::new();
    for Wish { builder, .. } in wishes {
        let names = [&builder.spec.algorithm].into_iter().chain(&builder.spec.add_ons);
        for name in names.filter(|&name| seen.insert(name)) {
            let plugin = builder.catalog.find(name, &mut Vec::new()).ok();
            plugins.extend(plugin.and_then(|plugin| plugin.info(&builder.launch).ok()));
        }
    }
    plugins
}

/// Whether `key` is an option of one of the `plugins`, or of a shipped add-on that a row may have forgotten to add.
fn is_option(key: &str, plugins: &[Info]) -> bool {
    let option = OptionSetting { algorithm: None, key: key.into(), value: String::new(), must_exist: true };
    plugins.iter().any(|info| option.is_declared_in(info)) || option.bundled_add_ons().next().is_some()
}

/// Whether the column `key` is an option, or a slip for a column that we know.
pub(super) fn might_be_meant(key: &str, plugins: &[Info]) -> bool {
    is_option(key, plugins) || meant_column(key).is_some()
}

/// Drops the cells of each column that is meant for people, as a class list has for surnames, and says so. A
/// column that looks like a slip stays, to be reported.
pub(super) fn drop_foreign_columns(columns: &Columns, plugins: &[Info], wishes: &mut [Wish]) -> Vec<Notice> {
    let mut notices = Vec::new();
    for key in columns.unsure_options() {
        if might_be_meant(key, plugins) {
            continue;
        }
        for wish in &mut *wishes {
            wish.builder.spec.options.retain(|option| fold_name(&option.key) != fold_name(key));
        }
        let message = format!(
            "the column {} is no key of a config and no option of these plugins, so it is ignored",
            quoted(key)
        );
        let notice =
            Notice::new(NoticeKind::Ignored, message).remedy("put # before its name if that is meant");
        notices.push(if columns.has_names() {
            notice
        } else {
            notice.remedy("rename it `name` if it has your pupils")
        });
    }
    notices
}

/// Refuses any of `options`, which all rows were offered, that none of the `plugins` has.
pub(super) fn vet_shared(options: &[OptionSetting], plugins: &[Info]) -> Result<()> {
    let mut unclaimed = UnclaimedOptions::among(options);
    for info in plugins {
        unclaimed.claim(info);
    }
    unclaimed.finish()
}
