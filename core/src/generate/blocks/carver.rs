//! Has the plugin carve blocks, and verifies each.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mazehost_plugin_api::Rng;
use mazehost_plugin_api::harness::{Board, Carving, Task, Violation, verify_whole};

use super::block::{Block, Order};
use super::layout::{Draw, Layout};
use super::shape::Shape;
use super::vet::without_blocks;
use crate::backend::{Batch, Runner};
use crate::generate::endpoints::random_open;
use crate::generate::loops::Loops;
use crate::generate::seed::{self, Purpose};
use crate::generate::setup::BriefedPlugin;
use crate::maze::{Area, Point, Routes, Size};
use crate::problem::{Error, Notice, NoticeKind, Problem, ProblemKind, Result};

/// What all the carvers of one maze share.
pub(super) struct Recipe {
    pub role: BriefedPlugin,
    loops: Loops,
    layout: Layout,
    /// That of the whole maze.
    pub seed: u64,
    has_met_items: AtomicBool,
    has_met_fewer_loops: AtomicBool,
}

/// One thread's plugin.
pub(super) struct Carver {
    runner: Runner,
    pub recipe: Arc<Recipe>,
}

/// A block that is about to be carved.
struct PendingBlock {
    order: Order,
    shape: Shape,
    task: Task,
}

impl Recipe {
    pub fn new(role: BriefedPlugin, loops: Loops, layout: Layout, seed: u64) -> Self {
        Self { role, loops, layout, seed, has_met_items: false.into(), has_met_fewer_loops: false.into() }
    }

    /// What a user should know of the blocks that have been carved so far.
    pub fn notices(&self) -> Vec<Notice> {
        let mut notices = Vec::new();
        if self.has_met_items.load(Relaxed) {
            let message =
                format!("the items of {} are left out of a maze in blocks", self.role.algorithm.name);
            notices.push(Notice::new(NoticeKind::Ignored, message).remedy(without_blocks()));
        }
        if self.has_met_fewer_loops.load(Relaxed) {
            let message = "some blocks have fewer loops than were asked for: \
                           more would leave 3x3 cells fully open, or has no room";
            notices.push(Notice::new(NoticeKind::FewerLoops, message));
        }
        notices
    }

    fn site(&self, order: Order, shape: Shape) -> PendingBlock {
        let task = random_task(&shape.board, &mut self.layout.stream(Draw::Carving, order.place));
        PendingBlock { order, shape, task }
    }

    fn batch<'a>(&'a self, board: &'a Board, task: &'a Task) -> Batch<'a> {
        let BriefedPlugin { options, brief, .. } = &self.role;
        Batch { board, options, tasks: std::slice::from_ref(task), brief, most_steps: None }
    }

    /// Verifies what the plugin has carved, and opens the loops. None of those crosses a seam, so the shortest
    /// path still goes from door to door.
    fn finish(
        &self,
        PendingBlock { shape, task, .. }: &PendingBlock,
        mut carving: Carving,
    ) -> Result<Routes, Problem> {
        let BriefedPlugin { brief, info, .. } = &self.role;
        verify_whole(&shape.board, &mut carving, *task, brief, info).map_err(|violation| {
            let at = shape.area.global(violation.at.into()).into();
            Problem::new(ProblemKind::WrongMaze, Violation { at, ..violation }.to_string())
        })?;
        if !carving.answer.items.is_empty() {
            self.has_met_items.store(true, Relaxed);
        }
        let mut routes = Routes::of_plugin(shape.area.size.into(), &shape.board, carving.buffer);
        if self.loops != Loops::None {
            let mut rng = seed::stream(task.seed, Purpose::Loops);
            let shortfalls =
                routes.edit(&shape.board, task.entry, None, |grid| self.loops.open(grid, &mut rng));
            self.has_met_fewer_loops.fetch_or(!shortfalls.is_empty(), Relaxed);
        }
        Ok(routes)
    }

    /// The error of a plugin that failed on this `block`, or declined it.
    fn blame(&self, block: &str, problem: Problem) -> Error {
        let algorithm = &self.role.algorithm;
        if problem.kind() != ProblemKind::Declined {
            return algorithm.blame(self.seed, problem.context(format!("in {block}")));
        }
        // Its own advice is about a whole maze, so it is set apart from that which works.
        let reason = Problem::new(ProblemKind::Declined, format!("(it says: {})", problem.message()));
        let problem = algorithm.declined("blocks, which have a ragged mask and ends of their own", &reason);
        problem.remedy("choose another algorithm").remedy(without_blocks()).into()
    }

    /// The error of a plugin that has carved one block in two ways.
    pub fn blame_for_chance(&self) -> Error {
        let message = "one seed gave two different blocks, so the parts of a maze would not fit; \
                       a plugin must draw only from the random stream that it is given";
        self.role.algorithm.blame(self.seed, Problem::new(ProblemKind::WrongMaze, message))
    }
}

