//! Whether somebody else could have written a file that is about to be run.

use std::path::Path;

#[cfg(unix)]
const WRITABLE_BY_ALL: u32 = 0o002;

/// Whether only this user, or root, could have put `file` where it is. Only Unix can tell.
pub(crate) fn is_users_own(file: &Path) -> bool {
    cfg_select! {
        unix => {
            use std::os::unix::fs::MetadataExt;
            let is_ours = |owner| owner == 0 || owner == rustix::process::geteuid().as_raw();
            // A dangling link passes here, and is reported when it is opened.
            let target = file.metadata().ok();
            let is_target_safe =
                target.is_none_or(|target| target.mode() & WRITABLE_BY_ALL == 0 && is_ours(target.uid()));
            is_target_safe && file.symlink_metadata().is_ok_and(|link| is_ours(link.uid()))
        }
        _ => file.symlink_metadata().is_ok(),
    }
}

/// Whether whoever could have changed `file` could have changed the running program too. Only Unix can tell.
pub(crate) fn is_as_safe_as_program(file: &Path) -> bool {
    cfg_select! {
        unix => {
            use std::os::unix::fs::MetadataExt;
            let Ok(program) = std::env::current_exe().and_then(std::fs::metadata) else { return false };
            let Ok(link) = file.symlink_metadata() else { return false };
            let Ok(target) = file.metadata() else { return false };
            let has_same_owner = link.uid() == program.uid() && target.uid() == program.uid();
            let is_more_exposed = target.mode() & !program.mode() & WRITABLE_BY_ALL != 0;
            has_same_owner && !is_more_exposed
        }
        _ => file.symlink_metadata().is_ok(),
    }
}
