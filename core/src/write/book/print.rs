//! Draws the pages of a book.

use std::io::{self, Write};
use std::ops::Range;

use super::layout::{Arrangement, PageLayout};
use super::pages::Contents;
use super::placed::{LabelLine, PlacedMaze};
use super::worksheet::Worksheet;
use super::{Book, Level};
use crate::draw::picture::canvas::Canvas;
use crate::write::pdf::{Page, PdfDocument, THINNEST_LINE};

/// The size of the word for a level, and of any label but that of a puzzle with a page to itself.
const SMALL_LABEL: f64 = 11.0;
const LARGE_LABEL: f64 = 17.0;
/// From one dot of a level to the next.
const DOT_PITCH: f64 = 9.0;

impl Book<'_> {
    /// Writes the PDF.
    ///
    /// # Errors
    ///
    /// If the layout, the font or the title won't do, or `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let refusal = |problem| io::Error::new(io::ErrorKind::InvalidInput, problem);
        let layout = self.layout(self.puzzles.len()).map_err(refusal)?;
        let mut document = PdfDocument::new(self.style)?;
        let pages = self.pages(layout);
        let answers_page =
            pages.iter().position(|page| matches!(page, Contents::Answers(..))).map(|at| at + 1);
        for (number, contents) in (1..).zip(pages) {
            let size = match contents {
                Contents::Worksheet(index) => self.worksheet(index).page_size(),
                _ => self.paper.size(),
            };
            document.page(size, |page| {
                page.cover(self.style.theme.background)?;
                match contents {
                    Contents::Title => self.draw_title_page(page, layout),
                    Contents::Rules => self.draw_rules(page, layout, number, answers_page),
                    Contents::Nothing => Ok(()),
                    Contents::Chapter(puzzles) => self.draw_chapter_page(page, layout, number, puzzles),
                    Contents::Puzzles(puzzles) => self.draw_puzzles(page, layout, number, puzzles),
                    Contents::Worksheet(index) => self.worksheet(index).draw(page),
                    Contents::Answers(puzzles, arrangement) => {
                        self.draw_answers(page, layout, number, puzzles, arrangement)
                    }
                }
            })?;
        }
        document.finish(Some(self.title()), out)
    }

    /// The worksheet of puzzle `index`.
    pub(super) fn worksheet(&self, index: usize) -> Worksheet<'_> {
        Worksheet {
            maze: &self.puzzles[index],
            style: self.puzzle_style(index),
            paper: self.paper,
            margin: self.margin,
            name: self.details[index].name.as_deref(),
            number: Some(index + 1),
        }
    }

    fn draw_puzzles(
        &self,
        page: &mut Page,
        layout: PageLayout,
        number: usize,
        puzzles: Range<usize>,
    ) -> io::Result<()> {
        let heading = self.chapter(puzzles.start).unwrap_or(self.title());
        self.draw_heading_and_number(page, layout, number, heading)?;
        for (place, index) in puzzles.enumerate() {
            let placed = self.placed_puzzle(index, layout, number, place);
            let size = if self.per_page == 1 { LARGE_LABEL } else { SMALL_LABEL };
            let label = labelled("Puzzle", index, self.own_title(index));
            self.draw_label(page, &placed, &label, size, self.level(index))?;
            placed.draw(page)?;
        }
        Ok(())
    }

    fn draw_answers(
        &self,
        page: &mut Page,
        layout: PageLayout,
        number: usize,
        puzzles: Range<usize>,
        arrangement: Arrangement,
    ) -> io::Result<()> {
        self.draw_heading_and_number(page, layout, number, &format!("{}: answers", self.title()))?;
        for (place, index) in puzzles.enumerate() {
            let slot = layout.slot(number, place, arrangement);
            let placed = PlacedMaze::new(&self.puzzles[index], &self.answer_style(index), slot);
            let name = self.details.get(index).and_then(|details| details.name.as_deref());
            // A worksheet doesn't tell a pupil its level, so the teacher finds it here.
            let level = self.level(index).filter(|_| self.is_for_pupils);
            self.draw_label(page, &placed, &labelled("Answer", index, name), SMALL_LABEL, level)?;
            placed.draw(page)?;
        }
        Ok(())
    }

    fn draw_heading_and_number(
        &self,
        page: &mut Page,
        layout: PageLayout,
        number: usize,
        heading: &str,
    ) -> io::Result<()> {
        let left = layout.left(number);
        let width = layout.width();
        let ink = self.style.theme.wall;
        let middle = layout.middle(number);
        let top = layout.margin;
        // With a title page, the heading is only a small reminder. Without one, it is the title.
        if self.opens_with_title() {
            page.centred(heading, ink, (middle, top + 9.0), page.fitting(heading, width, 10.0))?;
            page.rule(ink, (left, top + 16.0), width, THINNEST_LINE)?;
        } else {
            page.text(heading, ink, (left, top + 16.0), page.fitting(heading, width, 20.0))?;
        }
        page.centred(&number.to_string(), ink, (middle, layout.paper_height - top - 1.0), 10.0)
    }

    /// Draws the label of a maze. Its level follows in dots and in a word, as far as there is room.
    fn draw_label(
        &self,
        page: &mut Page,
        placed: &PlacedMaze,
        label: &str,
        size: f64,
        level: Option<Level>,
    ) -> io::Result<()> {
        let LabelLine { left, right, baseline: y } = placed.label_line();
        let theme = &self.style.theme;
        let mut end = right;
        if let Some(level) = level.filter(|_| right - left > 110.0) {
            end -= DOT_PITCH * Level::ALL.len() as f64;
            for dot in Level::ALL {
                let centre = (end + 6.0 + DOT_PITCH * f64::from(dot as u8), y - 3.5);
                page.disc("level", theme.wall, centre, 3.0)?;
                // The dots above this level are hollow.
                if dot > level {
                    page.disc("level", theme.background, centre, 3.0 - THINNEST_LINE)?;
                }
            }
            if right - left > 170.0 {
                end -= 3.0 + page.width(level.heading(), SMALL_LABEL);
                page.text(level.heading(), theme.wall, (end, y), SMALL_LABEL)?;
            }
            end -= 8.0;
        }
        page.text(label, theme.wall, (left, y), page.fitting(label, end - left, size))
    }
}

/// Such as "Puzzle 3", or "Answer 3: Li".
fn labelled(noun: &str, index: usize, words: Option<&str>) -> String {
    let number = index + 1;
    words.map_or_else(|| format!("{noun} {number}"), |words| format!("{noun} {number}: {words}"))
}
