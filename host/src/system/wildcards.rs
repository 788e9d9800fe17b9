//! `*` and `?` in the names of files. A Unix shell fills them in, and those of Windows leave it to the program.

use std::path::PathBuf;

/// Replaces each pattern among `paths` with the files that it matches. One that matches none stays, as it
/// does in a Unix shell.
pub(crate) fn expand_wildcards(paths: &mut Vec<PathBuf>) {
    cfg_select! {
        windows => {
            let expand = |path: PathBuf| matches_of(&path).unwrap_or_else(|| vec![path]);
            *paths = std::mem::take(paths).into_iter().flat_map(expand).collect();
        }
        _ => { let _ = paths; }
    }
}

#[cfg(windows)]
fn matches_of(path: &std::path::Path) -> Option<Vec<PathBuf>> {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?']))?;
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    // On Windows a bracket is a character like any other.
    let found: Vec<_> = glob::glob_with(&pattern.replace('[', "[[]"), options).ok()?.flatten().collect();
    (!found.is_empty()).then_some(found)
}
