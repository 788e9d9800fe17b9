//! Checked settings with their plugin loaded: the one place where mazes are made.

use std::sync::Arc;

use mazehost_plugin_api::harness::{Board, StepLog, Task};

use super::endpoints::Endpoints;
use super::loops::Loops;
use super::seed::{self, Purpose};
use super::{MazeBuilder, MazeSpec, Replay};
use crate::backend::{Algorithm, Batch, Carving, Info, OptionValue, Runner, option_values};
use crate::mask::MaskLayout;
use crate::maze::{Cells, History, Maze, Origin, Point, Routes, Size, steps_of};
use crate::problem::{Error, Notice, Notices, Problem, ProblemKind, Result};

/// The most steps that are recorded of a plugin, or that an animation shows of a solver.
pub const MOST_STEPS: usize = 1 << 22;

/// Makes any number of mazes from the same settings. See [`MazeBuilder::factory`].
pub struct Factory {
    plan: Arc<Plan>,
    runner: Runner,
    watcher: Box<dyn Fn(Stage) + Send>,
    replay: Option<Replay>,
}

/// A part of the making of one maze. See [`Factory::watch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The plugin is at work.
    Carving,
    /// Its maze is checked, and its pieces are joined.
    Verifying,
    /// Loops are opened.
    Loops,
    /// The path is found.
    Solving,
}

/// What all the mazes of a factory share.
struct Plan {
    algorithm: String,
    board: Board,
    endpoints: Endpoints,
    loops: Loops,
    info: Info,
    options: Vec<OptionValue>,
    origin: Arc<Origin>,
    notices: Notices,
}

impl Factory {
    pub(super) fn new(MazeBuilder { spec, catalog, launch }: &MazeBuilder) -> Result<Self> {
        let (mut problems, mut notices, mut about_plugin) = (Vec::new(), Vec::new(), Vec::new());
        let algorithm =
            catalog.find(&spec.algorithm, &mut about_plugin).map_err(|found| problems.push(found)).ok();
        let started = algorithm.map(|algorithm| Runner::start(algorithm, launch.clone()));
        let (mut adapted, mut options) = (None, None);
        if let Some(Ok((runner, info))) = &started {
            adapted =
                spec.adapted_to(&runner.algorithm().name, info).map_err(|found| problems.push(found)).ok();
            options = option_values(runner.algorithm(), info, &spec.options, &mut about_plugin)
                .map_err(|found| problems.extend(found))
                .ok();
        }
        let spec = adapted.as_ref().unwrap_or(spec);
        let loops = Loops::new(spec).map_err(|found| drop(problems.splice(..0, found))).ok();
        let ground = lay_out(spec, &mut notices).map_err(|found| drop(problems.splice(..0, found))).ok();
        notices.append(&mut about_plugin);
        let (Some((board, endpoints)), Some(loops), Some(started), true) =
            (ground, loops, started, problems.is_empty())
        else {
            return Err(Error::settings(problems));
        };
        let (runner, info) = started?;
        let (options, changed) = options.unwrap_or_default();
        let origin = Arc::new(spec.origin(runner.algorithm(), changed, launch));
        let (algorithm, notices) = (runner.algorithm().name.clone(), notices.into());
        let plan = Arc::new(Plan { algorithm, board, endpoints, loops, info, options, origin, notices });
        Ok(Self::running(plan, runner))
    }

    fn running(plan: Arc<Plan>, runner: Runner) -> Self {
        Self { plan, runner, watcher: Box::new(|_| {}), replay: None }
    }

    /// Another factory of the same mazes, for another thread.
    ///
    /// # Errors
    ///
    /// If the plugin won't load again.
    pub fn twin(&self) -> Result<Self> {
        Ok(Self::running(Arc::clone(&self.plan), self.runner.twin()?))
    }

    /// What a user would want to be told about the settings, such as that the mask did not fit.
    pub fn notices(&self) -> &[String] {
        &self.plan.notices.texts
    }

    /// The [`notices`](Self::notices), each with its kind and its remedies.
    pub fn typed_notices(&self) -> &[Notice] {
        &self.plan.notices.typed
    }

    /// The size of its mazes.
    pub fn size(&self) -> Size {
        self.plan.board.size()
    }

    /// The algorithm that was found.
    pub fn algorithm(&self) -> &Algorithm {
        self.runner.algorithm()
    }

    /// What the plugin says about itself.
    pub fn info(&self) -> &Info {
        &self.plan.info
    }

    /// Tells `watcher` of each stage of each maze, as it begins.
    pub fn watch(&mut self, watcher: impl Fn(Stage) + Send + 'static) {
        self.watcher = Box::new(watcher);
    }

    /// Makes the maze of `seed`.
    ///
    /// # Errors
    ///
    /// If the plugin fails, or there is not enough memory.
    pub fn make(&mut self, seed: u64) -> Result<Maze> {
        self.make_one(seed, None)
    }

