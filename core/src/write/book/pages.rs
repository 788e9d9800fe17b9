//! The pages of a book, in their order.

use std::ops::Range;

use super::Book;
use super::layout::{Arrangement, PageLayout, Slot};
use super::placed::{PlacedMaze, for_answers};
use super::rules::rules_of_contents;
use crate::draw::{Emblem, Style};

/// The least distance from wall to wall, in points, at which an answer can be followed by eye.
const SMALLEST_LEGIBLE_CELL: f64 = 3.85;
/// Below this, the letter on a key is too small to read.
const SMALLEST_CELL_WITH_TEXT: f64 = 12.0;

/// What one page shows. Each range is of indexes of puzzles.
#[derive(Clone, PartialEq)]
pub(super) enum Contents {
    Title,
    Rules,
    Nothing,
    /// The start of the chapter that has these puzzles.
    Chapter(Range<usize>),
    Puzzles(Range<usize>),
    /// One puzzle for one pupil.
    Worksheet(usize),
    Answers(Range<usize>, Arrangement),
}

/// `puzzles` in runs of `per_page`, of which the last may be shorter.
fn in_pages(puzzles: Range<usize>, per_page: usize) -> impl Iterator<Item = Range<usize>> {
    let end = puzzles.end;
    puzzles.step_by(per_page.max(1)).map(move |first| first..end.min(first + per_page.max(1)))
}

impl Book<'_> {
    /// Every page. The first is page 1, and lies on the right.
    pub(super) fn pages(&self, layout: PageLayout) -> Vec<Contents> {
        let mut pages = self.pages_before_answers();
        if self.has_answers {
            let arrangement = self.arrangement_of_answers(layout);
            let answers = in_pages(0..self.puzzles.len(), arrangement.count());
            pages.extend(answers.map(|puzzles| Contents::Answers(puzzles, arrangement)));
        }
        // A leaf has two sides, so a bound book needs an even number of pages.
        self.fill_up_leaf(&mut pages);
        pages
    }

    pub(super) fn pages_before_answers(&self) -> Vec<Contents> {
        let mut pages = Vec::new();
        pages.extend(self.opens_with_title().then_some(Contents::Title));
        pages.extend(self.has_rules_page().then_some(Contents::Rules));
        self.fill_up_leaf(&mut pages);
        let indexes: Vec<_> = (0..self.puzzles.len()).collect();
        for run in indexes.chunk_by(|&one, &next| self.chapter(one) == self.chapter(next)) {
            let puzzles = run[0]..run[0] + run.len();
            if self.chapter(puzzles.start).is_some() {
                self.fill_up_leaf(&mut pages);
                pages.push(Contents::Chapter(puzzles.clone()));
            }
            if self.is_for_pupils {
                pages.extend(puzzles.map(Contents::Worksheet));
            } else {
                pages.extend(in_pages(puzzles, self.per_page).map(Contents::Puzzles));
            }
        }
        pages
    }

    /// In a bound book, adds a blank page if the next would lie on the left.
    fn fill_up_leaf(&self, pages: &mut Vec<Contents>) {
        if self.is_bound() && pages.len() % 2 == 1 {
            pages.push(Contents::Nothing);
        }
    }

    pub(super) fn opens_with_title(&self) -> bool {
        let is_composed = self.levels.is_some() || self.is_from_list() || self.style.print.author.is_some();
        self.has_title_page.unwrap_or(!self.is_for_pupils && (self.is_bound() || is_composed))
    }

    /// A bound book has the back of its title page to spare. Loose sheets spend a page only on rules that
    /// nobody would guess, and a worksheet has its own.
    fn has_rules_page(&self) -> bool {
        if self.is_for_pupils {
            return false;
        }
        if let Some(rules) = &self.style.print.rules {
            return !rules.is_empty();
        }
        let needs_explaining = || self.puzzles.iter().flat_map(rules_of_contents).next().is_some();
        self.opens_with_title() && (self.is_bound() || needs_explaining())
    }

    /// Puzzle `index` as it is set, in slot `place` of page `number`.
    pub(super) fn placed_puzzle(
        &self,
        index: usize,
        layout: PageLayout,
        number: usize,
        place: usize,
    ) -> PlacedMaze<'_> {
        let slot = layout.slot(number, place, layout.arrangement(self.per_page));
        PlacedMaze::new(&self.puzzles[index], &self.puzzle_style(index), slot)
    }

    /// The answer to puzzle `index` as it is set in `slot`.
    pub(super) fn placed_answer(&self, index: usize, slot: Slot) -> PlacedMaze<'_> {
        PlacedMaze::new(&self.puzzles[index], &self.answer_style(index), slot)
    }

    /// The style of a puzzle hides its answer, unless its own row of a list asks for a worked example.
    pub(super) fn puzzle_style(&self, index: usize) -> Style {
        if self.details.get(index).is_some_and(|details| details.is_example) {
            return self.answer_style(index);
        }
        Style { solution: false, heatmap: false, ..self.style_of(index).clone() }
    }

    fn answer_style(&self, index: usize) -> Style {
        let style = self.style_of(index);
        Style { solution: true, theme: for_answers(style.theme), ..style.clone() }
    }

    /// How the answers share a page. Nobody draws in them, so they are as small as stays legible.
    fn arrangement_of_answers(&self, layout: PageLayout) -> Arrangement {
        let is_sized_by_page = self.levels.is_some() || self.is_from_list();
        let least = if self.is_bound() || is_sized_by_page { self.per_page.max(4) } else { self.per_page };
        // A puzzle that was made to fill a page fills a quarter of one too, but not a sixth.
        let fills_quarter = is_sized_by_page && [1, 4].contains(&self.per_page);
        let has_emblems = self.puzzles.iter().any(Emblem::any_in);
        let legible = if has_emblems { SMALLEST_CELL_WITH_TEXT } else { SMALLEST_LEGIBLE_CELL };
        let smallest_cell = |arrangement| {
            let slot = layout.slot(1, 0, arrangement);
            let mazes = self.puzzles.iter().enumerate();
            let pitches =
                mazes.map(|(index, maze)| PlacedMaze::new(maze, self.style_of(index), slot).pitch());
            pitches.fold(f64::INFINITY, f64::min)
        };
        if !fills_quarter && smallest_cell(layout.arrangement(6)) >= legible {
            return layout.arrangement(6);
        }
        // Mazes that are shaped as names are larger one above the other.
        let usual = layout.arrangement(least);
        let stacked = Arrangement { columns: 1, rows: least };
        if self.puzzles.iter().any(|maze| super::worksheet::is_wide(maze.tiling()))
            && smallest_cell(stacked) > smallest_cell(usual)
        {
            stacked
        } else {
            usual
        }
    }
}
