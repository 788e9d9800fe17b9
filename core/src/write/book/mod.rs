//! Puzzles on paper: books with their answers, and worksheets.

mod choice;
mod front;
mod levels;
mod pages;
mod placed;
mod print;
pub(super) mod worksheet;

pub use self::choice::Choice;
pub use self::levels::{Level, Levels};
use self::pages::Pages;
use self::placed::PlacedMaze;
use crate::draw::{Length, Paper, Style};
use crate::key;
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};

/// All in points: the margins of loose sheets and of a bound book.
const MARGIN: f64 = 42.0;
const BOUND_MARGIN: f64 = 36.0;
/// Below this, about 2 mm, a pencil no longer fits a corridor.
const SMALLEST_USEFUL_CELL: f64 = 5.5;
/// The shortest side of a maze's share of a page.
const SMALLEST_SLOT: f64 = 24.0;

const MOST_CELLS: usize = 1 << 26;

/// A PDF of puzzles, with an answer key.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::write::Book;
/// use mazehost::{Maze, Size, Style};
///
/// let largest = Size { width: 25, height: 30 };
/// let puzzles = Maze::builder().size(10, 12).build_series(4, largest, &mut Vec::new())?;
/// let mut pdf = Vec::new();
/// Book::new(&puzzles, &Style::default()).write(&mut pdf)?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book<'a> {
    /// The mazes, such as those of [`choose`](Self::choose) or
    /// [`MazeBuilder::build_series`](crate::MazeBuilder::build_series).
    pub puzzles: &'a [AnyMaze],
    /// Its title is the book's.
    pub style: &'a Style,
    /// The size of the pages. A [trim size](Paper::Trim) makes it a book to be bound.
    pub paper: Paper,
    /// 1, 2, 4 or 6.
    pub per_page: usize,
    /// Whether the answers follow the puzzles.
    pub has_answers: bool,
    /// The levels that the puzzles are labelled with, in even shares.
    #[doc(hidden)]
    pub levels: Option<Levels>,
    /// On each side of a page. About half an inch unless set.
    pub margin: Option<Length>,
    /// What is added to the margin at the spine. Unless set, a bound book has a quarter of an inch,
    /// and more if it is thick.
    pub gutter: Option<Length>,
    /// Unless set, a book has one if it is bound or has levels.
    pub has_title_page: Option<bool>,
}

/// What [`Book::contents`] says of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct PuzzleEntry {
    /// As printed, from 1.
    pub number: usize,
    /// The page that it is on.
    pub page: usize,
    /// As printed.
    pub level: Option<Level>,
    /// Its own seed.
    pub seed: Option<u64>,
    /// The moves of its answer.
    pub length: Option<usize>,
    /// See [`AnyMaze::difficulty`].
    pub difficulty: Option<usize>,
    /// See [`AnyMaze::command`].
    pub command: Option<String>,
}

impl<'a> Book<'a> {
    /// On the paper of `style`, or else A4, with two puzzles to a page and the answers.
    pub fn new(puzzles: &'a [AnyMaze], style: &'a Style) -> Self {
        Self {
            puzzles,
            style,
            paper: style.print.paper.unwrap_or(Paper::A4),
            per_page: 2,
            has_answers: true,
            levels: None,
            margin: None,
            gutter: None,
            has_title_page: None,
        }
    }

    /// Refuses a book that could not be written, before its puzzles are made.
    ///
    /// # Errors
    ///
    /// If `count` puzzles of up to this size are too many, or the style won't do.
    #[doc(hidden)]
    pub fn vet(count: usize, largest: impl Into<Tiling>, style: &Style) -> Result<(), Problem> {
        let tiling = largest.into().checked()?;
        super::pdf::vet(tiling, style)?;
        if tiling.cell_count().saturating_mul(count) > MOST_CELLS {
            let problem = Problem::past_limit("this book is past the limit of 2^26 cells in all");
            return Err(problem.remedy(Remedy::Lower(key::COUNT)).remedy("choose a smaller size"));
        }
        Ok(())
    }

    /// Refuses a layout that could not hold `count` puzzles, before they are made.
    ///
    /// # Errors
    ///
    /// If `per_page` won't do, or the margins leave no room.
    #[doc(hidden)]
    pub fn vet_layout(&self, count: usize) -> Result<(), Problem> {
        self.pages(count).map(drop)
    }

