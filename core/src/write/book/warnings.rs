//! What a reader or a print shop might mind. The rules are those of Amazon KDP, which others share or ask less than.

use super::Book;
use super::layout::PageLayout;
use super::pages::Contents;
use super::placed::PlacedMaze;
use super::sizing::{POINTS_A_MM, POINTS_AN_INCH};
use crate::draw::picture::font::Fonts;
use crate::draw::{Rgb, Theme};
use crate::key;
use crate::problem::{Notice, NoticeKind, Remedy};
use crate::write::pdf::font_notices;

/// Below this many millimetres, a pencil no longer fits a corridor.
const NARROWEST_FOR_A_PENCIL: f64 = 2.0;
/// In a corridor of fewer points, a label is set in under about 6 pt.
const NARROWEST_FOR_LABELS: f64 = 8.0;
/// In points.
const THINNEST_PRINTABLE: f64 = 0.75;
const FEWEST_PAGES: usize = 24;
/// In inches.
const LEAST_OUTER_MARGIN: f64 = 0.25;
/// Up to so many pages, the margin at the spine needs so many inches.
const LEAST_SPINE_MARGINS: [(usize, f64); 5] =
    [(150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (usize::MAX, 0.875)];
/// Lengths are rounded to micrometres, so one that is short by less than this many points is long enough.
const ROUNDING: f64 = 0.01;

fn notice(message: impl Into<String>) -> Notice {
    Notice::new(NoticeKind::Output, message)
}

/// What is too small to use in the finest of some `puzzles`.
pub(super) fn too_fine(puzzles: &[PlacedMaze]) -> Option<Notice> {
    let corridor = puzzles.iter().map(PlacedMaze::corridor).fold(f64::INFINITY, f64::min);
    narrow_corridors(corridor).or_else(|| {
        let has_tiny_labels =
            |placed: &PlacedMaze| placed.has_labels() && placed.corridor() < NARROWEST_FOR_LABELS;
        let tiny = notice("some letters along the way are too small for a child to read");
        puzzles
            .iter()
            .any(has_tiny_labels)
            .then(|| tiny.remedy("choose a smaller size, an easier level or a shorter outline"))
    })
}

/// A notice if a corridor of this many points is too narrow to draw in.
fn narrow_corridors(corridor: f64) -> Option<Notice> {
    let millimetres = corridor / POINTS_A_MM;
    // It is rounded down, so that it never reads as the limit itself.
    let shown = (millimetres * 10.0).floor() / 10.0;
    let message = format!(
        "some corridors are only {shown} mm wide, and under {NARROWEST_FOR_A_PENCIL} mm a pencil doesn't fit"
    );
    (millimetres < NARROWEST_FOR_A_PENCIL)
        .then(|| notice(message).remedy("choose a smaller size, or a larger paper"))
}

impl Book<'_> {
    /// What a reader or a printer might mind.
    pub fn notices(&self) -> Vec<Notice> {
        let (Ok(layout), Ok(fonts)) = (self.layout(self.puzzles.len()), Fonts::of(self.style)) else {
            return Vec::new();
        };
        let pages = self.pages(layout);
        let mut puzzles = Vec::new();
        let mut thinnest_line = f64::INFINITY;
        for page in &pages {
            for placed in self.mazes_on(page, layout, &fonts) {
                thinnest_line = thinnest_line.min(placed.thinnest_line());
                // Nobody draws in an answer.
                if !matches!(page, Contents::Answers(..)) {
                    puzzles.push(placed);
                }
            }
        }
        let mut notices = font_notices(self.style);
        let narrow = too_fine(&puzzles);
        notices.extend(narrow.map(|narrow| {
            if self.per_page > 1 { narrow.remedy(Remedy::Lower(key::PER_PAGE)) } else { narrow }
        }));
        if self.is_bound() {
            notices.extend(self.broken_rules(layout, pages.len(), thinnest_line));
        }
        notices
    }

    fn mazes_on(&self, page: &Contents, layout: PageLayout, fonts: &Fonts) -> Vec<PlacedMaze<'_>> {
        match page {
            Contents::Puzzles(puzzles) => {
                puzzles.clone().map(|index| self.placed_puzzle(index, layout, 1, 0)).collect()
            }
            &Contents::Worksheet(index) => vec![self.worksheet(index, None).placed_maze(fonts)],
            Contents::Answers(puzzles, arrangement) => {
                let slot = layout.slot(1, 0, *arrangement);
                puzzles.clone().map(|index| self.placed_answer(index, slot)).collect()
            }
            Contents::Title | Contents::Rules | Contents::Nothing | Contents::Chapter(_) => Vec::new(),
        }
    }

    /// A notice for each rule of a print shop that this book breaks.
    fn broken_rules(&self, layout: PageLayout, page_count: usize, thinnest_line: f64) -> Vec<Notice> {
        let mut notices = Vec::new();
        if page_count < FEWEST_PAGES {
            let message =
                format!("the book has {page_count} pages, and printers ask for at least {FEWEST_PAGES}");
            notices.push(notice(message).remedy("make more puzzles"));
        }
        if layout.margin + ROUNDING < LEAST_OUTER_MARGIN * POINTS_AN_INCH {
            let message =
                format!("the outer margin is under the {LEAST_OUTER_MARGIN} in that printers ask for");
            notices.push(notice(message).remedy(Remedy::Raise(key::MARGIN)));
        }
        if let Some((_, least)) =
            LEAST_SPINE_MARGINS.into_iter().find(|&(most_pages, _)| page_count <= most_pages)
            && layout.margin + layout.gutter + ROUNDING < least * POINTS_AN_INCH
        {
            let message = format!(
                "the margin at the spine is under the {least} in that printers ask for at {page_count} pages"
            );
            notices.push(notice(message).remedy(Remedy::Raise(key::GUTTER)));
        }
        if thinnest_line < THINNEST_PRINTABLE {
            let thin = notice(format!(
                "some lines are thinner than the {THINNEST_PRINTABLE} pt that printers ask for"
            ));
            let has_wall_width =
                (0..self.puzzles.len()).any(|index| self.style_of(index).wall_width.is_some());
            let thin = if has_wall_width { thin.remedy(Remedy::Unset(key::WALL_WIDTH)) } else { thin };
            notices.push(thin.remedy("choose a smaller size, or a larger paper"));
        }
        if self.style.theme.background != Rgb([u8::MAX; 3]) {
            let message = "the colour of the pages runs to their edges, for which printers ask for a bleed that this book lacks";
            notices.push(notice(message).remedy(Remedy::set(key::THEME, Theme::PRINT.name)));
        }
        notices
    }
}
