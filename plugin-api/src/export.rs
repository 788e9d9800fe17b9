//! Turns a [`Generator`] into what the ABI asks for.

use std::marker::PhantomData;
use std::panic;

use abi_stable::library::{__call_root_module_loader, CheckTypeLayout, RootModuleResult};
use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{RResult, RStr, RString, RVec};

use crate::Generator;
use crate::abi::{Algorithm, BoxedAlgorithm, Job, LibHeader, Module, ModuleRef, OptionDecl};
use crate::run::{PANIC_PLACE, run};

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
        panic::set_hook(Box::new(|info| PANIC_PLACE.set(info.location().map(ToString::to_string))));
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
        G::OPTIONS.iter().map(declare).collect()
    }

    fn may_leave_forest(&self) -> bool {
        G::MAY_LEAVE_FOREST
    }

    unsafe fn carve(&self, job: &Job) -> RResult<(), RString> {
        // SAFETY: the caller's promise.
        unsafe { run::<G>(job) }.map_err(|error| error.0.into()).into()
    }
}