    /// Whether it is laid out for a print shop, and not as loose sheets.
    #[doc(hidden)]
    pub fn is_bound(&self) -> bool {
        matches!(self.paper, Paper::Trim(..))
    }

    /// What a reader or a printer might mind.
    pub fn notices(&self) -> Vec<Notice> {
        let Ok(pages) = self.pages(self.puzzles.len()) else { return Vec::new() };
        let notice = |message| Notice::new(NoticeKind::Output, message);
        let narrow = (self.smallest_cell(pages, self.per_page) < SMALLEST_USEFUL_CELL).then(|| {
            notice("some corridors are under 2 mm wide")
                .remedy("choose a smaller size, or fewer puzzles a page")
        });
        let tight = (self.is_bound() && pages.margin + pages.gutter < 27.0).then(|| {
            notice("the margin at the spine is under the 0.375 in that printers ask for")
                .remedy(Remedy::Raise(key::GUTTER))
        });
        narrow.into_iter().chain(tight).collect()
    }

    /// An entry for each puzzle, in order.
    #[doc(hidden)]
    pub fn contents(&self) -> impl Iterator<Item = PuzzleEntry> {
        self.puzzles.iter().enumerate().map(|(index, maze)| PuzzleEntry {
            number: index + 1,
            page: self.front_pages() + index / self.per_page.max(1) + 1,
            level: self.level(index),
            seed: maze.seed(),
            length: maze.solution().map(<[_]>::len),
            difficulty: maze.difficulty(),
            command: maze.command(),
        })
    }

    fn title(&self) -> &str {
        self.style.title.as_deref().unwrap_or("Mazes")
    }

    fn level(&self, index: usize) -> Option<Level> {
        let count = self.puzzles.len();
        self.levels.filter(|_| index < count).map(|levels| levels.level(index, count))
    }

    /// The pages before the first puzzle, which in a bound book is on the right.
    fn front_pages(&self) -> usize {
        let has_title_page = self.has_title_page.unwrap_or(self.is_bound() || self.levels.is_some());
        if has_title_page { 1 + usize::from(self.is_bound()) } else { 0 }
    }

    /// The pages of this book, if it had `count` puzzles.
    fn pages(&self, count: usize) -> Result<Pages, Problem> {
        if ![1, 2, 4, 6].contains(&self.per_page) {
            return Err(Problem::bad_value("a page holds 1, 2, 4 or 6 puzzles"));
        }
        // A thick book opens less flat, so each 150 pages take another eighth of an inch.
        let thickness = count / self.per_page + if self.has_answers { count / 4 } else { 0 };
        let gutter = 18.0 + 9.0 * (thickness / 150).min(4) as f64;
        let (margin, gutter) = if self.is_bound() { (BOUND_MARGIN, gutter) } else { (MARGIN, 0.0) };
        let pages = Pages {
            size: self.paper.size(),
            margin: self.margin.map_or(margin, Length::points),
            gutter: self.gutter.map_or(gutter, Length::points),
        };
        let (_, (width, height)) = pages.slot(1, 0, self.per_page.max(4));
        if width.min(height) < SMALLEST_SLOT {
            let problem = Problem::conflict("the margins leave no room for the mazes on this paper");
            return Err([key::MARGIN, key::GUTTER, key::PER_PAGE]
                .map(Remedy::Lower)
                .into_iter()
                .fold(problem, Problem::remedy));
        }
        Ok(pages)
    }

    /// The smallest cell of any puzzle, in points, when there are `per_page` to a page.
    fn smallest_cell(&self, pages: Pages, per_page: usize) -> f64 {
        let cell = |maze| PlacedMaze::new(maze, self.style, pages.slot(1, 0, per_page)).corridor();
        self.puzzles.iter().map(cell).fold(f64::INFINITY, f64::min)
    }

    /// Answers are only read, so they share a page for as long as they stay legible.
    fn answers_a_page(&self, pages: Pages) -> usize {
        let least =
            if self.is_bound() || self.levels.is_some() { self.per_page.max(4) } else { self.per_page };
        // A puzzle that was made to fill a page fills a quarter of one too, but not a sixth.
        let fills_quarter = self.levels.is_some() && [1, 4].contains(&self.per_page);
        if !fills_quarter && self.smallest_cell(pages, 6) >= SMALLEST_USEFUL_CELL * 0.7 { 6 } else { least }
    }
}