impl Carver {
    pub fn new(runner: Runner, recipe: Recipe) -> Self {
        Self { runner, recipe: Arc::new(recipe) }
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { runner: self.runner.try_clone()?, recipe: Arc::clone(&self.recipe) })
    }

    /// Carves those of the blocks that reach into `area`, in order.
    pub fn carve(&mut self, orders: impl IntoIterator<Item = Order>, area: Area) -> Result<Vec<Block>> {
        let recipe = &*self.recipe;
        let shapes = orders.into_iter().map(|order| (order, recipe.layout.shape(order.place)));
        let wanted = shapes.filter(|(_, shape)| shape.area.overlaps(area));
        let sites: Vec<_> = wanted.map(|(order, shape)| recipe.site(order, shape)).collect();
        let batches: Vec<_> = sites.iter().map(|site| recipe.batch(&site.shape.board, &site.task)).collect();
        let mut finished = Vec::with_capacity(sites.len());
        let carved = self.runner.carve_each(&batches, |_, carving| {
            finished.push(recipe.finish(&sites[finished.len()], carving)?);
            Ok(())
        });
        carved.map_err(|(at, problem)| {
            let Area { corner, size } = sites[at].shape.area;
            recipe.blame(&format!("the {size} block at {corner}"), problem)
        })?;
        Ok(sites
            .into_iter()
            .zip(finished)
            .map(|(site, routes)| Block::new(site.order, site.shape, routes))
            .collect())
    }

    /// Carves a small block twice. That refuses, whatever the size and the seed, a plugin that takes no blocks, and
    /// one that gives two results: a block may be carved many times, by several workers or for several windows.
    pub fn try_out(&mut self, block_side: usize) -> Result<()> {
        let side = block_side.min(64);
        let layout = Layout::new(Size { width: 3 * side, height: 3 * side }, side, 0);
        let place = Point { x: 1, y: 1 };
        let shape = layout.shape(place);
        let task = random_task(&shape.board, &mut layout.stream(Draw::Carving, place));
        let mut walls: Vec<Vec<u8>> = Vec::new();
        let carved = self.runner.carve_each(&[self.recipe.batch(&shape.board, &task); 2], |_, carving| {
            walls.push(shape.board.passages(&carving.buffer).collect());
            Ok(())
        });
        carved.map_err(|(_, problem)| self.recipe.blame("a trial block", problem))?;
        if walls[0] == walls[1] { Ok(()) } else { Err(self.recipe.blame_for_chance()) }
    }
}

/// The plugin gets ends at random, so that the walls don't depend on those of the maze, and no pattern repeats from
/// block to block.
fn random_task(board: &Board, rng: &mut Rng) -> Task {
    let seed = rng.bits();
    let entry = random_open(board, rng, |_| false);
    let exit = random_open(board, rng, |cell| cell == entry);
    Task { seed, entry, exit: Some(exit) }
}
