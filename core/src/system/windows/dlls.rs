//! Finds out why a DLL won't load. Windows gives only a number, which names no file.

use std::collections::HashSet;
use std::error::Error as _;
use std::path::Path;

use libloading::os::windows::{LOAD_LIBRARY_AS_DATAFILE, Library};
use object::read::pe::PeFile64;
use object::{Architecture, FileKind, Object, ObjectSection};
use windows_sys::Win32::Foundation::{ERROR_DLL_INIT_FAILED, ERROR_NOACCESS};

const OWN_ARCHITECTURE: Architecture =
    if cfg!(target_arch = "aarch64") { Architecture::Aarch64 } else { Architecture::X86_64 };

/// What is wrong with the DLL at `path`, if that can be told.
pub(in crate::system) fn diagnose(path: &Path, error: &libloading::Error) -> Option<String> {
    const TRUNCATED: &str = "the file is truncated";
    // Windows catches a crash in the code that a DLL starts with, and its versions tell of that differently.
    // `libloading` has the number of the error only in words.
    let words = error.source()?.to_string();
    if [ERROR_NOACCESS, ERROR_DLL_INIT_FAILED].iter().any(|number| words.ends_with(&format!(" {number})"))) {
        return Some("it crashed while loading, or its DllMain gave up".into());
    }
    if !cfg!(target_pointer_width = "64") {
        return None;
    }
    let bytes = std::fs::read(path).ok()?;
    if FileKind::parse(&*bytes) == Ok(FileKind::Pe32) {
        return Some("it is a 32-bit DLL, and this program is 64-bit".into());
    }
    let Ok(dll) = PeFile64::parse(&*bytes) else { return Some(TRUNCATED.into()) };
    if dll.architecture() != OWN_ARCHITECTURE {
        return Some("it was built for another kind of processor".into());
    }
    if dll.sections().any(|section| section.data().is_err()) {
        return Some(TRUNCATED.into());
    }
    let missing = missing_dlls(path);
    let (verb, pronoun) = match missing.len() {
        0 => return None,
        1 => ("is", "it"),
        _ => ("are", "them"),
    };
    Some(format!(
        "it needs {}, which {verb} not found; put {pronoun} beside the plugin, or link with `-static`",
        missing.join(" and ")
    ))
}

/// The DLLs that are neither beside `plugin` nor where Windows looks. Those beside it may need more in turn.
fn missing_dlls(plugin: &Path) -> Vec<String> {
    let mut missing = Vec::new();
    let mut seen = HashSet::new();
    let mut to_read = vec![plugin.to_owned()];
    while let Some(dll) = to_read.pop() {
        for name in needed_by(&dll).unwrap_or_default() {
            if !seen.insert(name.to_lowercase()) {
                continue;
            }
            let beside = plugin.with_file_name(&name);
            if beside.is_file() {
                to_read.push(beside);
            } else if !is_found_by_windows(&name) {
                missing.push(name);
            }
        }
    }
    missing
}

/// The names of the DLLs that the one at `path` imports from.
fn needed_by(path: &Path) -> Option<Vec<String>> {
    let bytes = std::fs::read(path).ok()?;
    let table = PeFile64::parse(&*bytes).ok()?.import_table().ok()??;
    let mut descriptors = table.descriptors().ok()?;
    let mut names = Vec::new();
    while let Some(descriptor) = descriptors.next().ok()? {
        let name = table.name(descriptor.name.get(object::LittleEndian)).ok()?;
        names.push(String::from_utf8_lossy(name).into_owned());
    }
    Some(names)
}

fn is_found_by_windows(name: &str) -> bool {
    // Such a name stands for a part of Windows itself, and is no file.
    let is_alias = name.to_lowercase().starts_with("api-ms-");
    // SAFETY: a library that is loaded as data runs no code.
    is_alias || unsafe { Library::load_with_flags(name, LOAD_LIBRARY_AS_DATAFILE) }.is_ok()
}
