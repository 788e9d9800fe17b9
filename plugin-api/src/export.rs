//! Turns a [`Generator`] into what the ABI asks for.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::panic;

use abi_stable::library::{__call_root_module_loader, CheckTypeLayout, RootModuleResult};
use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{RResult, RStr, RString, RVec};

use crate::abi::{Algorithm, BoxedAlgorithm, Job, LibHeader, Module, ModuleRef, OptionDecl};
use crate::{Generator, Grid, Options, Rng, layout};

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

pub(crate) extern "C" fn boxed<G: Generator>() -> BoxedAlgorithm {
    BoxedAlgorithm::from_value(Adapter::<G>(PhantomData), TD_Opaque)
}

thread_local! {
    static PANIC_PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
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
        if job.layout != layout::NUMBER {
            return RResult::RErr(
                format!("it knows grid layout {}, not {}; rebuild it", layout::NUMBER, job.layout).into(),
            );
        }
        let outcome = panic::catch_unwind(|| {
            // SAFETY: the caller vouches for the job, which outlives both borrows.
            let (mut grid, values) = unsafe {
                (Grid::new(job), std::slice::from_raw_parts(job.options, job.option_count as usize))
            };
            G::carve(&mut grid, &mut Rng { state: job.random }, &Options { specs: G::OPTIONS, values });
        });
        outcome.map_err(|payload| describe_panic(&*payload).into()).into()
    }
}

fn describe_panic(payload: &dyn Any) -> String {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    match PANIC_PLACE.take() {
        Some(place) => format!("it panicked at {place}: {message}"),
        None => format!("it panicked: {message}"),
    }
}
