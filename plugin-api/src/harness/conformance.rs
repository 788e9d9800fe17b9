//! The conformance suite, for a plugin in this process or in any other.

use super::cases::{Case, cases};
use super::{Info, Plugin, PluginError, StepLog, draw_around, verify_tree};
use crate::Generator;
use crate::layout::PASSAGES;

const STEP_CAP: usize = 1 << 20;

/// Runs the plugin on a case, with a log if given its cap. Returns the buffer and the log.
pub type Carve<'a> = dyn FnMut(&Case, Option<usize>) -> Result<(Vec<u8>, Option<StepLog>), PluginError> + 'a;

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

/// Tries many sizes, masks, entries and seeds with each of `variants`, and returns how many.
///
/// # Errors
///
/// The first case that breaks a maze rule, differs between runs, or has a log that doesn't replay.
pub fn run_suite(info: &Info, variants: &[Vec<f64>], carve: &mut Carve) -> Result<usize, Box<FailedCase>> {
    let cases = cases(variants);
    cases.iter().try_for_each(|case| check(info, case, carve))?;
    Ok(cases.len())
}

fn check(info: &Info, case: &Case, carve: &mut Carve) -> Result<(), Box<FailedCase>> {
    let size = case.board.size();
    let failure = |reason: String, cells: &[u8], at| {
        Box::new(FailedCase { case: case.clone(), reason, drawing: draw_around(size, cells, at, 12) })
    };
    let mut run = |step_cap| {
        carve(case, step_cap).map_err(|reason| {
            let mut bare = Vec::new();
            case.board.reset(&mut bare);
            #[expect(
                clippy::redundant_closure_for_method_calls,
                reason = "the method alone is tied to one lifetime"
            )]
            case.board.edit(&mut bare, case.task.entry, None, |grid| grid.open_all());
            failure(reason.0, &bare, size.position(case.task.entry))
        })
    };
    let (first, _) = run(None)?;
    verify_tree(&case.board, &mut first.clone(), case.task, info.may_leave_forest, None)
        .map_err(|violation| failure(violation.to_string(), &first, violation.at))?;

    let compare = |other: &[u8], complaint: &str| match first
        .iter()
        .zip(other)
        .position(|(a, b)| (a ^ b) & PASSAGES != 0)
    {
        Some(index) => {
            let (x, y) = size.position(index);
            Err(failure(format!("{complaint}, first at {x},{y}"), &first, (x, y)))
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
