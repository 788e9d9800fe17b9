//! What all the mazes of a factory share, and the host's own work on each: before the plugin and after it.

use std::borrow::Cow;
use std::sync::Arc;

use mazehost_plugin_api::Grid;
use mazehost_plugin_api::harness::{Board, StepLog, Task};

use super::MazeSpec;
use super::advice::with_tried_remedies;
use super::endpoints::Endpoints;
use super::loops::Loops;
use super::seed::{self, Purpose};
use crate::backend::{Catalog, Info, Launch, OptionValue, Runner, option_values};
use crate::key;
use crate::mask::MaskLayout;
use crate::maze::{
    Annotations, AnyMaze, Cells, History, Logs, Origin, Outside, Overpasses, PlacedFeatures, Point, Routes,
    Tiling,
};
use crate::problem::{Error, Notice, Notices, Problem, Result};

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

/// Settings that have been checked, against each other and against their plugin.
pub(super) struct Setup {
    algorithm: String,
    pub tiling: Tiling,
    /// The open cells. Crossings and stairs differ from maze to maze, and are added by [`site`](Self::site).
    pub board: Board,
    outside: Option<Arc<Outside>>,
    crossings: Option<f64>,
    pub endpoints: Endpoints,
    loops: Loops,
    pub info: Info,
    pub options: Vec<OptionValue>,
    origin: Arc<Origin>,
    pub notices: Notices,
}

/// What one maze is carved on: the board, with any crossings or stairs of its own.
pub(super) struct Site<'a> {
    pub board: Cow<'a, Board>,
    placed: PlacedFeatures,
}

impl Setup {
    /// Checks `spec` and starts its plugin. It goes on after a problem, so that all are reported at once.
    pub fn new(spec: &MazeSpec, catalog: &Catalog, launch: &Launch) -> Result<(Self, Runner)> {
        // The plugin comes first, as what it says of itself may change the settings.
        let mut plugin_problems = Vec::new();
        let mut plugin_notices = Vec::new();
        let found = catalog.find(&spec.algorithm, &mut plugin_notices).map_err(|problem| vec![problem]);
        let algorithm = noting_problems(found, &mut plugin_problems);
        let started = algorithm.map(|algorithm| Runner::start(algorithm, launch.clone()));
        let mut adapted = None;
        let mut options = None;
        if let Some(Ok((runner, info))) = &started {
            let algorithm = runner.algorithm();
            if let Err(problem) = algorithm.vet_grid(info, spec.grid) {
                plugin_problems.push(problem);
            }
            let for_plugin = spec.adapted_to(&algorithm.name, info).map_err(|problem| vec![problem]);
            adapted = noting_problems(for_plugin, &mut plugin_problems);
            let values = option_values(algorithm, info, &spec.options, &mut plugin_notices);
            options = noting_problems(values, &mut plugin_problems);
        }
        let spec = adapted.as_ref().unwrap_or(spec);

        // A user hears of the maze first, and of the plugin after it.
        let mut problems = Vec::new();
        let mut notices = Vec::new();
        let layout = noting_problems(lay_out(spec, &mut notices), &mut problems);
        let loops = noting_problems(spec.wanted_loops(), &mut problems);
        problems.append(&mut plugin_problems);
        notices.append(&mut plugin_notices);
        let (Some((layout, endpoints)), Some(loops), Some(started)) = (layout, loops, started) else {
            return Err(Error::settings(problems));
        };
        // The plugin may refuse settings that are right in themselves.
        if !problems.is_empty() {
            return Err(Error::settings(problems));
        }

        // A plugin that won't start is only worth telling of once the settings are right.
        let (runner, info) = started?;
        let (options, changed_options) = options.unwrap_or_default();
        let setup = Self {
            algorithm: runner.algorithm().name.clone(),
            tiling: layout.tiling,
            board: layout.board,
            outside: layout.outside,
            crossings: spec.crossings,
            endpoints,
            loops,
            info,
            options,
            origin: Arc::new(spec.origin(runner.algorithm(), changed_options, launch)),
            notices: notices.into(),
        };
        Ok((setup, runner))
    }

