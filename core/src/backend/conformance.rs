//! Tries a plugin on many small mazes, and times it on a few large ones.

use std::time::{Duration, Instant};

use mazehost_plugin_api::harness::{Board, CarveError, Case, PluginError, Task, option_variants, run_suite};

use super::{Algorithm, Batch, Carving, Info, Launch, OptionSetting, OptionValue, Runner, option_values};
use crate::maze::{Routes, checked_size};
use crate::problem::{Error, ErrorKind, Notice, Problem, ProblemKind, Result};

/// A plugin that is open, to be checked and measured.
pub struct PluginCheck {
    runner: Runner,
    info: Info,
    /// The options to measure with, and each set of options to check.
    options: Vec<OptionValue>,
    variants: Vec<Vec<OptionValue>>,
}

/// Whether a plugin keeps the rules.
#[derive(Clone, Debug)]
pub enum Conformance {
    /// It passed.
    Passed {
        /// The cases that it carved.
        carved: usize,
        /// The cases that it declined, which were skipped.
        declined: usize,
    },
    /// The smallest case that it failed.
    Failed {
        /// What was wrong.
        reason: String,
        /// The arguments of `mazehost` that make the case again, apart from the algorithm.
        arguments: String,
        /// What the plugin carved, or the bare board if it delivered nothing.
        drawing: String,
    },
}

/// How a plugin does on a square of one size, with no mask.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// The median time for one maze.
    pub time: Duration,
    /// The share of the cells that are dead ends.
    pub dead_ends: f64,
}

impl PluginCheck {
    /// Opens the plugin. With no `options`, each value of each flag and choice will be tried.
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
        Ok(Self { runner, info, options: values, variants })
    }

    /// Each maze must keep the rules, come out the same twice, and come out the same from its log.
    ///
    /// # Errors
    ///
    /// If the host has trouble of its own.
    pub fn run(&mut self) -> Result<Conformance> {
        let mut own_trouble = None;
        let outcome = run_suite(&self.info, &self.variants, &mut |case, most_steps| {
            carve(&mut self.runner, case, most_steps).map(|carving| (carving.buffer, carving.log)).map_err(
                |error| {
                    let problem = &error.problems()[0];
                    if problem.kind() == ProblemKind::Declined {
                        return CarveError::Declined(problem.message().into());
                    }
                    let cause = CarveError::Failed(PluginError(problem.message().into()));
                    own_trouble = Some(error).filter(|error| error.kind() != ErrorKind::Plugin);
                    cause
                },
            )
        });
        own_trouble.map_or(Ok(()), Err)?;
        Ok(outcome.map_or_else(
            |failed| Conformance::Failed {
                arguments: failed.case.arguments(&self.info),
                reason: failed.reason,
                drawing: failed.drawing,
            },
            |passed| Conformance::Passed { carved: passed.carved, declined: passed.declined },
        ))
    }

    /// Carves a square of this `side` once for each of some `seeds`.
    ///
    /// # Errors
    ///
    /// If the plugin fails, or the square is too small or too large.
    pub fn measure(&mut self, side: usize, seeds: std::num::NonZero<u64>) -> Result<Measurement> {
        let size = checked_size(side, side)?;
        let task = Task {
            seed: 0,
            entry: size.index(0, 0),
            exit: (!self.info.exit_is_farthest).then(|| size.index(side - 1, side - 1)),
        };
        let mut case = Case { board: Board::from_fn(size, |_, _| true), task, options: self.options.clone() };
        let (mut times, mut dead_ends) = (Vec::new(), 0);
        for seed in 0..seeds.get() {
            case.task.seed = seed;
            let start = Instant::now();
            let carving = carve(&mut self.runner, &case, None)?;
            times.push(start.elapsed());
            let routes = Routes::verified(&case.board, carving.buffer, case.task, &self.info, None)
                .map_err(|violation| Problem::new(ProblemKind::WrongMaze, violation.to_string()))?;
            dead_ends += routes.into_cells().all().iter().filter(|sides| sides.len() == 1).count();
        }
        times.sort();
        Ok(Measurement {
            time: times[times.len() / 2],
            dead_ends: dead_ends as f64 / (side * side * times.len()) as f64,
        })
    }
}

fn carve(runner: &mut Runner, case: &Case, most_steps: Option<usize>) -> Result<Carving> {
    let mut carved = None;
    runner.carve(
        Batch { board: &case.board, options: &case.options, tasks: &[case.task], most_steps },
        |_, carving| {
            carved = Some(carving);
            Ok(())
        },
    )?;
    Ok(carved.expect("one task gives one maze"))
}
