//! Checked settings with their plugin loaded: the one place where mazes are made.

use std::sync::Arc;

use mazehost_plugin_api::harness::verify_whole;

use super::finish::Stage;
use super::setup::{BriefedPlugin, Setup};
use super::{MazeSpec, Replay};
use crate::backend::{Algorithm, Batch, Catalog, Info, Launch, Runner};
use crate::maze::{AnyMaze, Maze, Tiling};
use crate::problem::{Notice, Result};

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
    /// That of the algorithm, and then that of each add-on.
    runners: Vec<Runner>,
    watcher: Box<dyn Fn(Stage) + Send>,
    replay: Option<Replay>,
}

impl Factory {
    pub(super) fn new(spec: &MazeSpec, catalog: &Catalog, launch: &Launch) -> Result<Self> {
        let (setup, runners) = Setup::new(spec, catalog, launch)?;
        Ok(Self::running(Arc::new(setup), runners))
    }

    fn running(setup: Arc<Setup>, runners: Vec<Runner>) -> Self {
        Self { setup, runners, watcher: Box::new(|_| {}), replay: None }
    }

    /// Another factory of the same mazes, for another thread.
    ///
    /// # Errors
    ///
    /// If the plugin won't load again.
    pub fn try_clone(&self) -> Result<Self> {
        let runners = self.runners.iter().map(Runner::try_clone).collect::<Result<_>>()?;
        Ok(Self::running(Arc::clone(&self.setup), runners))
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
        &self.setup.generator.algorithm
    }

    /// What the plugin says about itself.
    #[doc(hidden)]
    pub fn info(&self) -> &Info {
        &self.setup.generator.info
    }

    /// The algorithm and then each add-on, with what it says about itself.
    #[doc(hidden)]
    pub fn plugins(&self) -> impl Iterator<Item = (&Algorithm, &Info)> {
        let roles = [&self.setup.generator].into_iter().chain(&self.setup.add_ons);
        roles.map(|role| (&role.algorithm, &role.info))
    }

    /// Its plugins, as a line of success names them. Only one that isn't shipped has its path.
    #[doc(hidden)]
    pub fn credit(&self) -> String {
        self.plugins().map(|(plugin, info)| plugin.credit(info)).collect::<Vec<_>>().join(" + ")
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
        let BriefedPlugin { info, options, brief, .. } = &setup.generator;
        let (generator, add_ons) = self.runners.split_first_mut().expect("there is an algorithm");
        // Where crossings or stairs are placed anew for each maze, no two mazes share a board.
        let mazes_per_board = if setup.tiling.overpasses().is_some() { 1 } else { tasks.len().max(1) };
        for tasks in tasks.chunks(mazes_per_board) {
            let site = setup.site(tasks[0]);
            let tiling = setup.tiling;
            let board = &*site.board;
            let batch = Batch { board, options, tasks, brief, most_steps };
            let mut drafts = Vec::with_capacity(tasks.len());
            generator.carve(batch, |task, mut carving| {
                (self.watcher)(Stage::Verifying);
                let verified = verify_whole(board, &mut carving, task, brief, info).map_err(|violation| {
                    self.replay =
                        carving.log.as_ref().map(|log| Replay::new(tiling, board, task, log, violation));
                    setup.blame(violation)
                })?;
                drafts.push(setup.finish(&site, task.seed, carving, verified, &self.watcher)?);
                Ok(())
            })?;
            for mut draft in drafts {
                for (place, add_on) in add_ons.iter_mut().enumerate() {
                    setup.apply_add_on(place, add_on, &site, &mut draft)?;
                }
                mazes.push(setup.seal(&site, draft));
            }
        }
        Ok(mazes)
    }

    /// How many mazes to ask for at once: enough to pay for the request, and few enough to hold.
    pub(super) fn chunk_len(&self) -> u64 {
        ((1 << 18) / self.setup.board.buffer_len() as u64).clamp(1, 1024)
    }
}
