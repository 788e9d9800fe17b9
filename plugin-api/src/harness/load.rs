//! Opens a shared library and checks that it is a plugin that this host can call.

use std::error::Error;
use std::path::Path;

use abi_stable::StableAbi;
use abi_stable::abi_stability::abi_checking::check_layout_compatibility;
use abi_stable::library::{AbiHeaderRef, ROOT_MODULE_LOADER_NAME_WITH_NUL, RootModule};
use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};

use super::Plugin;
use super::c_entry::{self, CPlugin};
use crate::abi::{BoxedAlgorithm, ModuleRef};

/// Why a file is not a usable plugin.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The system's loader refused the file.
    #[error("it cannot be loaded: {0}")]
    Open(String),
    /// It is a library, but exports no plugin.
    #[error("it is a shared library with no plugin entry symbol")]
    NoEntry,
    /// It belongs to another major version of the ABI.
    #[error("it was built for plugin ABI {0}, and this host has {ours}", ours = env!("CARGO_PKG_VERSION"))]
    Version(String),
    /// Its types differ from the host's.
    #[error("its ABI layout differs from this host's: {0}")]
    Layout(String),
    /// It describes itself in a way that makes no sense.
    #[error("{0}")]
    Declaration(String),
}

impl Plugin {
    /// Loads the plugin at `path`, which stays loaded until the process ends.
    ///
    /// # Errors
    ///
    /// If the file is not a plugin that this host can call.
    ///
    /// # Safety
    ///
    /// This runs the file's code, which can do anything. The file must not change afterwards.
    pub unsafe fn load(path: &Path) -> Result<Self, LoadError> {
        // RTLD_NOW reports a missing symbol here, and not as a crash in the middle of a maze.
        // SAFETY: the caller trusts the file.
        let library = unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map_err(|error| {
            let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
            LoadError::Open(reason.replace(&format!("{}: ", path.display()), ""))
        })?;
        // Unloading would leave abi_stable's layout cache pointing at unmapped memory.
        let library = Box::leak(Box::new(library));
        // SAFETY: the C header gives the symbol of this name this type.
        if let Ok(plugin) = unsafe { library.get::<*const CPlugin>(c_entry::SYMBOL) } {
            // SAFETY: as above.
            return unsafe { c_entry::read(*plugin) }.map(Self::from_c);
        }
        // SAFETY: abi_stable gives the symbol of this name this type.
        let header = unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL) };
        Self::from_rust(instantiate(*header.map_err(|_| LoadError::NoEntry)?)?)
    }
}

/// Does by hand what `RootModule::load_from_file` would, which remembers only its first library
/// and refuses an old plugin once a method has been appended.
fn instantiate(header: AbiHeaderRef) -> Result<BoxedAlgorithm, LoadError> {
    let header =
        header.upgrade().map_err(|_| LoadError::Layout("it uses another version of abi_stable".into()))?;
    let version = header.version_strings();
    let (theirs, ours) = match (version.parsed(), ModuleRef::VERSION_STRINGS.parsed()) {
        (Ok(theirs), Ok(ours)) if theirs.major == ours.major => (theirs, ours),
        _ => return Err(LoadError::Version(version.to_string())),
    };
    let layout = header.layout().ok_or_else(|| LoadError::Layout("it carries no layout to check".into()))?;
    let (older, newer) =
        if theirs.minor < ours.minor { (layout, ModuleRef::LAYOUT) } else { (ModuleRef::LAYOUT, layout) };
    check_layout_compatibility(older, newer).map_err(|report| {
        // The full report runs to thousands of lines.
        let deepest = report.errors.iter().max_by_key(|error| error.stack_trace.len());
        LoadError::Layout(match deepest.and_then(|error| error.stack_trace.last()) {
            Some(field) => {
                format!("it differs at {}", field.expected.to_string().lines().next().unwrap_or("").trim())
            }
            None => "its root module is another type".into(),
        })
    })?;
    // SAFETY: the layouts were just found to agree.
    let module = unsafe { header.unchecked_layout::<ModuleRef>() };
    Ok(module.map_err(|_| LoadError::Declaration("it panicked while loading".into()))?.algorithm()())
}
