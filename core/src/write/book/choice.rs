//! Chooses puzzles that fill their pages, and get harder from each to the next.

use std::sync::OnceLock;

use super::grading::{Aim, PuzzleRequest, is_declined, make_all, with_first_willing};
use super::levels::corridor_at;
use super::placed::room_for_walls;
use super::sizing::{Capacity, cells_of_squares, size_by_corridor};
use super::worksheet::usual_slot_size;
use super::{Book, Levels};
use crate::draw::Style;
use crate::generate::{Filter, MazeBuilder, Mix, Series, all_can_be_laid_out, seed, sets_size};
use crate::key;
use crate::mask::Outline;
use crate::maze::{AnyMaze, GridKind, Xy};
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};
use crate::text::distinct;

/// Mazes of one size vary a lot in difficulty, so this many are made for a puzzle and the middle one is kept.
const DRAWS: u64 = 5;
/// Walls take about half the tiles of a tile map, so its tiles are smaller than the cells of an equal maze.
const TILE_TO_CELL: f64 = 0.6;
/// A puzzle with under this share of the difficulty of the one before is out of place.
const STEEP_FALL: f64 = 0.6;
/// The room of a maze that is for no paper. It is as large as that on A4, and lies on its side as a screen does.
const ROOM_ON_A_SCREEN: Xy = (660.0, 470.0);

/// Which puzzles a book is to have. [`Book::choose`] makes them.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Choice {
    /// How many.
    pub count: usize,
    /// How hard.
    pub levels: Levels,
    /// The settings to take by turns, such as one for each algorithm. Their sizes are not used, and
    /// the seed is that of the first.
    pub builders: Vec<MazeBuilder>,
    /// The grids to take by turns. With none, each builder keeps its own.
    pub grids: Vec<GridKind>,
    /// The outlines to take by turns, among which `None` is the whole grid. With none, each builder keeps its own.
    pub outlines: Vec<Option<Outline>>,
    /// What each puzzle must pass.
    pub filter: Filter,
    /// Whether each builder makes tile maps. Finding out opens its plugin, so that is done once.
    makes_tile_maps: OnceLock<Vec<bool>>,
}

impl Choice {
    /// So many puzzles from one `builder`.
    pub fn new(count: usize, levels: Levels, builder: MazeBuilder) -> Self {
        Self {
            count,
            levels,
            builders: vec![builder],
            grids: Vec::new(),
            outlines: Vec::new(),
            filter: Filter::default(),
            makes_tile_maps: OnceLock::new(),
        }
    }

    /// The settings of puzzle `index`, sized to fill `room`. Each `turn` gives those of another builder.
    fn builder(&self, index: usize, turn: usize, room: Xy) -> MazeBuilder {
        let grid_count = self.grids.len().max(1);
        let round = index / grid_count;
        let grid_index = index % grid_count;
        // Each round of the grids starts at the next builder, so that every builder meets every grid.
        let builder_index = (round + grid_index + turn) % self.builders.len();
        let mut builder = self.builders[builder_index].clone();
        let spec = &mut builder.spec;
        if let Some(&grid) = self.grids.get(grid_index) {
            spec.grid = grid;
            if !grid.takes(key::FLOORS) {
                spec.floors = None;
            }
            if !grid.takes(key::CROSSINGS) {
                spec.crossings = None;
            }
        }
        if !self.outlines.is_empty() {
            spec.outline.clone_from(&self.outlines[index % self.outlines.len()]);
        }
        let mut corridor = corridor_at(self.levels.position(index, self.count));
        if self.makes_tile_maps.get_or_init(|| self.builders.iter().map(makes_tile_maps).collect())
            [builder_index]
        {
            corridor *= TILE_TO_CELL;
        }
        match self.has_turns().then(|| Capacity::of(spec, room)).flatten() {
            Some(capacity) => {
                capacity.size_to(spec, cells_of_squares(room, corridor).min(capacity.cells_at_narrowest()));
            }
            None => size_by_corridor(spec, room, corridor),
        }
        builder
    }

    /// The settings of puzzle `index`, and then those to try if its algorithm declines.
    fn builders(&self, index: usize, room: Xy) -> Vec<MazeBuilder> {
        (0..self.builders.len()).map(|turn| self.builder(index, turn, room)).collect()
    }

    /// Whether several grids or outlines take turns, which sorting the puzzles would undo.
    fn has_turns(&self) -> bool {
        self.grids.iter().any(|&grid| grid != self.grids[0]) || self.outlines.len() > 1
    }

    /// Makes mazes that are no part of a book, such as the levels of a game. They suit a worksheet if `style`
    /// has a paper, and else a screen.
    ///
    /// # Errors
    ///
    /// As for [`Book::choose`].
    pub fn make_loose(&self, style: &Style, notices: &mut Vec<Notice>) -> Result<Vec<AnyMaze>> {
        let on_paper = |paper| room_for_walls(usual_slot_size(paper, None, false), style);
        self.make(style.print.paper.map_or(ROOM_ON_A_SCREEN, on_paper), &Style::default(), notices)
    }

    /// A mix with the grid and the algorithm of each of `mazes`, which this choice has made. The outputs of a data
    /// set are checked against such a mix.
    ///
    /// # Errors
    ///
    /// If a plugin won't load again.
    pub fn mix_of(&self, mazes: &[AnyMaze]) -> Result<Mix> {
        let tilings = distinct(mazes.iter().map(AnyMaze::tiling));
        let sized = tilings.iter().flat_map(|&tiling| {
            self.builders.iter().map(move |builder| {
                let mut builder = builder.clone();
                builder.spec.resize_to(tiling);
                builder.factory()
            })
        });
        // An algorithm that declines a size has left it to another.
        Mix::new(sized.filter(|factory| !factory.as_ref().is_err_and(is_declined)))
    }

