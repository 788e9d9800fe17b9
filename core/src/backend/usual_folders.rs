//! Where plugins are sought unasked.

use std::path::{Path, PathBuf};

use super::algorithm::FolderKind;

const PLUGINS: &str = "plugins";

/// The folders, first to last. They need not exist.
pub(super) fn all() -> Vec<(PathBuf, FolderKind)> {
    let listed = std::env::var_os("MAZEHOST_PLUGINS").unwrap_or_default();
    let listed = std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
    let mut folders: Vec<_> = listed.map(|folder| (folder, FolderKind::FromEnvironment)).collect();

    let program = std::env::current_exe().ok();
    let beside_program = program.as_deref().and_then(folder_beside);
    // In the folder of a download, those two are one.
    let is_at_home = beside_program.as_deref().is_some_and(|beside| is_same(beside, PLUGINS.as_ref()));
    let kind_here = if is_at_home { FolderKind::BesideProgram } else { FolderKind::InWorkingDirectory };
    folders.push((PLUGINS.into(), kind_here));

    if let Some(data) = dirs::data_dir() {
        folders.push((data.join("mazehost").join(PLUGINS), FolderKind::UsersData));
    }
    if let Some(beside) = beside_program.filter(|_| !is_at_home) {
        folders.push((beside, FolderKind::BesideProgram));
    }
    if let Some(prefix) = program.as_deref().and_then(Path::parent).and_then(Path::parent) {
        folders.push((prefix.join("lib").join("mazehost").join(PLUGINS), FolderKind::Installed));
    }
    folders
}

/// The folder of plugins beside the file of `program`, which may have been started through a link.
fn folder_beside(program: &Path) -> Option<PathBuf> {
    let file = if program.is_symlink() { program.canonicalize().ok()? } else { program.to_owned() };
    Some(file.with_file_name(PLUGINS))
}

fn is_same(folder: &Path, other: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| other.canonicalize().is_ok_and(|other| folder == other))
}
