//! Checked settings with their plugin loaded: the one place where mazes are made.

use std::sync::Arc;

use mazehost_plugin_api::harness::{Board, Info, StepLog, Task, verify_tree};
use mazehost_plugin_api::layout::{PASSAGES, SOLID};

use super::endpoints::Endpoints;
use super::loops::Loops;
use super::{MazeBuilder, Origin};
use crate::error::{Cause, Problem};
use crate::geometry::{Size, checked_size};
use crate::mask::MaskLayout;
use crate::maze::History;
use crate::plugin::{Algorithm, Carving, Runner, option_values};
use crate::seed::{self, Purpose};
use crate::solve::flood;
use crate::{Maze, Point, Result};

/// Makes any number of mazes from the same settings. See [`MazeBuilder::factory`].
pub struct Factory {
    plan: Arc<Plan>,
    runner: Runner,
    /// Is told each stage of each maze.
    pub(crate) watcher: Box<dyn Fn(Stage) + Send>,
}

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Carving,
    Verifying,
    Loops,
    Solving,
    Writing,
}

struct Plan {
    algorithm: String,
    board: Board,
    endpoints: Endpoints,
    loops: Loops,
    info: Info,
    options: Vec<f64>,
    origin: Arc<Origin>,
    notices: Vec<String>,
}

impl Factory {
    pub(super) fn new(settings: &MazeBuilder) -> Result<Self> {
        let (mut problems, mut notices) = (Vec::new(), Vec::new());
        let ground = lay_out(settings, &mut notices).map_err(|found| problems.extend(found)).ok();
        let loops = Loops::new(settings).map_err(|found| problems.extend(found)).ok();
        let algorithm = settings
            .catalog
            .find(&settings.algorithm, &mut notices)
            .map_err(|found| problems.push(found))
            .ok();
        let started = algorithm.map(|algorithm| Runner::start(algorithm, settings.launch.clone()));
        let options = started.iter().flatten().next().and_then(|(runner, info)| {
            option_values(runner.algorithm(), info, &settings.options, &mut notices)
                .map_err(|found| problems.extend(found))
                .ok()
        });
        let (Some((board, endpoints)), Some(loops), Some(started), true) =
            (ground, loops, started, problems.is_empty())
        else {
            return Err(Cause::Settings(problems).into());
        };
        let (runner, info) = started?;
        let (options, changed) = options.unwrap_or_default();
        let origin = Arc::new(Origin::new(settings, runner.algorithm(), changed));
        let algorithm = runner.algorithm().name.clone();
        let plan = Arc::new(Plan { algorithm, board, endpoints, loops, info, options, origin, notices });
        Ok(Self { plan, runner, watcher: Box::new(|_| {}) })
    }

    /// Another factory of the same mazes, for another thread.
    pub(crate) fn twin(&self) -> Result<Self> {
        Ok(Self { plan: Arc::clone(&self.plan), runner: self.runner.twin()?, watcher: Box::new(|_| {}) })
    }

    /// What a user would want to be told about the settings, such as that the mask did not fit.
    pub fn notices(&self) -> &[String] {
        &self.plan.notices
    }

    /// Makes the maze of `seed`.
    ///
    /// # Errors
    ///
    /// If the plugin fails, or there is not enough memory.
    pub fn make(&mut self, seed: u64) -> Result<Maze> {
        self.make_one(seed, None)
    }

    /// Makes the maze of `seed`, with the story of its making if given a cap on its steps.
    pub(crate) fn make_one(&mut self, seed: u64, step_cap: Option<usize>) -> Result<Maze> {
        let mut made = None;
        self.make_each(&[seed], step_cap, |maze| made = Some(maze))?;
        Ok(made.expect("one seed gives one maze"))
    }

    /// Makes a maze for each seed, in order, with one request to the worker.
    pub(crate) fn make_each(
        &mut self,
        seeds: &[u64],
        step_cap: Option<usize>,
        mut take: impl FnMut(Maze),
    ) -> Result<()> {
        let plan = &*self.plan;
        let tasks: Vec<_> = seeds
            .iter()
            .map(|&seed| Task { seed, entry: plan.endpoints.draw(&plan.board, seed).0 })
            .collect();
        (self.watcher)(Stage::Carving);
        self.runner.carve(&plan.board, &plan.options, &tasks, step_cap, |task, carving| {
            plan.finish(task, carving, &self.watcher).map(&mut take)
        })
    }

    /// How many mazes to ask for at once: enough to pay for the request, and few enough to hold.
    pub(crate) fn chunk_len(&self) -> u64 {
        ((1 << 18) / self.size().buffer_len() as u64).clamp(1, 1024)
    }

    pub(crate) fn info(&self) -> &Info {
        &self.plan.info
    }

    pub(crate) fn size(&self) -> Size {
        self.plan.board.size()
    }

    pub(crate) fn algorithm(&self) -> &Algorithm {
        self.runner.algorithm()
    }
}

fn lay_out(settings: &MazeBuilder, notices: &mut Vec<String>) -> Result<(Board, Endpoints), Vec<Problem>> {
    let size_key = if settings.height == 0 || settings.height > settings.width { "height" } else { "width" };
    let size = checked_size(settings.width, settings.height)
        .map_err(|message| vec![Problem::new(size_key, message)])?;
    let layout =
        MaskLayout::new(size, settings, notices).map_err(|message| vec![Problem::new("mask", message)])?;
    let endpoints = Endpoints::new(&layout, settings.entry, settings.exit)?;
    Ok((layout.board, endpoints))
}

impl Plan {
    /// Verifies what the plugin carved, opens the loops and solves it.
    fn finish(
        &self,
        task: Task,
        Carving { mut cells, mut log }: Carving,
        reach: &dyn Fn(Stage),
    ) -> Result<Maze, String> {
        reach(Stage::Verifying);
        let size = self.board.size();
        verify_tree(&self.board, &mut cells, task, self.info.may_leave_forest, log.as_mut())
            .map_err(|fault| fault.to_string())?;
        let (entry, exit) = self.endpoints.draw(&self.board, task.seed);

        let mut loop_log = log.as_ref().map(|log| StepLog::new(log.cap));
        let mut notices = Vec::new();
        if self.loops != Loops::None {
            reach(Stage::Loops);
            for cell in &mut cells {
                *cell = if *cell & PASSAGES == 0 { SOLID } else { *cell & PASSAGES };
            }
            let mut rng = seed::stream(task.seed, Purpose::Loops);
            notices =
                self.board.edit(&mut cells, entry, loop_log.as_mut(), |grid| self.loops.open(grid, &mut rng));
        }

        reach(Stage::Solving);
        let exit = match exit {
            // Verifying has already pointed every cell of a tree at the entry.
            Some(exit) if self.loops == Loops::None => exit,
            Some(exit) => {
                flood::until(&mut cells, size, entry, |ring| ring.contains(&(exit as u32)).then_some(exit))
                    .unwrap_or(exit)
            }
            None => flood::farthest(&mut cells, size, entry).0,
        };
        let solution = flood::path(&cells, size, entry, exit);
        flood::clear(&mut cells);

        let history = log.zip(loop_log).map(|(carving, loops)| History {
            algorithm: self.algorithm.clone(),
            summary: self.info.summary.clone(),
            description: self.info.description.clone(),
            carving,
            loops,
        });
        Ok(Maze {
            size,
            cells,
            entry: Point::at(size, entry),
            exits: vec![Point::at(size, exit)],
            solution: Some(solution),
            gaps: Vec::new(),
            origin: Some((Arc::clone(&self.origin), task.seed)),
            history,
            notices,
        })
    }
}
