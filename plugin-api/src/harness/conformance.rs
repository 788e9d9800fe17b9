//! The conformance suite, for a plugin in this process or in any other.

use super::cases::{Case, cases};
use super::{CarveError, Info, OptionValue, Plugin, StepLog, draw_around, verify};
use crate::Generator;
use crate::layout::PASSAGES;

const STEP_CAP: usize = 1 << 20;

/// Runs the plugin on a case, with a log if given its cap. Returns the buffer and the log.
pub type Carve<'a> = dyn FnMut(&Case, Option<usize>) -> Result<(Vec<u8>, Option<StepLog>), CarveError> + 'a;

/// The smallest case that a plugin fails.
#[derive(Debug)]
pub struct FailedCase {
    /// The case.
    pub case: Case,
    /// What was wrong.
    pub reason: String,
    /// What the plugin carved, or the bare board if it delivered nothing.
    pub drawing: String,
}

/// What a plugin that passed was tried on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passed {
    /// The cases that it carved.
    pub carved: usize,
    /// The cases that it declined.
    pub declined: usize,
}

/// Tries many sizes, masks, entries and seeds with each of `variants`.
///
/// # Errors
///
/// The first case that breaks a maze rule, differs between runs, or has a log that doesn't replay.
/// The last case, if the plugin declines them all.
pub fn run_suite(
    info: &Info,
    variants: &[Vec<OptionValue>],
    carve: &mut Carve,
) -> Result<Passed, Box<FailedCase>> {
    let (cases, mut passed) = (cases(variants), Passed::default());
    for (at, case) in cases.iter().enumerate() {
        match carve(case, None) {
            Err(CarveError::Declined(_)) if passed.carved > 0 || at + 1 < cases.len() => passed.declined += 1,
            Err(CarveError::Declined(reason)) => {
                return Err(bare_failure(case, format!("it declines every case: {reason}")));
            }
            Err(CarveError::Failed(cause)) => return Err(bare_failure(case, cause.0)),
            Ok((first, _)) => {
                check(info, case, &first, carve)?;
                passed.carved += 1;
            }
        }
    }
    Ok(passed)
}

/// For a case in which the plugin delivered nothing to draw.
fn bare_failure(case: &Case, reason: String) -> Box<FailedCase> {
    let (size, mut bare) = (case.board.size(), Vec::new());
    case.board.reset(&mut bare);
    #[expect(
        clippy::redundant_closure_for_method_calls,
        reason = "the method alone is tied to one lifetime"
    )]
    case.board.edit(&mut bare, case.task.entry, None, |grid| grid.open_all());
    Box::new(FailedCase {
        case: case.clone(),
        reason,
        drawing: draw_around(size, &bare, size.position(case.task.entry), 12),
    })
}

/// `first` is what the plugin carved when it was first given the case.
fn check(info: &Info, case: &Case, first: &[u8], carve: &mut Carve) -> Result<(), Box<FailedCase>> {
    let size = case.board.size();
    let failure = |reason: String, at| {
        Box::new(FailedCase { case: case.clone(), reason, drawing: draw_around(size, first, at, 12) })
    };
    let mut run = |most_steps| {
        carve(case, most_steps).map_err(|error| match error {
            CarveError::Failed(cause) => bare_failure(case, cause.0),
            CarveError::Declined(reason) => {
                bare_failure(case, format!("it carved this case once, and then declined it: {reason}"))
            }
        })
    };
    verify(&case.board, &mut first.to_vec(), case.task, info, None)
        .map_err(|violation| failure(violation.to_string(), violation.at))?;

    let compare = |other: &[u8], complaint: &str| match first
        .iter()
        .zip(other)
        .position(|(a, b)| (a ^ b) & PASSAGES != 0)
    {
        Some(index) => {
            let (x, y) = size.position(index);
            Err(failure(format!("{complaint}, first at {x},{y}"), (x, y)))
        }
        None => Ok(()),
    };
    compare(&run(None)?.0, "the same seed gave it two different mazes")?;
    let (recorded, log) = run(Some(STEP_CAP))?;
    compare(&recorded, "its maze is different when it is animated")?;
    let whole_log = log.filter(|log| !log.cut_short);
    whole_log
        .map_or(Ok(()), |log| compare(&log.replay(&case.board), "its step log replays to a different maze"))
}

/// Runs the checks of `mazehost plugin check` on `G`, from the plugin's own tests.
///
/// # Panics
///
/// If a check fails, with the smallest failing case and a drawing of it.
#[track_caller]
pub fn assert_conforms<G: Generator>() {
    let plugin = Plugin::linked::<G>().unwrap_or_else(|error| panic!("{error}"));
    let mut carve = |case: &Case, step_cap: Option<usize>| {
        let (mut cells, mut log) = (Vec::new(), step_cap.map(StepLog::new));
        plugin.carve(&case.board, &case.options, case.task, &mut cells, log.as_mut())?;
        Ok((cells, log))
    };
    if let Err(failure) = run_suite(plugin.info(), &super::option_variants(plugin.info()), &mut carve) {
        panic!("{}\nwith {}\n{}", failure.reason, failure.case.arguments(plugin.info()), failure.drawing);
    }
}
