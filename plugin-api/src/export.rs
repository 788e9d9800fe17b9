//! Turns a [`Generator`] into what the ABI asks for.

use std::ffi::c_void;
use std::marker::PhantomData;

use abi_stable::library::{__call_root_module_loader, CheckTypeLayout, RootModuleResult};
use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{RResult, RStr, RString, RVec};

use crate::Generator;
use crate::abi::{
    Algorithm, BoxedAlgorithm, Extras, Job, LibHeader, Module, ModuleRef, OptionDecl, TextDecl,
};
use crate::run::{CarveError, adopt_runtime, run, traits_of};

/// Makes a [`Generator`] the plugin of this library. Use it once, in a `cdylib`.
#[macro_export]
macro_rules! export {
    ($generator:ty) => {
        // The symbol that `abi_stable` looks for.
        #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
        static MAZEHOST_PLUGIN: $crate::abi::LibHeader = $crate::header::<$generator>();
    };
}

#[doc(hidden)]
pub const fn header<G: Generator>() -> LibHeader {
    extern "C" fn load<G: Generator>() -> RootModuleResult {
        // A shared library has its own copy of `std`, so this leaves the host's hook alone.
        adopt_runtime();
        __call_root_module_loader(|| Module { algorithm: boxed::<G> }.leak_into_prefix())
    }
    // SAFETY: `load` returns a `ModuleRef`.
    unsafe { LibHeader::from_constructor::<ModuleRef>(load::<G>, CheckTypeLayout::Yes) }
}

extern "C" fn boxed<G: Generator>() -> BoxedAlgorithm {
    BoxedAlgorithm::from_value(Adapter::<G>(PhantomData), TD_Opaque)
}

struct Adapter<G>(PhantomData<fn() -> G>);

impl<G: Generator> Algorithm for Adapter<G> {
    fn summary(&self) -> RStr<'static> {
        G::SUMMARY.into()
    }

    fn description(&self) -> RStr<'static> {
        G::DESCRIPTION.into()
    }

    fn options(&self) -> RVec<OptionDecl> {
        let declare = |spec: &crate::OptionSpec| OptionDecl {
            name: spec.name.into(),
            help: spec.help.into(),
            kind: spec.kind,
            default: spec.default,
            min: spec.min,
            max: spec.max,
            choices: spec.choices.iter().map(|&choice| choice.into()).collect(),
        };
        G::OPTIONS.iter().filter(|spec| !spec.is_text()).map(declare).collect()
    }

    fn may_leave_forest(&self) -> bool {
        G::MAY_LEAVE_FOREST
    }

    unsafe fn carve(&self, job: &Job) -> RResult<(), RString> {
        // SAFETY: the caller's promise.
        let carved = unsafe { run::<G>(job, None) }.map_err(|error| match error {
            CarveError::Failed(cause) => cause.0,
            CarveError::Declined(reason) => format!("it declines this maze: {reason}"),
        });
        carved.map_err(RString::from).into()
    }

    fn traits(&self) -> u32 {
        traits_of::<G>()
    }

    fn text_options(&self) -> RVec<TextDecl> {
        let declare = |spec: &crate::OptionSpec| TextDecl {
            name: spec.name.into(),
            help: spec.help.into(),
            default: spec.default_text.into(),
        };
        G::OPTIONS.iter().filter(|spec| spec.is_text()).map(declare).collect()
    }

    unsafe fn carve_with(&self, job: &Job, extras: *mut c_void) -> RResult<(), RString> {
        // SAFETY: the caller's promise, and every host that calls this knows all of these fields.
        let extras = unsafe { &mut *extras.cast::<Extras>() };
        // SAFETY: the caller's promise.
        let carved = unsafe { run::<G>(job, Some(extras)) }.map_err(|error| match error {
            CarveError::Failed(cause) => cause.0,
            CarveError::Declined(reason) => {
                extras.declined = 1;
                reason
            }
        });
        carved.map_err(RString::from).into()
    }
}
