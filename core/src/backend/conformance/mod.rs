//! Tries a plugin on many small mazes, and times it on a few large ones.

mod judge;
mod measure;

pub use mazehost_plugin_api::harness::Joining;
use mazehost_plugin_api::harness::{Case, Suite, Tally, option_variants};

use self::judge::{Conditions, judge};
pub use self::measure::Measurement;
use super::{
    Algorithm, Info, Isolation, Launch, OptionSetting, OptionValue, Pictures, PluginOutput, Runner,
    option_values, probe, trial_boards,
};
use crate::key;
use crate::maze::{GridKind, Size, Trial, checked_size};
use crate::problem::{Error, Notice, Problem, Result};

/// The default sizes on grids other than squares. They are few, as squares try the algorithm at length.
const BRIEF_SIZES: [(usize, usize); 5] = [(2, 1), (2, 2), (3, 3), (5, 4), (11, 8)];

/// A plugin that carves under one in so many of the usual cases is tried at more sizes.
const FEW_CARVED: usize = 12;

/// A plugin that is open, to be checked and measured.
pub struct PluginCheck {
    runner: Runner,
    launch: Launch,
    info: Info,
    /// The options to measure with.
    options: Vec<OptionValue>,
    pictures: Pictures,
    /// Each set of options to check.
    variants: Vec<Vec<OptionValue>>,
}

/// Which cases to try.
#[derive(Clone, Copy, Debug)]
pub enum Cases<'a> {
    /// Each mask and seed at these sizes, or at the usual ones if there are none.
    OfSizes(&'a [Size]),
    /// The case of this size and number, many times over.
    One(Size, usize),
}

/// Whether a plugin keeps the rules.
#[derive(Clone, Debug)]
pub enum Conformance {
    /// It passed.
    Passed {
        /// The cases that it carved.
        carved: usize,
        /// Each reason for which it declined cases, with their number, commonest first.
        declined: Vec<(String, usize)>,
        /// What the host added to its mazes with no mask and with one, if it may leave a forest.
        joining: Option<[Joining; 2]>,
    },
    /// It declined every case, for these reasons, so nothing is known of it.
    Declined(Vec<(String, usize)>),
    /// The smallest case that it failed.
    Failed {
        /// What was wrong.
        reason: String,
        /// The arguments of `mazehost plugin check` that try only this case, apart from the plugin.
        check_arguments: String,
        /// Whether the case fails by itself too, and not only after the cases before it.
        fails_alone: bool,
        /// The arguments of `mazehost` that make the case, apart from the algorithm, if its maze breaks a
        /// rule and some settings give its board.
        maze_arguments: Option<String>,
        /// What the plugin carved, or the bare board if it delivered nothing. Empty on any grid but squares.
        drawing: String,
    },
}

impl PluginCheck {
    /// Opens the plugin. With no `options`, each value of each flag and choice will be tried, and
    /// each number at both ends of its range.
    ///
    /// # Errors
    ///
    /// If it won't load, or an option is wrong.
    pub fn new(
        algorithm: &Algorithm,
        launch: &Launch,
        options: &[OptionSetting],
        notices: &mut Vec<Notice>,
    ) -> Result<Self> {
        let (runner, info) = Runner::start(algorithm.clone(), launch.clone())?;
        let (values, _) = option_values(algorithm, &info, options, notices).map_err(Error::settings)?;
        let variants = if options.is_empty() { option_variants(&info) } else { vec![values.clone()] };
        let pictures = Pictures::read(&info, &values, notices)?;
        Ok(Self { runner, launch: launch.clone(), info, options: values, pictures, variants })
    }