    /// Places the crossings or the stairs of one maze, if its grid has any.
    pub fn site(&self, task: Task) -> Site<'_> {
        let Some(overpasses) = self.tiling.overpasses() else {
            return Site { board: Cow::Borrowed(&self.board), placed: PlacedFeatures::default() };
        };
        let mut rng = seed::stream(task.seed, Purpose::Features);
        let placed = overpasses.place(self.tiling.bounds(), &self.board, task, self.crossings, &mut rng);
        let board = self.board.clone().with_links(self.tiling.links(&placed.features));
        Site { board: Cow::Owned(board), placed }
    }

    /// Opens the crossings and the loops in a verified maze, and solves it.
    pub fn finish(
        &self,
        site: &Site,
        task: Task,
        mut routes: Routes,
        mut log: Option<StepLog>,
        watcher: &dyn Fn(Stage),
    ) -> AnyMaze {
        let Task { seed, entry, exit } = task;
        let is_tree = !self.info.may_make_loops;
        let opener = self.tiling.overpasses().and_then(Overpasses::opener);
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
        // Verifying has pointed every cell of a tree at the entry, and that holds until a wall changes.
        let knows_ways_back = is_tree && opener.is_none() && self.loops == Loops::None;
        let exit = match exit {
            Some(exit) if knows_ways_back => exit,
            Some(exit) => {
                routes.flood(entry, |ring| ring.contains(&(exit as u32)).then_some(()));
                exit
            }
            None => {
                let (farthest, _) = routes.farthest(entry);
                farthest
            }
        };
        let solution = routes.path(entry, exit);
        let cells = routes.into_cells();
        let [entry, exit] = [entry, exit].map(|index| Point::at(cells.size(), index));
        let history = log.zip(loop_log).map(|(carving, loops)| {
            let open_grid = Cells::open_grid(self.tiling, &site.board, task.entry);
            Box::new(History::new(&self.algorithm, &self.info, &Logs { carving, loops }, &open_grid, &cells))
        });
        let annotations = Annotations {
            origin: Some((Arc::clone(&self.origin), seed)),
            outline: self.outside.clone(),
            has_rooms: self.info.may_make_loops,
            ..Annotations::default()
        };
        let maze = AnyMaze::new(cells, entry, vec![exit], annotations).with_solution(solution);
        AnyMaze { history, notices: notices.into(), ..maze }
    }
}

/// What `result` holds, or else `None`, with its problems added to `problems`.
fn noting_problems<T>(result: Result<T, Vec<Problem>>, problems: &mut Vec<Problem>) -> Option<T> {
    result.map_err(|found| problems.extend(found)).ok()
}

/// Lays the outline and the mask on the grid, and places the endpoints.
fn lay_out(spec: &MazeSpec, notices: &mut Vec<Notice>) -> Result<(MaskLayout, Endpoints), Vec<Problem>> {
    let tiling = spec.tiling().map_err(|problem| vec![problem])?;
    if let Some(share) = spec.crossings.filter(|share| !(0.0..=1.0).contains(share)) {
        let problem = Problem::bad_value(format!("{share} is not a fraction from 0 to 1"));
        return Err(vec![problem.about(key::CROSSINGS).remedy("for 10% write 0.1")]);
    }
    notices.extend(spec.unused_by_grid());
    let layout =
        lay_mask(spec, tiling, notices).map_err(|problem| vec![with_tried_remedies(problem, spec)])?;
    Endpoints::new(&layout, spec.entry, spec.exit).map(|endpoints| (layout, endpoints))
}

/// Lays the outline and the mask on the grid.
pub(super) fn lay_mask(
    spec: &MazeSpec,
    tiling: Tiling,
    notices: &mut Vec<Notice>,
) -> Result<MaskLayout, Problem> {
    let shape = spec.outline.as_ref().map(|outline| outline.cells(tiling, notices)).transpose();
    let shape = shape.map_err(|problem| problem.about(key::OUTLINE))?;
    MaskLayout::new(tiling, &spec.masking(), shape.as_ref(), notices)
        .map_err(|problem| problem.about(key::MASK))
}
