//! What lets one test run on every system. The tests spell things as Linux does.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::path::Path;

/// `text` with each `.so` in it changed to the extension of a shared library here.
pub fn native(text: &str) -> String {
    let mut parts = text.split(".so");
    let mut changed = parts.next().unwrap().to_owned();
    for part in parts {
        let is_extension = !part.starts_with(char::is_alphanumeric);
        changed += if is_extension { DLL_SUFFIX } else { ".so" };
        changed += part;
    }
    changed
}

/// Whether `printed` has `words`. On Windows, either kind of slash will do for the other.
pub fn has_words(printed: &str, words: &str) -> bool {
    with_slashes(printed).contains(&with_slashes(&native(words)))
}

pub fn with_slashes(text: &str) -> String {
    text.replace(std::path::MAIN_SEPARATOR, "/")
}

/// The file that cargo makes of the shared library `name`.
pub fn library_file(name: &str) -> String {
    format!("{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"))
}

/// A name with these very bytes on Linux. Other systems take only text, and get the nearest that there is.
pub fn name_of_bytes(bytes: &[u8]) -> OsString {
    cfg_select! {
        target_os = "linux" => std::os::unix::ffi::OsStringExt::from_vec(bytes.into()),
        _ => String::from_utf8_lossy(bytes).replace('\n', " ").into(),
    }
}

/// Whether no process has `folder` as its working folder.
pub fn is_deserted(folder: &Path) -> bool {
    cfg_select! {
        windows => {
            use std::os::windows::fs::OpenOptionsExt;
            const DELETE: u32 = 0x1_0000;
            const MAY_BE_FOLDER: u32 = 0x200_0000;
            // A process holds its working folder open, and lets nobody delete it.
            std::fs::File::options().access_mode(DELETE).custom_flags(MAY_BE_FOLDER).open(folder).is_ok()
        }
        _ => processes_in(folder) == 0,
    }
}

/// How many processes have `folder` as their working folder. Windows can't tell.
pub fn processes_in(folder: &Path) -> usize {
    let folder = folder.canonicalize().unwrap();
    if cfg!(target_os = "linux") {
        let is_in_folder = |process: &std::fs::DirEntry| {
            std::fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd == folder)
        };
        std::fs::read_dir("/proc").unwrap().flatten().filter(is_in_folder).count()
    } else {
        let mut lsof = std::process::Command::new("lsof");
        super::Run::of(lsof.args(["-t", "-a", "-d", "cwd"]).arg(folder)).stdout.lines().count()
    }
}

/// How the program tells of a plugin that has touched memory which is not its own.
pub const SEGFAULT: &str =
    if cfg!(windows) { "an access violation" } else { "a segmentation fault (SIGSEGV)" };
