//! The two kinds of plugin file, which are told apart by their names alone.

use std::env::consts::DLL_EXTENSION;
use std::path::Path;

/// The earlier kind wins where a folder has both under one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileKind {
    /// A shared library, which is native code.
    Native,
    /// A WebAssembly module. It is never handed to the system's loader, whatever it holds.
    Wasm,
}

impl FileKind {
    /// The kind of a file that is named like a plugin of this system, and is not hidden.
    pub fn in_folder(file: &Path) -> Option<Self> {
        let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let kind = Self::of(file);
        let is_plugin = kind == Self::Wasm || has_extension(file, DLL_EXTENSION);
        (is_plugin && !is_hidden).then_some(kind)
    }

    /// The kind of a file that is to be opened as a plugin, whatever its name.
    pub fn of(file: &Path) -> Self {
        if has_extension(file, "wasm") { Self::Wasm } else { Self::Native }
    }
}

/// Whether `file` is named like a shared library of another system than this.
pub(super) fn is_for_other_system(file: &Path) -> bool {
    let mut others = ["so", "dylib", "dll"].into_iter().filter(|&extension| extension != DLL_EXTENSION);
    others.any(|extension| has_extension(file, extension))
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
