//! Runs a [`Generator`] on a job, whether it is linked in or lies in a shared library.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::RefCell;
use std::ffi::CStr;
use std::io::{self, Write};
use std::slice::from_raw_parts;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{fmt, panic};

use crate::exchange::Exchange;
use crate::extras::KnownExtras;
use crate::grid::Linked;
use crate::job::Job;
use crate::layout::traits;
use crate::stop::{HostTooOld, NeedsSquares};
use crate::{Generator, Grid, OptionSpec, Options, Rng, layout};

/// What a plugin did wrong, as one line that starts with "it" or "its".
#[derive(Clone, Debug)]
pub struct PluginError(pub String);

impl fmt::Display for PluginError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

thread_local! {
    static PANIC_PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Whether this copy of `std` serves only plugins. If not, its stdout is the program's, and may be locked.
static OWNS_RUNTIME: AtomicBool = AtomicBool::new(false);

/// Takes over the panic hook and stdout, in a shared library or a worker.
#[cfg_attr(all(target_family = "wasm", not(feature = "check")), expect(dead_code))]
pub(crate) fn adopt_runtime() {
    OWNS_RUNTIME.store(true, Relaxed);
    panic::set_hook(Box::new(|info| {
        PANIC_PLACE.set(info.location().map(ToString::to_string));
        flush_prints();
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            let _ = write!(io::stderr(), "backtrace of the plugin:\n{}", own_frames(&backtrace.to_string()));
        }
    }));
}

/// Writes out any `print!` with no newline, which would otherwise stay in a buffer that the host can't reach.
fn flush_prints() {
    if OWNS_RUNTIME.load(Relaxed) {
        let _ = io::stdout().flush();
    }
}

/// Leaves out the frames of the hook and of the host, unless a full backtrace is asked for.
fn own_frames(backtrace: &str) -> &str {
    if std::env::var_os("RUST_BACKTRACE").is_some_and(|style| style == "full") {
        return backtrace;
    }
    // Where the first line that holds `name` starts.
    let line_with = |text: &str, name| Some(text[..text.find(name)?].rfind('\n')? + 1);
    let inner = &backtrace[line_with(backtrace, "panic_fmt").unwrap_or(0)..];
    &inner[..line_with(inner, "do_call").unwrap_or(inner.len())]
}

/// Why a plugin delivered no maze.
#[derive(Clone, Debug)]
pub enum CarveError {
    /// It went wrong.
    Failed(PluginError),
    /// It can't carve this grid, for this reason.
    Declined(String),
}

impl From<PluginError> for CarveError {
    fn from(cause: PluginError) -> Self {
        Self::Failed(cause)
    }
}

/// Why an algorithm that names a direction or a row is declined on a grid that has neither.
pub const NEEDS_SQUARES: &str = "it works by rows or by the compass, so it needs square cells";

/// The [traits](layout::traits) that `G` declares.
pub(crate) const fn traits_of<G: Generator>() -> u32 {
    traits::of(G::MAY_MAKE_LOOPS, G::EXIT_IS_FARTHEST, G::NEEDS_SQUARES)
        | (G::CHOOSES_ENDS as u32 * traits::CHOOSES_ENDS)
        | (G::MAKES_TILE_MAP as u32 * traits::MAKES_TILE_MAP)
        | (G::IS_ADD_ON as u32 * traits::IS_ADD_ON)
        | (G::NO_DEFAULT_MASK as u32 * traits::NO_DEFAULT_MASK)
        | (G::WALLS_ARE_FINAL as u32 * traits::WALLS_ARE_FINAL)
}

/// What `G` declares that only a host of ABI 1.2 can give, if anything.
fn need_for_1_2<G: Generator>() -> Option<&'static str> {
    let needs = [
        (G::IS_ADD_ON, "to be an add-on"),
        (G::MAKES_TILE_MAP, "to make a tile map"),
        (G::OPTIONS.iter().any(OptionSpec::is_picture), "to take a picture"),
        (G::CHOOSES_ENDS, "to choose its own ends"),
        (G::WALLS_ARE_FINAL, "to keep its walls as they are"),
    ];
    needs.into_iter().find_map(|(is_needed, purpose)| is_needed.then_some(purpose))
}

