//! An algorithm that is ready to carve, wherever it runs.

use mazehost_plugin_api::harness::{Plugin, Task};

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
}

impl Runner {
    pub fn start(algorithm: Algorithm, launch: Launch) -> Result<(Self, Info)> {
        let started: Result<(Box<dyn Backend>, Info), Problem> =
            match launch.isolation.worker().filter(|_| algorithm.function.is_none()) {
                None => {
                    let copying = if launch.reloads { Copying::Always } else { Copying::Never };
                    open(&algorithm, copying).map(|plugin| {
                        let info = plugin.info().clone();
                        (Box::new(plugin) as _, info)
                    })
                }
                Some((program, _)) => WorkerBackend::start(program, &algorithm, &launch)
                    .map(|(worker, info)| (Box::new(worker) as _, info)),
            };
        let (backend, info) = started.map_err(|problem| blame(&algorithm, None, problem))?;
        Ok((Self { algorithm, launch, backend }, info))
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
            ProblemKind::Declined if batch.board.links().is_some() => {
                declined(&self.algorithm, "this maze", &problem).remedy(for_any_grid()).into()
            }
            _ => blame(&self.algorithm, Some(batch.tasks[at].seed), problem),
        })
    }
}

impl Algorithm {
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
        let Some(reason) = info.squares_only().filter(|_| grid != GridKind::Square) else { return Ok(()) };
        let reason = Problem::new(ProblemKind::Declined, reason);
        Err(declined(self, &format!("the {grid} grid"), &reason).remedy(for_any_grid()))
    }
}

/// Names the algorithms that take every grid. Only the bundled ones are known without opening a file.
fn for_any_grid() -> String {
    let takes_any =
        |link: fn() -> Result<Plugin, _>| link().is_ok_and(|plugin| plugin.info().squares_only().is_none());
    match BUNDLED.iter().filter(|(_, link)| takes_any(*link)).map(|(name, _)| *name).collect::<Vec<_>>() {
        names if names.is_empty() => "choose an algorithm that `mazehost algos` lists for this grid".into(),
        names => format!("choose from: {}", names.join(", ")),
    }
}

/// A plugin's own words, short and safe to print.
fn cause_of(problem: &Problem) -> String {
    const LONGEST_CAUSE: usize = 400;
    printable(&problem.message().chars().take(LONGEST_CAUSE).collect::<String>())
}

fn declined(algorithm: &Algorithm, what: &str, reason: &Problem) -> Problem {
    Problem::new(ProblemKind::Declined, format!("{} declines {what}: {}", algorithm.name, cause_of(reason)))
        .about(key::ALGO)
}

/// Names the plugin in a problem that is its own.
fn blame(algorithm: &Algorithm, seed: Option<u64>, problem: Problem) -> Error {
    let remedy = match problem.kind() {
        ProblemKind::Declined => {
            return declined(algorithm, "this maze", &problem).remedy("choose another algorithm").into();
        }
        ProblemKind::PluginTimedOut => Remedy::Raise(key::TIMEOUT),
        ProblemKind::PluginUnusable => "rebuild the file or replace it".into(),
        ProblemKind::PluginFailed | ProblemKind::WrongMaze => Remedy::set(key::ALGO, "another algorithm"),
        _ => return problem.into(),
    };
    let name = if algorithm.file.is_some() { algorithm.source() } else { algorithm.to_string() };
    Problem::new(problem.kind(), cause_of(&problem))
        .at(Location::Plugin { name, seed, index: None })
        .remedy(remedy)
        .into()
}
