//! What crosses the boundary between a host and a Rust plugin. Authors never name any of it.
//!
//! The only change allowed within a major version is to append a method, with a default body, to
//! [`Algorithm`], and to raise the minor version. The plain structs can never grow.

// The code that `sabi_trait` generates predates these lints.
#![allow(non_local_definitions, clippy::undocumented_unsafe_blocks, clippy::pedantic)]

pub use abi_stable::library::LibHeader;
use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{RBox, RResult, RStr, RString, RVec};
use abi_stable::{StableAbi, declare_root_module_statics, package_version_strings, sabi_trait};

pub use crate::job::{Job, RecordFn};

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
