//! Runs the plugin API's suite of cases on a plugin, wherever that runs.

use std::time::{Duration, SystemTime};

use mazehost_plugin_api::harness::{
    CarveError, Carving, Case, FailedCase, PluginError, Suite, Tally, check_same, run_suite,
};

use crate::backend::{Batch, Info, Pictures, Runner, trial_boards};
use crate::maze::GridKind;
use crate::problem::{Error, ErrorKind, ProblemKind, Result};

/// A board with fewer cells has so few mazes that two seeds from the clock may well give the same one.
const VARIED_CELLS: usize = 16;

type Verdict = Result<Tally, Box<FailedCase>>;

/// What a plugin is tried with, beyond its cases.
#[derive(Clone, Copy)]
pub(super) struct Conditions<'a> {
    pub info: &'a Info,
    pub grid: GridKind,
    /// These take the place of the suite's own picture.
    pub pictures: &'a Pictures,
}

/// Runs the suite. With `tries_later`, one case is then carved in a later second and by a new worker,
/// which catches a seed that is taken from the clock or once for each process.
pub(super) fn judge(
    runner: &mut Runner,
    conditions: Conditions,
    suite: &Suite,
    tries_later: bool,
    advance: &mut dyn FnMut(),
) -> Result<Verdict> {
    let mut host_error = None;
    let mut verdict = run_suite(
        conditions.info,
        suite,
        &mut |case, most_steps| carve(runner, conditions, case, most_steps, &mut host_error),
        advance,
    );
    if tries_later && let Ok(Tally { sample: Some((case, first_maze)), .. }) = &verdict {
        let may_match_by_chance = case.board.cell_count() < VARIED_CELLS && suite.case_count() == 1;
        let attempts = if may_match_by_chance { 4 } else { 1 };
        for _ in 0..attempts {
            await_next_second();
            let mut fresh_runner = runner.try_clone()?;
            let same = check_same(conditions.info, case, first_maze, &mut |case, most_steps| {
                carve(&mut fresh_runner, conditions, case, most_steps, &mut host_error)
            });
            if let Err(failed) = same {
                verdict = Err(failed);
                break;
            }
        }
    }
    host_error.map_or(Ok(verdict), Err)
}

fn await_next_second() {
    // C's `time` may read a coarser clock, which turns a little later.
    const LAG: Duration = Duration::from_millis(20);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    std::thread::sleep(Duration::from_secs(now.as_secs() + 1).saturating_sub(now) + LAG);
}

/// Carves one case for the suite, which takes any error for the plugin's fault. So an error that is the
/// host's own is also left in `host_error`, to be reported in place of a verdict.
fn carve(
    runner: &mut Runner,
    conditions: Conditions,
    case: &Case,
    most_steps: Option<usize>,
    host_error: &mut Option<Error>,
) -> Result<Carving, CarveError> {
    let mut brief = case.brief.clone();
    conditions.pictures.draw_into(&mut brief.pictures, trial_boards::tiling(conditions.grid, case.size));
    let batch =
        Batch { board: &case.board, options: &case.options, tasks: &[case.task], brief: &brief, most_steps };
    let mut carved = None;
    let outcome = runner.carve(batch, |_, carving| {
        carved = Some(carving);
        Ok(())
    });
    let Err(error) = outcome else { return Ok(carved.expect("one task gives one maze")) };
    let kind = error.problems()[0].kind();
    let message = error.problems()[0].message().to_owned();
    if kind == ProblemKind::Declined {
        return Err(CarveError::Declined(message));
    }
    *host_error = (error.kind() != ErrorKind::Plugin).then_some(error);
    Err(CarveError::Failed(PluginError(message)))
}
