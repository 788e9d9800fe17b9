//! The host's own work on a maze that its algorithm has carved: crossings, loops and the solution.

use std::sync::Arc;

use mazehost_plugin_api::harness::{Carving, Rule, StepLog, Task, Verified, Violation};
use mazehost_plugin_api::{Grid, Item};

use super::loops::Loops;
use super::seed::{self, Purpose};
use super::setup::{Setup, Site};
use crate::maze::{Annotations, AnyMaze, Cells, Exits, History, Logs, Overpasses, Point, Routes};
use crate::problem::{Problem, ProblemKind, Result};

/// A part of the making of one maze. See [`Factory::watch`](super::Factory::watch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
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

/// A solved maze that add-ons may still change, with the steps that made it if those are wanted.
pub(super) struct Draft {
    pub maze: AnyMaze,
    pub seed: u64,
    /// The items of `maze`, as plugins see them.
    pub plugin_items: Vec<Item>,
    pub logs: Option<Logs>,
}

impl Setup {
    /// The problem of an algorithm whose maze breaks a rule.
    pub(super) fn blame(&self, violation: Violation) -> Problem {
        let cell = Point::from(violation.at);
        // A plugin from before ABI 1.2 is told only of the first exit, so this is no fault of its own.
        let is_further_exit = self.endpoints.more_exits.contains(&cell.index(self.tiling.size()));
        if violation.rule == Rule::SolidEndpoint && is_further_exit {
            return Problem::new(
                ProblemKind::Declined,
                format!("it leaves the exit {cell} solid; name only one exit"),
            );
        }
        Problem::new(ProblemKind::WrongMaze, violation.to_string())
    }

    /// Opens the crossings and the loops in a verified maze, and solves it.
    pub(super) fn finish(
        &self,
        site: &Site,
        seed: u64,
        Carving { buffer, answer, mut log }: Carving,
        Verified { entry, mut exits, lone_floor, .. }: Verified,
        watcher: &dyn Fn(Stage),
    ) -> Result<Draft, Problem> {
        let mut routes = Routes::of_plugin(self.tiling, &site.board, buffer);
        let is_tree = !self.generator.info.may_make_loops;
        let opener = self
            .tiling
            .overpasses()
            .and_then(Overpasses::opener)
            .filter(|_| !self.generator.info.walls_are_final);
        if let Some(open) = opener {
            let mut rng = seed::stream(seed, Purpose::Crossings);
            routes.edit(&site.board, entry, log.as_mut(), |grid| {
                open(grid, &site.placed.features, is_tree, &mut rng);
            });
        }

        let mut loop_log = log.as_ref().map(|log| StepLog::new(log.cap));
        let mut notices = Vec::from_iter(site.placed.notice.clone());
        if self.loops != Loops::None {
            watcher(Stage::Loops);
            let mut rng = seed::stream(seed, Purpose::Loops);
            let open_loops = |grid: &mut Grid| self.loops.open(grid, &mut rng);
            let shortfalls = routes.edit(&site.board, entry, loop_log.as_mut(), open_loops);
            notices.extend(shortfalls);
        }

        watcher(Stage::Solving);
        let size = self.tiling.size();
        // Verifying has pointed every cell of a tree at the entry, and that holds until a wall changes.
        let is_as_verified = opener.is_none() && self.loops == Loops::None;
        let nearest_exit = match exits[..] {
            [only] if is_tree && is_as_verified => only,
            [] => {
                let (farthest, _) = routes.farthest(entry);
                exits.push(farthest);
                farthest
            }
            _ => {
                if is_as_verified {
                    routes.forget();
                }
                let wanted = Exits::of_indexes(exits.iter().copied());
                let nearest = routes.flood(entry, |ring| wanted.first_among(ring).map(|at| ring[at]));
                nearest.expect("a verified maze has a way to each exit") as usize
            }
        };
        let solution = routes.path(entry, nearest_exit);
        let cells = routes.into_cells();
        let annotations = Annotations {
            origin: Some((Arc::clone(&self.origin), seed)),
            outline: self.outside.clone(),
            has_rooms: self.generator.info.may_make_loops,
            source_tiles: lone_floor.map(|tiles| cells.as_tile_map(&tiles)),
            ..Annotations::default()
        };
        let exits = exits.into_iter().map(|exit| Point::at(size, exit)).collect();
        let mut maze =
            AnyMaze::new(cells, Point::at(size, entry), exits, annotations).with_solution(solution);
        maze.notices = notices.into();
        maze.add_items_of_plugin(&answer.items)?;
        let logs = log.zip(loop_log).map(|(carving, loops)| Logs { carving, loops });
        Ok(Draft { maze, seed, plugin_items: answer.items, logs })
    }

    /// The maze, once no add-on is left to change it.
    pub(super) fn seal(&self, site: &Site, Draft { mut maze, logs, .. }: Draft) -> AnyMaze {
        if let Some(logs) = logs {
            let open_grid = Cells::open_grid(self.tiling, &site.board, maze.entry().index(maze.size()));
            let name = &self.generator.algorithm.name;
            maze.history =
                Some(Box::new(History::new(name, &self.generator.info, &logs, &open_grid, &maze.cells)));
        }
        maze
    }
}

impl Draft {
    pub fn task(&self) -> Task {
        let size = self.maze.size();
        Task {
            seed: self.seed,
            entry: self.maze.entry.index(size),
            exit: Some(self.maze.exits[0].index(size)),
        }
    }
}
