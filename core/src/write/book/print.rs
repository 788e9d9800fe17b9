//! Draws the pages of a book.

use std::io::{self, Write};

use super::pages::Pages;
use super::placed::{PlacedMaze, for_answers};
use super::{Book, Level};
use crate::draw::Style;
use crate::draw::picture::canvas::Canvas;
use crate::write::pdf::{Document, Page};

impl Book<'_> {
    /// Writes the PDF.
    ///
    /// # Errors
    ///
    /// If the layout, the font or the title won't do, or `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let pages = self
            .pages(self.puzzles.len())
            .map_err(|problem| io::Error::new(io::ErrorKind::InvalidInput, problem))?;
        let mut document = Document::new(self.style)?;
        let theme = self.style.theme;
        let mut add = |draw: &dyn Fn(&mut Page) -> io::Result<()>| {
            document.page(pages.size, |page| page.cover(theme.background).and_then(|()| draw(page)))
        };
        let mut number = self.front_pages();
        if number > 0 {
            add(&|page| self.draw_title_page(page, pages))?;
        }
        if number > 1 {
            let answers = number + self.puzzles.len().div_ceil(self.per_page) + 1;
            add(&|page| self.draw_rules(page, pages, answers))?;
        }
        let puzzles = Style { solution: false, heatmap: false, ..self.style.clone() };
        let answers = Style { solution: true, theme: for_answers(theme), ..self.style.clone() };
        let answers = self.has_answers.then(|| (answers, self.answers_a_page(pages)));
        for (style, per_page) in [(puzzles, self.per_page)].into_iter().chain(answers) {
            for first in (0..self.puzzles.len()).step_by(per_page) {
                number += 1;
                add(&|page| {
                    self.draw_frame(page, pages, number, style.solution)?;
                    (first..self.puzzles.len()).take(per_page).try_for_each(|index| {
                        let slot = pages.slot(number, index - first, per_page);
                        let placed = PlacedMaze::new(&self.puzzles[index], &style, slot);
                        self.draw_label(page, &placed, index, style.solution)?;
                        placed.draw(page)
                    })
                })?;
            }
        }
        // A leaf has two sides.
        if self.is_bound() && number % 2 == 1 {
            add(&|_| Ok(()))?;
        }
        document.finish(Some(self.title()), out)
    }

    /// The heading and the page number.
    fn draw_frame(&self, page: &mut Page, pages: Pages, number: usize, is_key: bool) -> io::Result<()> {
        let (left, right) = pages.edges(number);
        let ink = self.style.theme.wall;
        let middle = left.midpoint(right);
        let top = pages.margin;
        let heading = if is_key { format!("{}: answers", self.title()) } else { self.title().into() };
        if self.front_pages() > 0 {
            page.centred(&heading, ink, (middle, top + 9.0), page.fitting(&heading, right - left, 10.0))?;
            page.rule(ink, (left, top + 16.0), right - left, 0.5)?;
        } else {
            let size = page.fitting(&heading, right - left, 20.0);
            page.text(&heading, ink, (left, top + 16.0), size)?;
        }
        page.centred(&number.to_string(), ink, (middle, pages.size.1 - top - 1.0), 10.0)
    }

    /// The number of a maze, and the level of a puzzle in a word and in dots.
    fn draw_label(
        &self,
        page: &mut Page,
        placed: &PlacedMaze,
        index: usize,
        is_answer: bool,
    ) -> io::Result<()> {
        let (left, right, y) = placed.label_line();
        let theme = &self.style.theme;
        let label = format!("{} {}", if is_answer { "Answer" } else { "Puzzle" }, index + 1);
        page.text(&label, theme.wall, (left, y), if self.per_page == 1 && !is_answer { 17.0 } else { 11.0 })?;
        let Some(level) = self.level(index).filter(|_| !is_answer && right - left > 110.0) else {
            return Ok(());
        };
        let dots = right - 9.0 * Level::ALL.len() as f64;
        if right - left > 170.0 {
            let start = dots - 3.0 - page.width(level.heading(), 11.0);
            page.text(level.heading(), theme.wall, (start, y), 11.0)?;
        }
        for dot in Level::ALL {
            let centre = (dots + 6.0 + 9.0 * f64::from(dot as u8), y - 3.5);
            page.disc("level", theme.wall, centre, 3.0)?;
            if dot > level {
                page.disc("level", theme.background, centre, 2.3)?;
            }
        }
        Ok(())
    }
}