/// Carves one maze with `G`, unless `G` declines it or needs more than the host has.
///
/// # Safety
///
/// `job` and `extras` must keep the promises on the fields of [`Job`] and [`Extras`](crate::job::Extras).
pub(crate) unsafe fn run<G: Generator>(job: &Job, extras: KnownExtras) -> Result<(), CarveError> {
    let is_linked = job.layout == layout::LINKED && extras.links.is_some();
    if job.layout != layout::NUMBER && !is_linked {
        return Err(failed(format!(
            "it knows grid layout {}, not {}; rebuild it",
            layout::NUMBER,
            job.layout
        )));
    }
    if let Some(purpose) = need_for_1_2::<G>().filter(|_| extras.since_1_2.is_none()) {
        return Err(too_old_for(purpose, &extras));
    }
    let needs_abi_1_1 = traits_of::<G>() & traits::NEEDS != 0 || G::OPTIONS.iter().any(OptionSpec::is_text);
    let host_has_abi_1_1 = extras.texts.is_some();
    if needs_abi_1_1 && !host_has_abi_1_1 {
        return Err(too_old());
    }
    let carve = |grid: &mut Grid, rng: &mut Rng, options: Options| {
        let options = Options { specs: G::OPTIONS, ..options };
        if let Some(reason) = G::decline(grid, &options) {
            return Err(CarveError::Declined(reason));
        }
        if grid.is_square() && !grid.is_animated() {
            carve_plain::<G>(grid, rng, &options);
        } else {
            G::carve(grid, rng, &options);
        }
        Ok(())
    };
    // SAFETY: the caller's promise, and the layout is known.
    unsafe { run_on_grid(job, extras, traits_of::<G>(), carve) }
}

/// Carves squares with no animation. If `G::carve` is inlined here, the assertion lets the compiler drop
/// its tests for other grids and for a log.
#[inline(never)]
fn carve_plain<G: Generator>(grid: &mut Grid, rng: &mut Rng, options: &Options) {
    assert!(grid.is_square() && !grid.is_animated());
    G::carve(grid, rng, options);
}

fn failed(cause: String) -> CarveError {
    CarveError::Failed(PluginError(cause))
}

fn too_old() -> CarveError {
    failed("it needs plugin ABI 1.1, and this host has 1.0; upgrade mazehost".into())
}

fn too_old_for(purpose: &str, extras: &KnownExtras) -> CarveError {
    let version = if extras.texts.is_some() { "1.1" } else { "1.0" };
    failed(format!("it needs plugin ABI 1.2 {purpose}, and this host has {version}; upgrade mazehost"))
}

/// Gives `carve` the grid, the random stream, and the values of the options without their declarations. Then
/// it tells the host of the ends and the items. `declared` holds the plugin's [traits].
///
/// # Safety
///
/// As for [`run`], and the job's layout must be one of this crate's.
#[inline]
pub(crate) unsafe fn run_on_grid(
    job: &Job,
    extras: KnownExtras,
    declared: u32,
    carve: impl FnOnce(&mut Grid, &mut Rng, Options) -> Result<(), CarveError> + panic::UnwindSafe,
) -> Result<(), CarveError> {
    let outcome = panic::catch_unwind(|| {
        // SAFETY: the caller vouches for the job and its extras, which outlive all these borrows.
        let linked = unsafe { Linked::of(job, extras.links) };
        // SAFETY: the same.
        let mut exchange = unsafe { Exchange::receive(&extras, declared) };
        // SAFETY: the same.
        let mut grid = unsafe { Grid::new(job, extras.exit.is_some(), &linked, &mut exchange) };
        // SAFETY: the same.
        let values = unsafe { from_raw_parts(job.options, job.option_count as usize) };
        // SAFETY: the same.
        let c_texts = extras.texts.map_or(&[][..], |texts| unsafe { &*texts });
        // SAFETY: the same.
        let read_text = |&text| unsafe { CStr::from_ptr(text) }.to_str().unwrap_or_default();
        let texts: Vec<_> = c_texts.iter().map(read_text).collect();
        let len = grid.table_len();
        // SAFETY: the same.
        let darkness = extras
            .since_1_2
            .map(|given| unsafe { from_raw_parts(given.pictures, given.picture_count * len) });
        let pictures: Vec<_> = darkness.unwrap_or_default().chunks(len).collect();
        let options = Options { specs: &[], values, texts: &texts, pictures: &pictures };
        carve(&mut grid, &mut Rng { state: job.random }, options)?;

        if let Some(reason) = exchange.declined {
            return Err(CarveError::Declined(reason));
        }
        if extras.since_1_2.is_none() && !exchange.new_items().is_empty() {
            return Err(too_old_for("to place items", &extras));
        }
        // SAFETY: the caller's promise.
        unsafe { exchange.send(&extras) };
        Ok(())
    });
    flush_prints();
    outcome.map_err(|payload| error_of_panic(&*payload, PANIC_PLACE.take()))?
}

/// What the payload of a panic means. `place` is the line that panicked, if that is known.
pub(crate) fn error_of_panic(payload: &dyn Any, place: Option<String>) -> CarveError {
    if payload.is::<HostTooOld>() {
        return too_old();
    }
    if payload.is::<NeedsSquares>() {
        return CarveError::Declined(NEEDS_SQUARES.into());
    }
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    failed(match place {
        Some(place) => format!("it panicked at {place}: {message}"),
        None => format!("it panicked: {message}"),
    })
}
