//! The problems of a file that can't be used as a plugin.

pub(super) use crate::backend::unusable;
use crate::problem::Problem;

pub(super) fn other_version(theirs: impl std::fmt::Display) -> Problem {
    let ours = <mazehost_plugin_api::abi::ModuleRef as abi_stable::library::RootModule>::VERSION_STRINGS;
    unusable(format!("it was built for plugin ABI {theirs}, and this host has {ours}"))
}

pub(super) fn other_layout(how: impl std::fmt::Display) -> Problem {
    unusable(format!("its ABI layout differs from this host's: {how}"))
}
