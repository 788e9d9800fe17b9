//! Chooses puzzles that fill their pages, and puts them in order.

use super::placed::{ARROW, LABEL};
use super::{Book, Levels};
use crate::draw::picture::Metrics;
use crate::generate::{Filter, MazeBuilder, MazeSpec, Series, all_can_be_laid_out, seed, sets_size};
use crate::key;
use crate::maze::{AnyMaze, GridKind, Silhouette, Xy};
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};

const POINTS_A_MM: f64 = 72.0 / 25.4;
/// The least distance from one wall to the next, in millimetres.
const NARROWEST_CORRIDOR: f64 = 3.2;
/// The area, in square points, of a puzzle that has a page of A4 to itself.
const ROOM_ON_A4: f64 = 470.0 * 660.0;
/// The search for a size ends here, as no paper has room for so many cells on a side.
const LONGEST_SIDE: usize = 2000;
/// Mazes of one size vary a lot in difficulty, so this many are made for a puzzle and the middle one is kept.
const DRAWS: u64 = 5;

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
    /// What each puzzle must pass.
    pub filter: Filter,
}

impl Choice {
    /// So many puzzles from one `builder`.
    pub fn new(count: usize, levels: Levels, builder: MazeBuilder) -> Self {
        Self { count, levels, builders: vec![builder], grids: Vec::new(), filter: Filter::default() }
    }

    /// The settings of puzzle `index`, sized to fill `room`. Each `turn` gives those of another builder.
    fn builder(&self, index: usize, turn: usize, room: Xy) -> MazeBuilder {
        let grid_count = self.grids.len().max(1);
        let round = index / grid_count;
        let grid_index = index % grid_count;
        // Each round of the grids starts at the next builder, so that every builder meets every grid.
        let mut builder = self.builders[(round + grid_index + turn) % self.builders.len()].clone();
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
        let (width, height) = room;
        // A smaller page has both fewer cells and smaller ones.
        let shrink = (width * height / ROOM_ON_A4).powf(0.25);
        // A circle or a shape covers only part of its page, so it needs narrower corridors to have as many
        // cells as a rectangle.
        let covered = if spec.outline.is_some() {
            0.45
        } else {
            match spec.grid.definition().masks().silhouette {
                Silhouette::Disc => std::f64::consts::FRAC_PI_4 * width.min(height) / width.max(height),
                Silhouette::Rectangle => 1.0,
            }
        };
        let corridor =
            (self.levels.corridor(index, self.count) * shrink * covered.sqrt()).max(NARROWEST_CORRIDOR);
        fill(spec, room, corridor * POINTS_A_MM);
        spec.resize_around_outline();
        builder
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

/// Gives `spec` the largest size that fits the room with corridors so wide. All lengths are in points.
fn fill(spec: &mut MazeSpec, (room_width, room_height): Xy, corridor: f64) {
    let fits = |spec: &MazeSpec| {
        spec.tiling().is_ok_and(|tiling| {
            let metrics = Metrics { tiling, cell: 100, wall: 0, margin: 0 };
            let scale = corridor / metrics.clearance();
            let (width, height) = metrics.pixels();
            width as f64 * scale <= room_width && height as f64 * scale <= room_height
        })
    };
    let mut trial = spec.clone();
    let mut fits_at = |width, height| {
        trial.width = width;
        trial.height = height;
        trial.rings = Some(height);
        fits(&trial)
    };
    let height = (4..LONGEST_SIDE).take_while(|&height| fits_at(3, height)).last().unwrap_or(3);
    if spec.grid.takes(key::RINGS) {
        spec.rings = Some(height);
    } else {
        let width = (4..LONGEST_SIDE).take_while(|&width| fits_at(width, 3)).last().unwrap_or(3);
        let height = (4..=height).rev().find(|&height| fits_at(width, height)).unwrap_or(3);
        spec.rings = None;
        spec.resize(width, height);
    }
}

impl Book<'_> {
    /// Makes puzzles that fill this book's pages, in the order of their
    /// [difficulty](AnyMaze::difficulty). Set [`levels`](Self::levels) to those of the choice first.
    ///
    /// # Errors
    ///
    /// If the book could not be written, no algorithm makes one of the grids, or too few mazes pass
    /// the filter.
    #[doc(hidden)]
    pub fn choose(&self, choice: &Choice, notices: &mut Vec<Notice>) -> Result<Vec<AnyMaze>> {
        let first = choice.builders.first().ok_or_else(|| Problem::bad_value("a book needs an algorithm"))?;
        let (width, height) = self.layout(choice.count)?.slot(1, 0, self.per_page).size;
        let room = (width - 2.0 * ARROW, height - 2.0 * ARROW - LABEL);
        // The last puzzle on each grid is its largest.
        let last_round = choice.count.saturating_sub(choice.grids.len().max(1))..choice.count;
        for index in last_round {
            Self::vet(choice.count, choice.builder(index, 0, room).spec.tiling()?, self.style)?;
        }
        let mut series = Series::new(first.spec.seed.unwrap_or_else(seed::fresh), choice.filter, notices);
        let puzzles = (0..choice.count).map(|index| puzzle(choice, index, room, &mut series));
        let puzzles = puzzles.collect::<Result<Vec<_>>>();
        let mut puzzles =
            puzzles.map_err(|error| error.map_problems(|problem| choice.advise(problem, room)))?;
        puzzles.sort_by_cached_key(AnyMaze::difficulty);
        Ok(puzzles)
    }
}

/// Makes puzzle `index`. If an algorithm declines it, the next builder is tried.
fn puzzle(choice: &Choice, index: usize, room: Xy, series: &mut Series) -> Result<AnyMaze> {
    let last = choice.builders.len() - 1;
    for builder in (0..last).map(|turn| choice.builder(index, turn, room)) {
        let algorithm = builder.spec.algorithm.clone();
        let grid = builder.spec.grid;
        match series.draw(builder, DRAWS) {
            Err(error) if error.problems().iter().all(|problem| problem.kind() == ProblemKind::Declined) => {
                let message = format!("{algorithm} declines {grid} puzzles, so another algorithm makes them");
                series.note(Notice::new(NoticeKind::Skipped, message));
            }
            outcome => return outcome,
        }
    }
    series.draw(choice.builder(index, last, room), DRAWS)
}
