//! Runs the plugin API's suite of cases on a plugin, wherever that runs.

use std::time::{Duration, SystemTime};

use mazehost_plugin_api::harness::{
    CarveError, Case, FailedCase, PluginError, StepLog, Suite, Tally, check_same, run_suite,
};

use crate::backend::{Batch, Carving, Info, Runner};
use crate::problem::{Error, ErrorKind, ProblemKind, Result};

/// A smaller case has so few mazes that two seconds of the clock may well give the same one.
const VARIED_CELLS: usize = 16;

type Verdict = Result<Tally, Box<FailedCase>>;

/// Runs the suite. With `tries_later`, one case is then carved in a later second and by a new worker,
/// which catches a seed that is taken from the clock or once for each process.
pub(super) fn judge(
    runner: &mut Runner,
    info: &Info,
    suite: &Suite,
    tries_later: bool,
    advance: &mut dyn FnMut(),
) -> Result<Verdict> {
    let mut trouble = None;
    let mut verdict =
        run_suite(info, suite, &mut |case, cap| carve(runner, case, cap, &mut trouble), advance);
    if tries_later && let Ok(Tally { sample: Some((case, first)), .. }) = &verdict {
        for _ in 0..if case.board.cell_count() < VARIED_CELLS && suite.case_count() == 1 { 4 } else { 1 } {
            await_next_second();
            let mut twin = runner.try_clone()?;
            let same = check_same(case, first, &mut |case, cap| carve(&mut twin, case, cap, &mut trouble));
            if let Err(failed) = same {
                verdict = Err(failed);
                break;
            }
        }
    }
    trouble.map_or(Ok(verdict), Err)
}

fn await_next_second() {
    // C's `time` may read a coarser clock, which turns a little later.
    const LAG: Duration = Duration::from_millis(20);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    std::thread::sleep(Duration::from_secs(now.as_secs() + 1).saturating_sub(now) + LAG);
}

/// An error that is the host's own, and so no verdict on the plugin, is also left in `trouble`.
fn carve(
    runner: &mut Runner,
    case: &Case,
    most_steps: Option<usize>,
    trouble: &mut Option<Error>,
) -> Result<(Vec<u8>, Option<StepLog>), CarveError> {
    let batch = Batch { board: &case.board, options: &case.options, tasks: &[case.task], most_steps };
    let mut carved = None;
    let outcome = runner.carve(batch, |_, Carving { buffer, log }| {
        carved = Some((buffer, log));
        Ok(())
    });
    let Err(error) = outcome else { return Ok(carved.expect("one task gives one maze")) };
    let kind = error.problems()[0].kind();
    let message = error.problems()[0].message().to_owned();
    if kind == ProblemKind::Declined {
        return Err(CarveError::Declined(message));
    }
    *trouble = Some(error).filter(|error| error.kind() != ErrorKind::Plugin);
    Err(CarveError::Failed(PluginError(message)))
}
