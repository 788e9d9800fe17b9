//! Turns a [`Generator`] into what the ABI asks of a shared library.

use std::ffi::c_void;
use std::marker::PhantomData;

use abi_stable::library::{__call_root_module_loader, CheckTypeLayout, RootModuleResult};
use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{RResult, RStr, RString, RVec, Tuple2};

use crate::Generator;
use crate::abi::{Algorithm, BoxedAlgorithm, Job, LibHeader, Module, ModuleRef, OptionDecl, TextDecl};
use crate::extras::KnownExtras;
use crate::run::{CarveError, adopt_runtime, run, traits_of};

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
        unsafe { carve_for_host::<G>(job, KnownExtras::default()) }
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
        // SAFETY: the caller's promise.
        unsafe { carve_for_host::<G>(job, KnownExtras::read(extras.cast())) }
    }

    fn picture_options(&self) -> RVec<RStr<'static>> {
        G::OPTIONS.iter().filter(|spec| spec.is_picture()).map(|spec| spec.name.into()).collect()
    }

    fn usual_size(&self) -> Tuple2<u32, u32> {
        let (width, height) = G::USUAL_SIZE.unwrap_or_default();
        Tuple2(width.try_into().unwrap_or(u32::MAX), height.try_into().unwrap_or(u32::MAX))
    }
}

/// Runs `G`, and gives the outcome in the form that crosses the ABI.
///
/// # Safety
///
/// As for [`run`].
unsafe fn carve_for_host<G: Generator>(job: &Job, extras: KnownExtras) -> RResult<(), RString> {
    // SAFETY: the caller's promise.
    let Err(error) = (unsafe { run::<G>(job, extras) }) else { return RResult::ROk(()) };
    let message = match (error, extras.declined) {
        (CarveError::Failed(cause), _) => cause.0,
        (CarveError::Declined(reason), Some(declined)) => {
            // SAFETY: the host has this field, and lends it for the call.
            unsafe { declined.write(1) };
            reason
        }
        // This host takes every message for a failure, so the words must tell the difference.
        (CarveError::Declined(reason), None) => format!("it declines this maze: {reason}"),
    };
    RResult::RErr(message.into())
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;
    use crate::abi::Extras;
    use crate::layout::{self, SOLID};
    use crate::{Grid, OptionSpec, Options, Rng};

    /// Declines with what it was told of the exit.
    struct TellsExit;

    impl Generator for TellsExit {
        const SUMMARY: &str = "";

        fn decline(grid: &Grid, _: &Options) -> Option<String> {
            Some(format!("exit {}", grid.exit()?.index()))
        }

        fn carve(_: &mut Grid, _: &mut Rng, _: &Options) {}
    }

    /// Declines with its text option.
    struct TellsText;

    impl Generator for TellsText {
        const SUMMARY: &str = "";
        const OPTIONS: &[OptionSpec] = &[OptionSpec::text("word", "", "default")];

        fn decline(_: &Grid, options: &Options) -> Option<String> {
            Some(options.text("word").into())
        }

        fn carve(_: &mut Grid, _: &mut Rng, _: &Options) {}
    }

    /// The message of `G` on a 2x1 grid, and what is then in `declined`, if the extras say that they
    /// have `size` bytes. All the fields are there, so that a plugin which reads too many shows it.
    fn answer<G: Generator>(layout: u32, size: usize) -> (String, u32) {
        let mut cells = [SOLID; 20];
        cells[4..6].fill(0);
        let job = Job {
            layout,
            width: 2,
            height: 1,
            entry: 4,
            cell_count: 2,
            option_count: 0,
            cells: cells.as_mut_ptr(),
            options: std::ptr::dangling(),
            random: 0,
            record: None,
            log: std::ptr::null_mut(),
        };
        let texts = [c"given".as_ptr()];
        let shapes = [0; 10];
        let offsets = [[0; 8]];
        let mut extras = Extras {
            size: size as u32,
            exit: 5,
            declined: 0,
            text_count: 1,
            texts: texts.as_ptr(),
            shapes: shapes.as_ptr(),
            offsets: offsets.as_ptr(),
            offset_count: 1,
            ..Extras::default()
        };
        // SAFETY: all that the job and the extras point to outlives the call.
        let carved = unsafe { Adapter::<G>(PhantomData).carve_with(&job, (&raw mut extras).cast()) };
        (carved.unwrap_err().into(), extras.declined)
    }

    #[test]
    fn only_the_extras_that_the_hosts_size_covers_are_used() {
        let exit = |size| answer::<TellsExit>(layout::NUMBER, size);
        assert!(exit(offset_of!(Extras, declined) - 1).0.contains("upgrade mazehost"));
        assert_eq!(exit(offset_of!(Extras, declined)), ("it declines this maze: exit 5".into(), 0));
        assert_eq!(exit(offset_of!(Extras, text_count)), ("exit 5".into(), 1));

        let text = |size| answer::<TellsText>(layout::NUMBER, size);
        assert!(text(offset_of!(Extras, shapes) - 1).0.contains("upgrade mazehost"));
        assert_eq!(text(offset_of!(Extras, shapes)), ("given".into(), 1));

        let linked = |size| answer::<TellsExit>(layout::LINKED, size);
        assert!(linked(offset_of!(Extras, offset_count)).0.contains("grid layout"));
        assert_eq!(linked(SIZE_IN_1_1), ("exit 5".into(), 1));
    }

    const SIZE_IN_1_1: usize = offset_of!(Extras, tell);

    #[test]
    fn a_host_of_1_1_is_told_by_name_what_it_lacks() {
        macro_rules! refusal {
            ({ $($constant:item)* } |$grid:pat_param| $carve:expr) => {{
                struct Needy;
                impl Generator for Needy {
                    const SUMMARY: &str = "";
                    $($constant)*
                    fn carve($grid: &mut Grid, _: &mut Rng, _: &Options) {
                        $carve
                    }
                }
                answer::<Needy>(layout::NUMBER, SIZE_IN_1_1)
            }};
        }
        for ((message, declined), purpose) in [
            (
                refusal!(
                    {
                        const CHOOSES_ENDS: bool = true;
                    } | _
                        | {}
                ),
                "to choose its own ends",
            ),
            (
                refusal!(
                    {
                        const MAKES_TILE_MAP: bool = true;
                    } | _
                        | {}
                ),
                "to make a tile map",
            ),
            (
                refusal!(
                    {
                        const IS_ADD_ON: bool = true;
                    } | _
                        | {}
                ),
                "to be an add-on",
            ),
            (
                refusal!(
                    {
                        const OPTIONS: &[OptionSpec] = &[OptionSpec::picture("a", "", "")];
                    } | _
                        | {}
                ),
                "to take a picture",
            ),
            (refusal!({} | grid | grid.place(crate::Item::new("coin", grid.entry()))), "to place items"),
        ] {
            assert_eq!(
                message,
                format!("it needs plugin ABI 1.2 {purpose}, and this host has 1.1; upgrade mazehost")
            );
            assert_eq!(declined, 0);
        }
    }
}
