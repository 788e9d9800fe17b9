//! Checked settings of one maze in blocks, with its plugin loaded.

use std::sync::Arc;

use super::block::Block;
use super::carver::{Carver, Recipe};
use super::crew::Crew;
use super::plan::Plan;
use super::recent::RecentBlocks;
use super::routes::KeptRoutes;
use super::vet;
use crate::backend::{Catalog, Launch};
use crate::generate::MazeSpec;
use crate::generate::lineup::Lineup;
use crate::generate::seed::{self, Purpose};
use crate::generate::setup::{BriefedPlugin, noting_problems};
use crate::maze::{Annotations, AnyMaze, Area, Cells, LONGEST_SIDE, Maze, Origin, Point, Side, Size};
use crate::problem::{Error, Notice, Result};

/// The memory for the blocks of recent windows.
const ROOM_FOR_WINDOWS: usize = 32 << 20;

/// One maze in blocks, which may be far too large to hold. Any [window](Self::window) of it is made at once,
/// wherever it lies. Get one from [`MazeBuilder::world`](crate::MazeBuilder::world).
///
/// It keeps some 32 MB of the blocks that were used last, so a game can ask for its view in every frame.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Direction, Maze, World};
///
/// let endless = World::LONGEST_SIDE;
/// let mut world = Maze::builder().size(endless, endless).block(64).seed(1).world()?;
///
/// let here = world.window((1_000_000, 1_000_000), 80, 50)?;
/// let next = world.window((1_000_080, 1_000_000), 80, 50)?;
/// assert_eq!(
///     here.has_wall((1_000_079, 1_000_007), Direction::East),
///     next.has_wall((1_000_080, 1_000_007), Direction::West),
/// );
/// # Ok::<(), mazehost::Error>(())
/// ```
pub struct World {
    pub(super) plan: Plan,
    pub(super) crew: Crew,
    pub(super) recent: RecentBlocks,
    pub(super) origin: Arc<Origin>,
    /// It is told how many more cells are done.
    pub(super) progress: Arc<dyn Fn(u64) + Send + Sync>,
    notices_of_settings: Vec<Notice>,
}

impl World {
    /// The most columns, and the most rows: 2^31 - 1.
    pub const LONGEST_SIDE: usize = LONGEST_SIDE;

    /// It goes on after a problem, so that all are reported at once.
    pub(in crate::generate) fn new(spec: &MazeSpec, catalog: &Catalog, launch: &Launch) -> Result<Self> {
        let seed = spec.seed.unwrap_or_else(seed::fresh);
        let mut problems = Vec::new();
        let mut notices: Vec<_> = spec.unused_by_grid().collect();
        let block_side =
            noting_problems(vet::block_side(spec).map_err(|problem| vec![problem]), &mut problems);
        problems.extend(vet::conflicts(spec));
        let size = noting_problems(vet::size(spec).map_err(|problem| vec![problem]), &mut problems);
        let ends = size.and_then(|size| noting_problems(super::ends::place(spec, size, seed), &mut problems));
        let loops = noting_problems(spec.wanted_loops(), &mut problems);
        let lineup = Lineup::start(spec, catalog, launch, &mut problems, &mut notices);
        if let Ok(Lineup { members, .. }) = &lineup {
            problems.extend(vet::algorithm(&members[0].algorithm.name, &members[0].info).err());
        }
        let Some(block_side) = block_side else { return Err(Error::settings(problems)) };
        let Some((size, ends)) = size.zip(ends) else { return Err(Error::settings(problems)) };
        let Some(loops) = loops.filter(|_| problems.is_empty()) else {
            return Err(Error::settings(problems));
        };
        let Lineup { mut members, mut runners, changed_options } =
            lineup.map_err(|missing| missing.into_error(problems))?;

        let role = BriefedPlugin::new(members.remove(0), size.into());
        let origin = spec.origin(&[&role.algorithm], &role.info, changed_options, catalog, launch);
        let plan = Plan::new(size, block_side, ends, &mut seed::stream(seed, Purpose::Blocks));
        let mut carver = Carver::new(runners.remove(0), Recipe::new(role, loops, plan.layout, seed));
        carver.try_out(block_side)?;
        Ok(Self {
            crew: Crew::new(carver, plan.layout.cells_in_block()),
            plan,
            recent: RecentBlocks::new(ROOM_FOR_WINDOWS),
            origin: Arc::new(origin),
            progress: Arc::new(|_| {}),
            notices_of_settings: notices,
        })
    }

    /// The columns and the rows of the whole maze.
    pub fn size(&self) -> Size {
        self.plan.layout.size()
    }

    /// The seed that was set, or the fresh one that was drawn.
    pub fn seed(&self) -> u64 {
        self.crew.recipe().seed
    }

    /// Where the maze is entered.
    pub fn entry(&self) -> Point {
        self.plan.entry
    }

    /// Where it is left.
    pub fn exit(&self) -> Point {
        self.plan.exit
    }

    /// The most threads that carve at once, which never changes the maze. Unless set, there is one for each core.
    /// A window of a few blocks needs no thread.
    pub fn set_jobs(&mut self, jobs: usize) {
        self.crew.jobs = Some(jobs);
    }

    /// What a user would want to be told about the settings, and about the blocks that were carved so far.
    pub fn notices(&self) -> Vec<Notice> {
        [self.notices_of_settings.clone(), self.crew.recipe().notices()].concat()
    }

    /// Its plugin, as a line of success names it.
    #[doc(hidden)]
    pub fn credit(&self) -> String {
        let role = &self.crew.recipe().role;
        role.algorithm.credit(&role.info)
    }

    /// Tells `progress`, from any thread, how many more cells are done.
    #[doc(hidden)]
    pub fn watch(&mut self, progress: impl Fn(u64) + Send + Sync + 'static) {
        self.progress = Arc::new(progress);
    }

    /// The whole maze, with its solution.
    ///
    /// # Errors
    ///
    /// If it has more than 2^30 cells, or the plugin fails.
    pub fn maze(&mut self) -> Result<Maze> {
        let whole = self.size().into();
        vet::vet_held_size(whole)?;
        let mut cells = Cells::closed(self.size());
        let mut routes = KeptRoutes::new(usize::MAX);
        let progress = Arc::clone(&self.progress);
        self.carve_area(whole, |block| {
            progress(block.paste(whole, &mut cells));
            routes.keep_route_of(block);
            Ok(true)
        })?;
        let mut solution = Vec::new();
        routes.walk(&mut self.plan, &mut self.crew, |moves| {
            solution.extend(moves.iter().copied().map(Side::from));
            Ok(true)
        })?;
        let annotations =
            Annotations { origin: Some((Arc::clone(&self.origin), self.seed())), ..Annotations::default() };
        AnyMaze::new(cells, self.entry(), vec![self.exit()], annotations).with_solution(solution).try_into()
    }

    /// Hands `take` each block that reaches into `area`, row by row, for as long as it wants more. Returns
    /// whether it still does.
    pub(super) fn carve_area(
        &mut self,
        area: Area,
        mut take: impl FnMut(Block) -> Result<bool> + Send,
    ) -> Result<bool> {
        let places = self.plan.layout.places_near(area);
        let orders = places.points().map(|place| self.plan.order(place));
        self.crew.work(
            orders,
            places.cell_count(),
            |carver, orders| carver.carve(orders, area),
            |blocks| blocks.into_iter().try_fold(true, |wants_more, block| Ok(wants_more && take(block)?)),
        )
    }
}