    /// What the plugin says about itself.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// Runs the cases. Each maze must keep the rules, come out the same twice, and replay from its log.
    /// `watch` is told how many cases are done, and of how many. The usual cases are fewer on other grids
    /// than on squares. If the plugin declines nearly all, it is tried at more sizes, and if all, with other ends.
    ///
    /// # Errors
    ///
    /// If there are no such cases, or the host has trouble of its own.
    pub fn run(
        &mut self,
        grid: GridKind,
        cases: Cases,
        mut watch: impl FnMut(usize, usize),
    ) -> Result<Conformance> {
        let suite = self.suite(grid, cases)?;
        let count = suite.case_count();
        let is_brief = grid.definition().trial() == Trial::Briefly && matches!(cases, Cases::OfSizes([]));
        if is_brief && let Some(reason) = self.refusal(grid) {
            return Ok(Conformance::Declined(vec![(reason, count)]));
        }
        let conditions = Conditions { info: &self.info, grid, pictures: &self.pictures };
        let mut try_suite = |suite: &Suite| {
            let mut done = 0;
            watch(done, suite.case_count());
            judge(&mut self.runner, conditions, suite, !is_brief, &mut || {
                done += 1;
                watch(done, suite.case_count());
            })
        };
        let mut verdict = try_suite(&suite)?;
        if let (Cases::OfSizes(sizes), Ok(Tally { carved, .. })) = (cases, &verdict)
            && (*carved == 0 || (sizes.is_empty() && !is_brief && carved * FEW_CARVED < count))
        {
            let mut wider = suite;
            if sizes.is_empty() {
                wider = suite_on(grid, &Suite::more_sizes(), self.variants.clone());
            }
            if is_brief {
                wider = wider.brief();
            } else if *carved == 0 {
                wider = wider.with_other_ends();
            }
            let second = try_suite(&wider)?;
            if !second.as_ref().is_ok_and(|tally| tally.carved <= *carved) {
                verdict = second;
            }
        }
        Ok(match verdict {
            Ok(Tally { carved: 0, declined, .. }) => Conformance::Declined(declined),
            Ok(Tally { carved, declined, unmasked, masked, .. }) => Conformance::Passed {
                carved,
                declined,
                joining: self.info.may_leave_forest.then_some([unmasked, masked]),
            },
            Err(failed) => Conformance::Failed {
                fails_alone: count == 1 || self.fails_alone(grid, &failed.case)?,
                check_arguments: trial_boards::on_grid(grid, &failed.case.check_arguments(&self.info)),
                maze_arguments: trial_boards::maze_arguments(grid, &failed.case, &self.info)
                    .filter(|_| failed.is_wrong_maze),
                reason: failed.reason,
                drawing: failed.drawing,
            },
        })
    }

    /// Why the plugin declines `grid` as such, whatever the board. If it fails instead, that is ignored
    /// here, as the suite will go on to find the smallest case that fails.
    fn refusal(&mut self, grid: GridKind) -> Option<String> {
        if let Some(reason) = self.info.squares_only() {
            return Some(reason.into());
        }
        probe::refusal(&mut self.runner, &self.info, &self.options, grid).ok().flatten()
    }

    fn suite(&self, grid: GridKind, cases: Cases) -> Result<Suite, Problem> {
        let checked = |size: Size| {
            let checked = checked_size(size.width, size.height)
                .and_then(|_| trial_boards::tiling(grid, size).checked());
            checked.map(|_| size).map_err(|problem| problem.about(key::SIZE))
        };
        match cases {
            Cases::OfSizes([]) if grid.definition().trial() == Trial::Briefly => {
                let sizes = BRIEF_SIZES.map(|(width, height)| Size { width, height });
                Ok(suite_on(grid, &sizes, self.variants.clone()).brief())
            }
            Cases::OfSizes([]) => {
                let sizes = Suite::usual_sizes(&self.info).into_iter().map(checked);
                Ok(suite_on(grid, &sizes.collect::<Result<Vec<_>, _>>()?, self.variants.clone()))
            }
            Cases::OfSizes(sizes) => {
                let sizes = sizes.iter().copied().map(checked).collect::<Result<Vec<_>, _>>()?;
                Ok(suite_on(grid, &sizes, self.variants.clone()))
            }
            Cases::One(size, number) => suite_on(grid, &[checked(size)?], vec![self.options.clone()])
                .with_other_ends()
                .only(number)
                .ok_or_else(|| {
                    Problem::bad_value(format!("{size} has no case {number}"))
                        .remedy("use the number that a failed check printed")
                }),
        }
    }

    /// Tries `case` as a check of only that case would, in a new worker whose prints are dropped.
    fn fails_alone(&self, grid: GridKind, case: &Case) -> Result<bool> {
        // In this process the plugin can't be made to forget the earlier cases.
        if self.launch.isolation == Isolation::InProcess {
            return Ok(true);
        }
        let launch = Launch { output: PluginOutput::default(), ..self.launch.clone() };
        let (mut runner, _) = Runner::start(self.runner.algorithm().clone(), launch)?;
        let suite =
            suite_on(grid, &[case.size], vec![case.options.clone()]).with_other_ends().only(case.number);
        let suite = suite.expect("the case came from a suite");
        let conditions = Conditions { info: &self.info, grid, pictures: &self.pictures };
        Ok(judge(&mut runner, conditions, &suite, true, &mut || {})?.is_err())
    }
}

fn suite_on(grid: GridKind, sizes: &[Size], variants: Vec<Vec<OptionValue>>) -> Suite {
    match grid.definition().trial() {
        Trial::AtLength => Suite::new(sizes, variants),
        Trial::Briefly => Suite::laid(sizes, variants, &|size, open| trial_boards::lay(grid, size, open)),
    }
}