    fn make(&self, room: Xy, style: &Style, notices: &mut Vec<Notice>) -> Result<Vec<AnyMaze>> {
        let first = self.builders.first().ok_or_else(|| Problem::bad_value("a book needs an algorithm"))?;
        // The last puzzle on each grid is its largest.
        let last_round = self.count.saturating_sub(self.grids.len().max(1))..self.count;
        for index in last_round {
            Book::vet(self.count, self.builder(index, 0, room).spec.tiling()?, style)?;
        }
        let mut series = Series::new(first.spec.seed.unwrap_or_else(seed::fresh), self.filter, notices);
        let puzzles =
            if self.has_turns() { self.in_turns(room, &mut series) } else { self.sorted(room, &mut series) };
        advise_levels_for_sizes(notices);
        puzzles.map_err(|error| error.map_problems(|problem| self.advise(problem, room)))
    }

    fn sorted(&self, room: Xy, series: &mut Series) -> Result<Vec<AnyMaze>> {
        let mut puzzles = Vec::new();
        for index in 0..self.count {
            let draw = |series: &mut Series, builder| series.draw(builder, DRAWS);
            puzzles.push(with_first_willing(&self.builders(index, room), series, draw)?);
        }
        puzzles.sort_by_cached_key(AnyMaze::difficulty);
        Ok(puzzles)
    }

    fn in_turns(&self, room: Xy, series: &mut Series) -> Result<Vec<AnyMaze>> {
        let order = |index| PuzzleRequest {
            builders: self.builders(index, room),
            aim: Aim::Position(self.levels.position(index, self.count)),
        };
        let orders: Vec<_> = (0..self.count).map(order).collect();
        let puzzles = make_all(&orders, series, 1).map_err(|mut failures| failures.remove(0).1)?;
        if let Some(notice) = steep_fall(&puzzles) {
            series.note(notice);
        }
        Ok(puzzles)
    }

    /// Turns the advice for one puzzle into advice that works for all of them. The levels choose their sizes,
    /// so harder levels are advised in place of a larger size.
    fn advise(&self, problem: Problem, room: Xy) -> Problem {
        let works = |choice: &Self| {
            all_can_be_laid_out((0..choice.count).map(|index| choice.builder(index, 0, room).spec))
        };
        let mut remedies = Vec::new();
        if problem.remedies().iter().any(sets_size) {
            let harder = self.levels.harder().find(|&levels| works(&Self { levels, ..self.clone() }));
            remedies.extend(harder.map(|levels| Remedy::set(key::DIFFICULTY, levels.as_setting())));
        }
        let others = problem.remedies().iter().filter(|remedy| !sets_size(remedy));
        remedies.extend(
            others.filter(|remedy| self.following(remedy).is_none_or(|choice| works(&choice))).cloned(),
        );
        if problem.kind() == ProblemKind::Declined {
            remedies.push("drop `difficulty`, which chooses the sizes".into());
        }
        problem.with_remedies(
            remedies,
            "choose another mask or a larger paper, or set a size in place of `difficulty`",
        )
    }

    /// This choice once `remedy` is followed. `None` unless it is an exact change to the layout.
    fn following(&self, remedy: &Remedy) -> Option<Self> {
        let mut choice = self.clone();
        for builder in &mut choice.builders {
            builder.spec = builder.spec.following(remedy)?;
        }
        Some(choice)
    }
}

/// A plugin that won't load is reported when its turn comes.
fn makes_tile_maps(MazeBuilder { spec, catalog, launch, .. }: &MazeBuilder) -> bool {
    let plugin = catalog.find(&spec.algorithm, &mut Vec::new());
    plugin.is_ok_and(|plugin| plugin.info(launch).is_ok_and(|info| info.makes_tile_map))
}

/// A notice if some puzzle is far easier than the one before. Some grids have few cells in some outlines, however
/// narrow their corridors are.
fn steep_fall(puzzles: &[AnyMaze]) -> Option<Notice> {
    let difficulties: Vec<_> = puzzles.iter().map(|maze| maze.difficulty().unwrap_or(0) as f64).collect();
    let index = 1 + difficulties.array_windows().position(|[before, next]| *next < STEEP_FALL * before)?;
    let message = format!(
        "puzzle {} is far easier than the one before, as its grid, {}, has no room for more cells",
        index + 1,
        puzzles[index].tiling().kind()
    );
    Some(
        Notice::new(NoticeKind::Output, message)
            .remedy("leave that grid or its outline out, or choose a larger paper"),
    )
}

/// The levels choose the sizes, so none can be advised. Of the notices that do, the first stands for all.
fn advise_levels_for_sizes(notices: &mut Vec<Notice>) {
    let about_sizes: Vec<_> =
        notices.extract_if(.., |notice| notice.remedies().iter().any(sets_size)).collect();
    let advice = "choose a harder level or a larger paper, or set a size in place of `difficulty`";
    notices.extend(about_sizes.into_iter().next().map(|notice| notice.with_remedies(Vec::new(), advice)));
}

impl Book<'_> {
    /// Makes puzzles that fill this book's pages, from the easiest to the hardest. Set [`levels`](Self::levels) to
    /// those of the choice first.
    ///
    /// # Errors
    ///
    /// If the book could not be written, no algorithm makes one of the grids, or too few mazes pass
    /// the filter.
    #[doc(hidden)]
    pub fn choose(&self, choice: &Choice, notices: &mut Vec<Notice>) -> Result<Vec<AnyMaze>> {
        choice.make(room_for_walls(self.slot_size(choice.count)?, self.style), self.style, notices)
    }
}
