//! What crosses the boundary between a host and a Rust plugin. Authors never name any of it.
//!
//! The only change allowed within a major version is to append a method, with a default body, to
//! [`Algorithm`], and to raise the minor version. The plain structs can never grow, but [`Extras`] can,
//! as it crosses as a bare pointer, and so can the bits of [`Algorithm::traits`].

// The code that `sabi_trait` generates predates these lints.
#![allow(non_local_definitions, clippy::undocumented_unsafe_blocks, clippy::pedantic)]

use std::ffi::c_void;

pub use abi_stable::library::LibHeader;
use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{RBox, RResult, RStr, RString, RVec, Tuple2};
use abi_stable::{StableAbi, declare_root_module_statics, package_version_strings, sabi_trait};

pub use crate::job::{Extras, Job, RecordFn};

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

/// An [`OptionSpec::text`](crate::OptionSpec::text) with a stable layout.
#[repr(C)]
#[derive(Debug, StableAbi)]
pub struct TextDecl {
    pub name: RStr<'static>,
    pub help: RStr<'static>,
    pub default: RStr<'static>,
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

    /// Since 1.1: the bits of [`layout::traits`](crate::layout::traits).
    fn traits(&self) -> u32 {
        0
    }

    /// Since 1.1: the options that [`options`](Self::options) leaves out, as a 1.0 host has no such type.
    fn text_options(&self) -> RVec<TextDecl> {
        RVec::new()
    }

    /// Since 1.1: as [`carve`](Self::carve), with a pointer to [`Extras`].
    ///
    /// # Safety
    ///
    /// `job` and `extras` must keep the promises on their fields.
    unsafe fn carve_with(&self, job: &Job, extras: *mut c_void) -> RResult<(), RString> {
        let _ = extras;
        unsafe { self.carve(job) }
    }

    /// Since 1.2: the names of those [`text_options`](Self::text_options) that are pictures.
    fn picture_options(&self) -> RVec<RStr<'static>> {
        RVec::new()
    }

    /// Since 1.2: the width and the height that suit it best, or zeros.
    fn usual_size(&self) -> Tuple2<u32, u32> {
        Tuple2(0, 0)
    }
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
