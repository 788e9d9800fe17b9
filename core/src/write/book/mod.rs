//! Puzzles on paper: books with their answers, and worksheets.

mod choice;
mod fairness;
mod front;
mod grading;
mod layout;
mod levels;
#[cfg_attr(not(feature = "config"), expect(dead_code, reason = "only a list has wishes"))]
mod listed;
mod pages;
mod placed;
mod print;
mod rules;
mod sizing;
mod warnings;
pub(super) mod worksheet;
mod wrapping;

pub use self::choice::Choice;
use self::layout::PageLayout;
pub use self::levels::{Level, Levels};
pub(crate) use self::listed::PuzzleDetails;
#[cfg(feature = "config")]
pub(crate) use self::listed::Wish;
use self::pages::Contents;
use crate::draw::picture::font::Fonts;
use crate::draw::{Length, Paper, Style};
use crate::key;
use crate::maze::{AnyMaze, Tiling, Xy};
use crate::problem::{Problem, Remedy, Result};

/// The margin of a loose sheet. This and the lengths below are in points.
const MARGIN: f64 = 42.0;
/// The margin of a bound book.
const BOUND_MARGIN: f64 = 36.0;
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
    /// Whether it opens with a title page. Unless set, a book does if it is bound, or has levels or an author.
    pub has_title_page: Option<bool>,
    /// What a list says of each puzzle. Without a list, this is empty.
    pub(crate) details: &'a [PuzzleDetails],
    /// Whether each puzzle is one pupil's worksheet.
    pub(crate) is_for_pupils: bool,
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
    /// The chapter that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chapter: Option<String>,
    /// The pupil whose worksheet it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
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
            details: &[],
            is_for_pupils: false,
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
        vet_cell_count(tiling.cell_count().saturating_mul(count))
            .map_err(|problem| problem.remedy(Remedy::Lower(key::COUNT)))
    }

    /// Refuses a layout that could not hold `count` puzzles, before they are made.
    ///
    /// # Errors
    ///
    /// If `per_page` won't do, the margins leave no room, or the font lacks a letter of the author.
    #[doc(hidden)]
    pub fn vet_layout(&self, count: usize) -> Result<(), Problem> {
        if let Some(author) = &self.style.print.author {
            Fonts::of(self.style)?.vet("the author", author)?;
        }
        self.layout(count).map(drop)
    }

    /// Whether it is laid out for a print shop, and not as loose sheets.
    #[doc(hidden)]
    pub fn is_bound(&self) -> bool {
        matches!(self.paper, Paper::Trim(..)) && !self.is_for_pupils
    }

    /// An entry for each puzzle, in order.
    #[doc(hidden)]
    pub fn contents(&self) -> impl Iterator<Item = PuzzleEntry> {
        let pages = (1..).zip(self.pages_before_answers());
        let places = pages.flat_map(|(page, contents)| {
            let puzzles = match contents {
                Contents::Puzzles(puzzles) => puzzles,
                Contents::Worksheet(index) => index..index + 1,
                _ => 0..0,
            };
            puzzles.map(move |index| (index, page))
        });
        places.map(|(index, page)| {
            let maze = &self.puzzles[index];
            PuzzleEntry {
                number: index + 1,
                page,
                level: self.level(index),
                chapter: self.chapter(index).map(Into::into),
                name: self.details.get(index).and_then(|details| details.name.clone()),
                seed: maze.seed(),
                length: maze.solution().map(<[_]>::len),
                difficulty: maze.difficulty(),
                command: maze.command(),
            }
        })
    }

    fn is_from_list(&self) -> bool {
        !self.details.is_empty()
    }

    fn title(&self) -> &str {
        self.style.title.as_deref().unwrap_or("Mazes")
    }

    /// The title of puzzle `index`, if it has another than the book.
    fn own_title(&self, index: usize) -> Option<&str> {
        self.style_of(index).title.as_deref().filter(|&title| title != self.title())
    }

    fn style_of(&self, index: usize) -> &Style {
        self.details.get(index).map_or(self.style, |details| &details.style)
    }

    fn chapter(&self, index: usize) -> Option<&str> {
        self.details.get(index)?.chapter.as_deref()
    }

    fn level(&self, index: usize) -> Option<Level> {
        if let Some(details) = self.details.get(index) {
            return details.level;
        }
        let count = self.puzzles.len();
        self.levels.filter(|_| index < count).map(|levels| levels.level(index, count))
    }

    /// The size of one puzzle's share of a page, if there were `count` puzzles.
    fn slot_size(&self, count: usize) -> Result<Xy, Problem> {
        let layout = self.layout(count)?;
        Ok(layout.slot(1, 0, layout.arrangement(self.per_page)).size)
    }

    /// The layout of this book's pages, if it had `count` puzzles.
    fn layout(&self, count: usize) -> Result<PageLayout, Problem> {
        if ![1, 2, 4, 6].contains(&self.per_page) {
            return Err(Problem::bad_value("a page holds 1, 2, 4 or 6 puzzles"));
        }
        let usual_margin = if self.is_bound() { BOUND_MARGIN } else { loose_margin(self.paper) };
        let (paper_width, paper_height) = self.paper.size();
        let layout = PageLayout {
            paper_width,
            paper_height,
            margin: self.margin.map_or(usual_margin, Length::points),
            gutter: self.gutter.map_or(self.usual_gutter(count), Length::points),
        };
        // The answers may be four to a page, even if the puzzles are fewer.
        let (width, height) = layout.slot(1, 0, layout.arrangement(self.per_page.max(4))).size;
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
}

/// The usual margin of a sheet that is not bound, in points. A small sheet has less.
fn loose_margin(paper: Paper) -> f64 {
    let (width, height) = paper.size();
    MARGIN.min(width.min(height) / 12.0)
}

/// Refuses puzzles that have this many cells in all, if that is too many.
fn vet_cell_count(cells: usize) -> Result<(), Problem> {
    if cells > MOST_CELLS {
        return Err(Problem::past_limit("these puzzles are past the limit of 2^26 cells in all")
            .remedy("choose a smaller size"));
    }
    Ok(())
}
