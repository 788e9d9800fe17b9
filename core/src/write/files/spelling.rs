//! Names that differ, and yet are one to many disks: `a.png` and `A.PNG`, or two ways to write an `é`.

use std::fs;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::resolve::nearest_existing;
use super::staged::hidden_names;

/// A form of `path` that is the same for all the spellings that any disk takes for one.
pub(super) fn folded(path: &Path) -> PathBuf {
    path.to_string_lossy().nfd().flat_map(char::to_uppercase).collect::<String>().into()
}

/// Whether two absolute paths that fold alike lead to one place, which need not exist yet. Only as many
/// parts are compared as the shorter has.
///
/// That depends on the disk and not on the system, so the names are tried out in a hidden folder.
pub(super) fn lead_to_one_place(one: &Path, other: &Path) -> bool {
    let is_one_name = |parts| match parts {
        (Component::Normal(name), Component::Normal(other_name)) if name != other_name => {
            let Ok(trial) = hidden_names().tempdir_in(nearest_existing(one)) else { return false };
            fs::create_dir(trial.path().join(name)).is_ok() && trial.path().join(other_name).exists()
        }
        _ => true,
    };
    one.components().zip(other.components()).all(is_one_name)
}