    /// Makes the maze of `seed` with its [history](Maze::history), for an animation. Past
    /// `most_steps`, which is usually [`MOST_STEPS`], hints are dropped and the rest comes at once.
    ///
    /// # Errors
    ///
    /// As for [`make`](Self::make).
    pub fn make_recorded(&mut self, seed: u64, most_steps: usize) -> Result<Maze> {
        self.make_one(seed, Some(most_steps))
    }

    /// How the plugin went wrong, if the last maze was [recorded](Self::make_recorded) and broke a rule.
    pub fn take_replay(&mut self) -> Option<Replay> {
        self.replay.take()
    }

    fn make_one(&mut self, seed: u64, most_steps: Option<usize>) -> Result<Maze> {
        Ok(self.make_each(&[seed], most_steps)?.remove(0))
    }

    /// Makes a maze for each seed, in order, with one request to the worker.
    pub(super) fn make_each(&mut self, seeds: &[u64], most_steps: Option<usize>) -> Result<Vec<Maze>> {
        let (plan, mut mazes) = (&*self.plan, Vec::with_capacity(seeds.len()));
        let tasks: Vec<_> = seeds.iter().map(|&seed| plan.endpoints.task(&plan.board, seed)).collect();
        (self.watcher)(Stage::Carving);
        self.replay = None;
        let batch = Batch { board: &plan.board, options: &plan.options, tasks: &tasks, most_steps };
        self.runner.carve(batch, |task, Carving { buffer, mut log }| {
            (self.watcher)(Stage::Verifying);
            let routes = Routes::verified(&plan.board, buffer, task, &plan.info, log.as_mut()).map_err(
                |violation| {
                    self.replay = log.as_ref().map(|log| Replay::new(&plan.board, task, log, violation));
                    Problem::new(ProblemKind::WrongMaze, violation.to_string())
                },
            )?;
            mazes.push(plan.finish(task, routes, log, &self.watcher));
            Ok(())
        })?;
        Ok(mazes)
    }

    /// How many mazes to ask for at once: enough to pay for the request, and few enough to hold.
    pub(super) fn chunk_len(&self) -> u64 {
        ((1 << 18) / self.size().buffer_len() as u64).clamp(1, 1024)
    }
}

fn lay_out(spec: &MazeSpec, notices: &mut Vec<Notice>) -> Result<(Board, Endpoints), Vec<Problem>> {
    let size_key = if spec.height == 0 || spec.height > spec.width { "height" } else { "width" };
    let size = spec.size().map_err(|problem| vec![problem.about(size_key)])?;
    let layout =
        MaskLayout::new(size, &spec.masking(), notices).map_err(|problem| vec![problem.about("mask")])?;
    let endpoints = Endpoints::new(&layout, spec.entry, spec.exit)?;
    Ok((layout.board, endpoints))
}

impl Plan {
    /// Opens the loops in a verified maze, and solves it.
    fn finish(&self, task: Task, mut routes: Routes, log: Option<StepLog>, reach: &dyn Fn(Stage)) -> Maze {
        let Task { entry, exit, .. } = task;

        let (mut loop_log, mut notices) = (log.as_ref().map(|log| StepLog::new(log.cap)), Vec::new());
        if self.loops != Loops::None {
            reach(Stage::Loops);
            let mut rng = seed::stream(task.seed, Purpose::Loops);
            notices =
                routes.edit(&self.board, entry, loop_log.as_mut(), |grid| self.loops.open(grid, &mut rng));
        }

        reach(Stage::Solving);
        let exit = match exit {
            // Verifying has already pointed every cell of a tree at the entry.
            Some(exit) if self.loops == Loops::None && !self.info.may_make_loops => exit,
            Some(exit) => {
                routes.flood(entry, |ring| ring.contains(&(exit as u32)).then_some(exit)).unwrap_or(exit)
            }
            None => routes.farthest(entry).0,
        };
        let (solution, cells) = (routes.path(entry, exit), routes.into_cells());
        Maze {
            entry: Point::at(cells.size(), entry),
            exits: vec![Point::at(cells.size(), exit)],
            solution: Some(solution).into(),
            gaps: Vec::new(),
            origin: Some((Arc::clone(&self.origin), task.seed)),
            history: log
                .zip(loop_log)
                .map(|(carving, loops)| Box::new(self.history(&carving, &loops, &cells))),
            has_rooms: self.info.may_make_loops,
            notices: notices.into(),
            cells,
        }
    }

    fn history(&self, carving_log: &StepLog, loop_log: &StepLog, cells: &Cells) -> History {
        let (carving, loops) = steps_of(carving_log, loop_log, cells);
        let Info { summary, description, .. } = self.info.clone();
        History {
            algorithm: self.algorithm.clone(),
            summary,
            description,
            carving,
            loops,
            steps_taken: carving_log.taken,
        }
    }
}
