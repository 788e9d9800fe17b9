//! Checked settings with their plugin loaded: the one place where mazes are made.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use mazehost_plugin_api::harness::{Board, StepLog, Task};

use super::endpoints::Endpoints;
use super::loops::Loops;
use super::seed::{self, Purpose};
use super::{MazeBuilder, MazeSpec, Replay};
use crate::backend::{Algorithm, Batch, Carving, Info, OptionValue, Runner, option_values};
use crate::key;
use crate::mask::MaskLayout;
use crate::maze::{AnyMaze, Cells, History, Maze, Origin, Outside, Placed, Point, Routes, Tiling, steps_of};
use crate::problem::{Error, Notice, Notices, Problem, ProblemKind, Result};

/// The most steps that are recorded of a plugin, or that an animation shows of a solver.
pub const MOST_STEPS: usize = 1 << 22;

/// Makes any number of mazes from the same settings. See [`MazeBuilder::factory`].
pub struct Factory {
    pub(super) plan: Arc<Plan>,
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
pub(super) struct Plan {
    algorithm: String,
    pub tiling: Tiling,
    /// With no crossings and no stairs.
    board: Board,
    outside: Option<Arc<Outside>>,
    crossings: Option<f64>,
    endpoints: Endpoints,
    loops: Loops,
    info: Info,
    options: Vec<OptionValue>,
    origin: Arc<Origin>,
    pub notices: Notices,
}

impl Factory {
    pub(super) fn new(MazeBuilder { spec, catalog, launch }: &MazeBuilder) -> Result<Self> {
        let mut problems = Vec::new();
        let mut notices = Vec::new();
        let mut about_plugin = Vec::new();
        let algorithm =
            catalog.find(&spec.algorithm, &mut about_plugin).map_err(|found| problems.push(found)).ok();
        let started = algorithm.map(|algorithm| Runner::start(algorithm, launch.clone()));
        let mut adapted = None;
        let mut options = None;
        if let Some(Ok((runner, info))) = &started {
            problems.extend(runner.algorithm().vet_grid(info, spec.grid).err());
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
        let (Some((MaskLayout { tiling, board, outside, .. }, endpoints)), Some(loops), Some(started), true) =
            (ground, loops, started, problems.is_empty())
        else {
            return Err(Error::settings(problems));
        };
        let (runner, info) = started?;
        let (options, changed) = options.unwrap_or_default();
        let origin = Arc::new(spec.origin(runner.algorithm(), changed, launch));
        let algorithm = runner.algorithm().name.clone();
        let notices = notices.into();
        let plan = Arc::new(Plan {
            algorithm,
            tiling,
            board,
            outside,
            crossings: spec.crossings,
            endpoints,
            loops,
            info,
            options,
            origin,
            notices,
        });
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

    /// The grid of its mazes.
    pub fn tiling(&self) -> Tiling {
        self.plan.tiling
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

    /// Makes the maze of `seed`, on the square grid.
    ///
    /// # Errors
    ///
    /// As for [`make_any`](Self::make_any), or if another grid is set.
    pub fn make(&mut self, seed: u64) -> Result<Maze> {
        self.make_any(seed)?.try_into()
    }

    /// Makes the maze of `seed`, on any grid.
    ///
    /// # Errors
    ///
    /// If the plugin fails, or there is not enough memory.
    pub fn make_any(&mut self, seed: u64) -> Result<AnyMaze> {
        self.make_one(seed, None)
    }

    /// Makes the maze of `seed` with its [history](AnyMaze::history), for an animation. Past
    /// `most_steps`, which is usually [`MOST_STEPS`], hints are dropped and the rest comes at once.
    ///
    /// # Errors
    ///
    /// As for [`make_any`](Self::make_any).
    pub fn make_recorded(&mut self, seed: u64, most_steps: usize) -> Result<AnyMaze> {
        self.make_one(seed, Some(most_steps))
    }

    /// How the plugin went wrong, if the last maze was [recorded](Self::make_recorded) and broke a rule.
    pub fn take_replay(&mut self) -> Option<Replay> {
        self.replay.take()
    }

    fn make_one(&mut self, seed: u64, most_steps: Option<usize>) -> Result<AnyMaze> {
        Ok(self.make_each(&[seed], most_steps)?.remove(0))
    }

    /// Makes a maze for each seed, in order, with one request to the worker for each board.
    pub(super) fn make_each(&mut self, seeds: &[u64], most_steps: Option<usize>) -> Result<Vec<AnyMaze>> {
        let plan = &*self.plan;
        let mut mazes = Vec::with_capacity(seeds.len());
        let tasks: Vec<_> = seeds.iter().map(|&seed| plan.endpoints.task(&plan.board, seed)).collect();
        (self.watcher)(Stage::Carving);
        self.replay = None;
        let has_features = plan.tiling.overpasses().is_some();
        for tasks in tasks.chunks(if has_features { 1 } else { tasks.len().max(1) }) {
            let ground = plan.ground(tasks[0]);
            let tiling = plan.tiling;
            let board = &*ground.board;
            let batch = Batch { board, options: &plan.options, tasks, most_steps };
            self.runner.carve(batch, |task, Carving { buffer, mut log }| {
                (self.watcher)(Stage::Verifying);
                let verified = Routes::verified(tiling, board, buffer, task, &plan.info, log.as_mut());
                let routes = verified.map_err(|violation| {
                    self.replay = log.as_ref().map(|log| Replay::new(tiling, board, task, log, violation));
                    Problem::new(ProblemKind::WrongMaze, violation.to_string())
                })?;
                mazes.push(plan.finish(&ground, task, routes, log, &self.watcher));
                Ok(())
            })?;
        }
        Ok(mazes)
    }

    /// How many mazes to ask for at once: enough to pay for the request, and few enough to hold.
    pub(super) fn chunk_len(&self) -> u64 {
        ((1 << 18) / self.plan.board.buffer_len() as u64).clamp(1, 1024)
    }
}

fn lay_out(spec: &MazeSpec, notices: &mut Vec<Notice>) -> Result<(MaskLayout, Endpoints), Vec<Problem>> {
    let tiling = spec.tiling().map_err(|problem| vec![problem])?;
    if let Some(share) = spec.crossings.filter(|share| !(0.0..=1.0).contains(share)) {
        let problem = Problem::bad_value(format!("{share} is not a fraction from 0 to 1"));
        return Err(vec![problem.about(key::CROSSINGS).remedy("for 10% write 0.1")]);
    }
    notices.extend(spec.unused_by_grid());
    let shape = spec.outline.as_ref().map(|outline| outline.cells(tiling, notices)).transpose();
    let shape = shape.map_err(|problem| vec![problem.about(key::OUTLINE)])?;
    let layout = MaskLayout::new(tiling, &spec.masking(), shape.as_ref(), notices)
        .map_err(|problem| vec![problem.about(key::MASK)])?;
    Endpoints::new(&layout, spec.entry, spec.exit).map(|endpoints| (layout, endpoints))
}

/// What one maze is carved on.
struct Ground<'a> {
    board: Cow<'a, Board>,
    placed: Placed,
}

impl Plan {
    fn ground(&self, task: Task) -> Ground<'_> {
        let Some(overpasses) = self.tiling.overpasses() else {
            return Ground { board: Cow::Borrowed(&self.board), placed: Placed::default() };
        };
        let mut rng = seed::stream(task.seed, Purpose::Features);
        let placed = overpasses.place(self.tiling.bounds(), &self.board, task, self.crossings, &mut rng);
        Ground {
            board: Cow::Owned(self.board.clone().with_links(self.tiling.links(&placed.features))),
            placed,
        }
    }

    /// Opens the crossings and the loops in a verified maze, and solves it.
    fn finish(
        &self,
        ground: &Ground,
        task: Task,
        mut routes: Routes,
        mut log: Option<StepLog>,
        reach: &dyn Fn(Stage),
    ) -> AnyMaze {
        let Task { entry, exit, .. } = task;
        let opener = self.tiling.overpasses().and_then(|overpasses| overpasses.opener());
        let is_tree = !self.info.may_make_loops;
        if let Some(open) = opener {
            let mut rng = seed::stream(task.seed, Purpose::Crossings);
            routes.edit(&ground.board, entry, log.as_mut(), |grid| {
                open(grid, &ground.placed.features, is_tree, &mut rng);
            });
        }

        let mut loop_log = log.as_ref().map(|log| StepLog::new(log.cap));
        let mut notices = Vec::from_iter(ground.placed.notice.clone());
        if self.loops != Loops::None {
            reach(Stage::Loops);
            let mut rng = seed::stream(task.seed, Purpose::Loops);
            notices.extend(
                routes.edit(&ground.board, entry, loop_log.as_mut(), |grid| self.loops.open(grid, &mut rng)),
            );
        }

        reach(Stage::Solving);
        let exit = match exit {
            // Verifying has already pointed every cell of a tree at the entry.
            Some(exit) if self.loops == Loops::None && is_tree && opener.is_none() => exit,
            Some(exit) => {
                routes.flood(entry, |ring| ring.contains(&(exit as u32)).then_some(exit)).unwrap_or(exit)
            }
            None => routes.farthest(entry).0,
        };
        let solution = routes.path(entry, exit);
        let cells = routes.into_cells();
        AnyMaze {
            entry: Point::at(cells.size(), entry),
            exits: vec![Point::at(cells.size(), exit)],
            solution: Some(solution).into(),
            gaps: Vec::new(),
            outline: self.outside.clone(),
            surround: OnceLock::new(),
            tiled: None,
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
