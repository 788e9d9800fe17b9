//! An algorithm that is ready to carve, wherever it runs.

use mazehost_plugin_api::harness::Task;

use super::bundled::BUNDLED;
use super::in_process::{Copying, open};
use super::worker::WorkerBackend;
use super::{Algorithm, Backend, Batch, Carving, Info, Launch};
use crate::key;
use crate::maze::GridKind;
use crate::problem::{Error, Location, Problem, ProblemKind, Remedy, Result};
use crate::text::printable;

pub(crate) struct Runner {
    algorithm: Algorithm,
    launch: Launch,
    backend: Box<dyn Backend>,
    is_add_on: bool,
}

impl Runner {
    pub fn start(algorithm: Algorithm, launch: Launch) -> Result<(Self, Info)> {
        let started = Self::start_backend(&algorithm, &launch);
        let (backend, info) = started.map_err(|problem| blame(&algorithm, false, None, problem))?;
        Ok((Self { algorithm, launch, backend, is_add_on: info.is_add_on }, info))
    }

    fn start_backend(algorithm: &Algorithm, launch: &Launch) -> Result<(Box<dyn Backend>, Info), Problem> {
        // A registered function exists only in this process, so no worker can run it.
        if let Some((program, _)) = launch.isolation.worker()
            && algorithm.function.is_none()
        {
            let (worker, info) = WorkerBackend::start(program, algorithm, launch)?;
            return Ok((Box::new(worker), info));
        }
        let copying = if launch.reloads { Copying::Always } else { Copying::Never };
        let (plugin, backend) = open(algorithm, copying, launch)?;
        Ok((backend, plugin.info().clone()))
    }

    /// Starts the same algorithm once more.
    pub fn try_clone(&self) -> Result<Self> {
        Self::start(self.algorithm.clone(), self.launch.clone()).map(|(runner, _)| runner)
    }

    pub fn algorithm(&self) -> &Algorithm {
        &self.algorithm
    }

    /// Carves each task and hands it to `accept`, which may find fault with it.
    pub fn carve(
        &mut self,
        batch: Batch,
        mut accept: impl FnMut(Task, Carving) -> Result<(), Problem>,
    ) -> Result<()> {
        let carved = self.backend.carve(batch, &mut accept);
        carved.map_err(|(at, problem)| match problem.kind() {
            ProblemKind::Declined if self.is_add_on => self
                .algorithm
                .declined("this maze", &problem)
                .about(key::ADD)
                .remedy(Remedy::Unset(key::ADD))
                .into(),
            ProblemKind::Declined if batch.board.links().is_some() => {
                self.algorithm.declined("this maze", &problem).remedy(any_grid_remedy()).into()
            }
            _ => blame(&self.algorithm, self.is_add_on, Some(batch.tasks[at].seed), problem),
        })
    }

    /// Carves the one task of each batch. A failure comes with the index of its batch, and names no plugin yet.
    pub fn carve_each(
        &mut self,
        batches: &[Batch],
        mut accept: impl FnMut(Task, Carving) -> Result<(), Problem>,
    ) -> Result<(), (usize, Problem)> {
        self.backend.carve_each(batches, &mut accept)
    }
}

impl Algorithm {
    /// The error for a problem that this algorithm caused in the maze of `seed`.
    pub(crate) fn blame(&self, seed: u64, problem: Problem) -> Error {
        blame(self, false, Some(seed), problem)
    }

    /// The problem that this plugin declines `what`, for a `reason` of its own.
    pub(crate) fn declined(&self, what: &str, reason: &Problem) -> Problem {
        let message = format!("{} declines {what}: {}", self.name, cause_of(reason));
        Problem::new(ProblemKind::Declined, message).about(key::ALGO)
    }

    /// Opens the plugin, and returns what it says about itself.
    ///
    /// # Errors
    ///
    /// If it won't load.
    pub fn info(&self, launch: &Launch) -> Result<Info> {
        Runner::start(self.clone(), launch.clone()).map(|(_, info)| info)
    }

    /// Refuses a grid that the plugin says it can't carve.
    pub(crate) fn vet_grid(&self, info: &Info, grid: GridKind) -> Result<(), Problem> {
        if grid != GridKind::Square
            && let Some(reason) = info.squares_only()
        {
            let reason = Problem::new(ProblemKind::Declined, reason);
            let problem = self.declined(&format!("the {grid} grid"), &reason);
            return Err(if info.is_add_on {
                problem.about(key::ADD).remedy(Remedy::Unset(key::GRID))
            } else {
                problem.remedy(any_grid_remedy())
            });
        }
        Ok(())
    }
}

/// Advises the algorithms that take every grid. Only the bundled ones are known without opening a file.
fn any_grid_remedy() -> String {
    let mut names = Vec::new();
    for (name, link) in BUNDLED {
        if link().is_ok_and(|plugin| plugin.info().squares_only().is_none()) {
            names.push(*name);
        }
    }
    if names.is_empty() {
        "choose an algorithm that `mazehost algos` lists for this grid".into()
    } else {
        format!("choose from: {}", names.join(", "))
    }
}

/// A plugin's own words, short and safe to print.
fn cause_of(problem: &Problem) -> String {
    const LONGEST_CAUSE: usize = 400;
    printable(&problem.message().chars().take(LONGEST_CAUSE).collect::<String>())
}

/// Adds the plugin's name and a remedy to a problem that the plugin caused. Any other is left as it is.
fn blame(algorithm: &Algorithm, is_add_on: bool, seed: Option<u64>, problem: Problem) -> Error {
    let remedy = match problem.kind() {
        ProblemKind::Declined => {
            return algorithm.declined("this maze", &problem).remedy("choose another algorithm").into();
        }
        ProblemKind::PluginTimedOut => Remedy::Raise(key::TIMEOUT),
        ProblemKind::PluginUnusable => "rebuild the file or replace it".into(),
        ProblemKind::PluginFailed | ProblemKind::WrongMaze if is_add_on => Remedy::Unset(key::ADD),
        ProblemKind::PluginFailed | ProblemKind::WrongMaze => Remedy::set(key::ALGO, "another algorithm"),
        _ => return problem.into(),
    };
    let name = if algorithm.file.is_some() { algorithm.source() } else { algorithm.to_string() };
    Problem::new(problem.kind(), cause_of(&problem))
        .at(Location::Plugin { name, seed, index: None })
        .remedy(remedy)
        .into()
}
