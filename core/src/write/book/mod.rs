//! Puzzles on paper: books with their answers, and worksheets.

mod choice;
mod front;
mod layout;
mod levels;
mod placed;
mod print;
pub(super) mod worksheet;

pub use self::choice::Choice;
use self::layout::PageLayout;
pub use self::levels::{Level, Levels};
use self::placed::PlacedMaze;
use crate::draw::{Emblem, Length, Paper, Style};
use crate::key;
use crate::maze::{AnyMaze, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};

/// The margin of a loose sheet. This and the lengths below are in points.
const MARGIN: f64 = 42.0;
/// The margin of a bound book.
const BOUND_MARGIN: f64 = 36.0;
/// The least that printers ask for at the spine, which is 0.375 in.
const LEAST_SPINE_MARGIN: f64 = 27.0;
/// Below this, about 2 mm, a pencil no longer fits a corridor.
const SMALLEST_USEFUL_CELL: f64 = 5.5;
/// Below this, the letter on a key is too small to read.
const SMALLEST_CELL_WITH_TEXT: f64 = 12.0;
/// The shortest side of a maze's share of a page.
const SMALLEST_SLOT: f64 = 24.0;

/// The most cells in all the puzzles of a book together.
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
    /// How the mazes look. Its title is that of the book.
    pub style: &'a Style,
    /// The size of the pages. A [trim size](Paper::Trim) makes it a book to be bound.
    pub paper: Paper,
    /// How many puzzles share a page: 1, 2, 4 or 6.
    pub per_page: usize,
    /// Whether the answers follow the puzzles.
    pub has_answers: bool,
    /// The levels that the puzzles are labelled with, in even shares.
    #[doc(hidden)]
    pub levels: Option<Levels>,
    /// The margin on each side of a page. It is about half an inch unless set.
    pub margin: Option<Length>,
    /// What is added to the margin at the spine. Unless set, a bound book has a quarter of an inch,
    /// and more if it is thick.
    pub gutter: Option<Length>,
    /// Whether it opens with a title page. Unless set, a book does if it is bound or has levels.
    pub has_title_page: Option<bool>,
}

/// What [`Book::contents`] says of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
#[doc(hidden)]
pub struct PuzzleEntry {
    /// Its number as it is printed, from 1.
    pub number: usize,
    /// The page that it is on.
    pub page: usize,
    /// The level that it is labelled with.
    pub level: Option<Level>,
    /// Its own seed.
    pub seed: Option<u64>,
    /// How many moves its answer has.
    pub length: Option<usize>,
    /// See [`AnyMaze::difficulty`].
    pub difficulty: Option<usize>,
    /// See [`AnyMaze::command`].
    pub command: Option<String>,
}

impl<'a> Book<'a> {
    /// A book on the paper of `style`, or else on A4, with two puzzles to a page and the answers.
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
        self.layout(count).map(drop)
    }

    /// Whether it is laid out for a print shop, and not as loose sheets.
    #[doc(hidden)]
    pub fn is_bound(&self) -> bool {
        matches!(self.paper, Paper::Trim(..))
    }

    /// What a reader or a printer might mind.
    pub fn notices(&self) -> Vec<Notice> {
        let Ok(layout) = self.layout(self.puzzles.len()) else { return Vec::new() };
        let mut notices = super::pdf::font_notices(self.style);
        let notice = |message| Notice::new(NoticeKind::Output, message);
        if self.smallest_cell(layout, self.per_page) < SMALLEST_USEFUL_CELL {
            let narrow = notice("some corridors are under 2 mm wide");
            notices.push(narrow.remedy("choose a smaller size, or fewer puzzles a page"));
        }
        if self.is_bound() && layout.margin + layout.gutter < LEAST_SPINE_MARGIN {
            let tight = notice("the margin at the spine is under the 0.375 in that printers ask for");
            notices.push(tight.remedy(Remedy::Raise(key::GUTTER)));
        }
        notices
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

    /// How many pages come before the first puzzle. In a bound book the rules are on the back of the title
    /// page, so that the puzzles start on the right.
    fn front_pages(&self) -> usize {
        let has_title_page = self.has_title_page.unwrap_or(self.is_bound() || self.levels.is_some());
        if has_title_page { 1 + usize::from(self.is_bound()) } else { 0 }
    }

    /// The layout of this book's pages, if it had `count` puzzles.
    fn layout(&self, count: usize) -> Result<PageLayout, Problem> {
        if ![1, 2, 4, 6].contains(&self.per_page) {
            return Err(Problem::bad_value("a page holds 1, 2, 4 or 6 puzzles"));
        }
        let usual_margin = if self.is_bound() { BOUND_MARGIN } else { MARGIN };
        let (paper_width, paper_height) = self.paper.size();
        let layout = PageLayout {
            paper_width,
            paper_height,
            margin: self.margin.map_or(usual_margin, Length::points),
            gutter: self.gutter.map_or(self.usual_gutter(count), Length::points),
        };
        // The answers may be four to a page, even if the puzzles are fewer.
        let (width, height) = layout.slot(1, 0, self.per_page.max(4)).size;
        if width.min(height) < SMALLEST_SLOT {
            return Err(Problem::conflict("the margins leave no room for the mazes on this paper")
                .remedy(Remedy::Lower(key::MARGIN))
                .remedy(Remedy::Lower(key::GUTTER))
                .remedy(Remedy::Lower(key::PER_PAGE)));
        }
        Ok(layout)
    }

    /// The gutter, in points, of a book of `count` puzzles that sets none.
    fn usual_gutter(&self, count: usize) -> f64 {
        if !self.is_bound() {
            return 0.0;
        }
        let answer_pages = if self.has_answers { count / 4 } else { 0 };
        let page_count = count / self.per_page + answer_pages;
        // A thick book opens less flat, so each 150 pages take another eighth of an inch.
        18.0 + 9.0 * (page_count / 150).min(4) as f64
    }

    /// The smallest cell of any puzzle, in points, when there are `per_page` to a page.
    fn smallest_cell(&self, layout: PageLayout, per_page: usize) -> f64 {
        let cell = |maze| PlacedMaze::new(maze, self.style, layout.slot(1, 0, per_page)).corridor();
        self.puzzles.iter().map(cell).fold(f64::INFINITY, f64::min)
    }

    /// How many answers share a page. Nobody draws in them, so they are as small as stays legible.
    fn answers_a_page(&self, layout: PageLayout) -> usize {
        let least =
            if self.is_bound() || self.levels.is_some() { self.per_page.max(4) } else { self.per_page };
        // A puzzle that was made to fill a page fills a quarter of one too, but not a sixth.
        let fills_quarter = self.levels.is_some() && [1, 4].contains(&self.per_page);
        let has_emblems = self.puzzles.iter().any(Emblem::any_in);
        let legible = if has_emblems { SMALLEST_CELL_WITH_TEXT } else { SMALLEST_USEFUL_CELL * 0.7 };
        if !fills_quarter && self.smallest_cell(layout, 6) >= legible { 6 } else { least }
    }
}
