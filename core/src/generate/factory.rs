//! Checked settings with their plugin loaded: the one place where mazes are made.

use std::sync::Arc;

use super::setup::{Setup, Stage};
use super::{MazeSpec, Replay};
use crate::backend::{Algorithm, Batch, Carving, Catalog, Info, Launch, Runner};
use crate::maze::{AnyMaze, Maze, Routes, Tiling};
use crate::problem::{Notice, Problem, ProblemKind, Result};

/// The most steps that are recorded of a plugin, or that an animation shows of a solver.
#[doc(hidden)]
pub const MOST_STEPS: usize = 1 << 22;

/// Makes any number of mazes from the same settings, which it checks only once. Get one from
/// [`MazeBuilder::factory`](super::MazeBuilder::factory), and give each thread [its own](Self::try_clone).
///
/// ```
/// # use mazehost_core as mazehost;
/// let mut factory = mazehost::Maze::builder().size(20, 20).factory()?;
/// for seed in 0..10 {
///     assert_eq!(factory.make(seed)?.seed(), Some(seed));
/// }
/// # Ok::<(), mazehost::Error>(())
/// ```
pub struct Factory {
    pub(super) setup: Arc<Setup>,
    runner: Runner,
    watcher: Box<dyn Fn(Stage) + Send>,
    replay: Option<Replay>,
}

impl Factory {
    pub(super) fn new(spec: &MazeSpec, catalog: &Catalog, launch: &Launch) -> Result<Self> {
        let (setup, runner) = Setup::new(spec, catalog, launch)?;
        Ok(Self::running(Arc::new(setup), runner))
    }

    fn running(setup: Arc<Setup>, runner: Runner) -> Self {
        Self { setup, runner, watcher: Box::new(|_| {}), replay: None }
    }

    /// Another factory of the same mazes, for another thread.
    ///
    /// # Errors
    ///
    /// If the plugin won't load again.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self::running(Arc::clone(&self.setup), self.runner.try_clone()?))
    }

    /// The name that [`try_clone`](Self::try_clone) had in release 1.1.
    #[doc(hidden)]
    pub fn twin(&self) -> Result<Self> {
        self.try_clone()
    }

    /// What a user would want to be told about the settings, such as that the mask did not fit.
    pub fn notices(&self) -> &[String] {
        &self.setup.notices.texts
    }

    /// The [`notices`](Self::notices), each with its kind and its remedies.
    pub fn typed_notices(&self) -> &[Notice] {
        &self.setup.notices.typed
    }

    /// The grid of its mazes.
    pub fn tiling(&self) -> Tiling {
        self.setup.tiling
    }

    /// The algorithm that was found.
    #[doc(hidden)]
    pub fn algorithm(&self) -> &Algorithm {
        self.runner.algorithm()
    }

    /// What the plugin says about itself.
    #[doc(hidden)]
    pub fn info(&self) -> &Info {
        &self.setup.info
    }

    /// Tells `watcher` of each stage of each maze, as it begins.
    #[doc(hidden)]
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
    #[doc(hidden)]
    pub fn make_recorded(&mut self, seed: u64, most_steps: usize) -> Result<AnyMaze> {
        self.make_one(seed, Some(most_steps))
    }

    /// How the plugin went wrong, if the last maze was [recorded](Self::make_recorded) and broke a rule.
    #[doc(hidden)]
    pub fn take_replay(&mut self) -> Option<Replay> {
        self.replay.take()
    }

    fn make_one(&mut self, seed: u64, most_steps: Option<usize>) -> Result<AnyMaze> {
        Ok(self.make_each(&[seed], most_steps)?.remove(0))
    }

    /// Makes a maze for each seed, in order, with one request to the worker for each board.
    pub(super) fn make_each(&mut self, seeds: &[u64], most_steps: Option<usize>) -> Result<Vec<AnyMaze>> {
        let setup = &*self.setup;
        let mut mazes = Vec::with_capacity(seeds.len());
        let tasks: Vec<_> = seeds.iter().map(|&seed| setup.endpoints.task(&setup.board, seed)).collect();
        (self.watcher)(Stage::Carving);
        self.replay = None;
        // Where crossings or stairs are placed anew for each maze, no two mazes share a board.
        let mazes_per_board = if setup.tiling.overpasses().is_some() { 1 } else { tasks.len().max(1) };
        for tasks in tasks.chunks(mazes_per_board) {
            let site = setup.site(tasks[0]);
            let tiling = setup.tiling;
            let board = &*site.board;
            let batch = Batch { board, options: &setup.options, tasks, most_steps };
            self.runner.carve(batch, |task, Carving { buffer, mut log }| {
                (self.watcher)(Stage::Verifying);
                let verified = Routes::verified(tiling, board, buffer, task, &setup.info, log.as_mut());
                let routes = verified.map_err(|violation| {
                    self.replay = log.as_ref().map(|log| Replay::new(tiling, board, task, log, violation));
                    Problem::new(ProblemKind::WrongMaze, violation.to_string())
                })?;
                mazes.push(setup.finish(&site, task, routes, log, &self.watcher));
                Ok(())
            })?;
        }
        Ok(mazes)
    }

    /// How many mazes to ask for at once: enough to pay for the request, and few enough to hold.
    pub(super) fn chunk_len(&self) -> u64 {
        ((1 << 18) / self.setup.board.buffer_len() as u64).clamp(1, 1024)
    }
}
