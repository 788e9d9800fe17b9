//! What crosses the boundary between a host and a Rust plugin. Authors never name any of it.
//!
//! The only change allowed within a major version is to append a method, with a default body, to
//! [`Algorithm`], and to raise the minor version. The plain structs can never grow.

// The code that `sabi_trait` generates predates these lints.
#![allow(non_local_definitions, clippy::undocumented_unsafe_blocks, clippy::pedantic)]

use std::ffi::c_void;

pub use abi_stable::library::LibHeader;
use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{RBox, RResult, RStr, RString, RVec};
use abi_stable::{StableAbi, declare_root_module_statics, package_version_strings, sabi_trait};

/// Adds one step to the host's log: its kind, the index of its cell, and a direction from 0 to 3.
pub type RecordFn = unsafe extern "C" fn(log: *mut c_void, kind: u8, cell: u32, dir: u8);

/// One maze to carve. C plugins get the same struct. Its pointers live until `carve` returns.
#[repr(C)]
#[derive(Debug, StableAbi)]
pub struct Job {
    /// The [layout number](crate::layout::NUMBER) of `cells` and of the log.
    pub layout: u32,
    pub width: u32,
    pub height: u32,
    /// The index of the entry in `cells`.
    pub entry: u32,
    /// How many cells are open.
    pub cell_count: u32,
    pub option_count: u32,
    /// `(height + 2) * (width + 1) + 1` bytes that nobody else touches during the call.
    pub cells: *mut u8,
    /// `option_count` values, in the order of their declarations. Never null.
    pub options: *const f64,
    /// The state of the random stream.
    pub random: u64,
    /// Null unless the host wants steps. Call it on the calling thread only.
    pub record: Option<unsafe extern "C" fn(log: *mut c_void, kind: u8, cell: u32, dir: u8)>,
    pub log: *mut c_void,
}

/// An [`OptionSpec`](crate::OptionSpec) with a stable layout.
#[repr(C)]
#[derive(Debug, StableAbi)]
pub struct OptionDecl {
    pub name: RStr<'static>,
    pub help: RStr<'static>,
    pub kind: u32,
    pub default: f64,
    pub min: f64,
    pub max: f64,
    pub choices: RVec<RStr<'static>>,
}

/// A [`Generator`](crate::Generator) with a stable layout.
#[sabi_trait]
pub trait Algorithm: Send + Sync {
    fn summary(&self) -> RStr<'static>;

    fn description(&self) -> RStr<'static>;

    fn options(&self) -> RVec<OptionDecl>;

    fn may_leave_forest(&self) -> bool;

    /// Carves one maze, or says why it could not. Several threads may call it at once.
    ///
    /// # Safety
    ///
    /// `job` must keep the promises on its fields.
    #[sabi(last_prefix_field)]
    unsafe fn carve(&self, job: &Job) -> RResult<(), RString>;
}

pub type BoxedAlgorithm = Algorithm_TO<'static, RBox<()>>;

/// What a plugin exports.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = ModuleRef)))]
#[sabi(missing_field(panic))]
pub struct Module {
    #[sabi(last_prefix_field)]
    pub algorithm: extern "C" fn() -> BoxedAlgorithm,
}

impl RootModule for ModuleRef {
    declare_root_module_statics! {ModuleRef}
    const BASE_NAME: &'static str = "mazehost_plugin";
    const NAME: &'static str = "mazehost_plugin";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}
