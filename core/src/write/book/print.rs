//! Draws the pages of a book.

use std::io::{self, Write};

use super::layout::PageLayout;
use super::placed::{LabelLine, PlacedMaze, for_answers};
use super::{Book, Level};
use crate::draw::Style;
use crate::draw::picture::canvas::Canvas;
use crate::write::pdf::{Page, PdfDocument};

impl Book<'_> {
    /// Writes the PDF.
    ///
    /// # Errors
    ///
    /// If the layout, the font or the title won't do, or `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let layout = self
            .layout(self.puzzles.len())
            .map_err(|problem| io::Error::new(io::ErrorKind::InvalidInput, problem))?;
        let mut document = PdfDocument::new(self.style)?;
        let theme = self.style.theme;
        let paper = (layout.paper_width, layout.paper_height);
        let mut add_page = |draw: &dyn Fn(&mut Page) -> io::Result<()>| {
            document.page(paper, |page| {
                page.cover(theme.background)?;
                draw(page)
            })
        };
        let mut number = self.front_pages();
        if number > 0 {
            add_page(&|page| self.draw_title_page(page, layout))?;
        }
        if number > 1 {
            let answers_page = number + self.puzzles.len().div_ceil(self.per_page) + 1;
            add_page(&|page| self.draw_rules(page, layout, answers_page))?;
        }

        // Every maze is drawn once for each section: as a puzzle, and then as an answer.
        let puzzle_style = Style { solution: false, heatmap: false, ..self.style.clone() };
        let mut sections = vec![(puzzle_style, self.per_page)];
        if self.has_answers {
            let answer_style = Style { solution: true, theme: for_answers(theme), ..self.style.clone() };
            sections.push((answer_style, self.answers_a_page(layout)));
        }
        for (style, per_page) in sections {
            for first in (0..self.puzzles.len()).step_by(per_page) {
                number += 1;
                add_page(&|page| {
                    self.draw_heading_and_number(page, layout, number, style.solution)?;
                    for (on_page, maze) in self.puzzles[first..].iter().take(per_page).enumerate() {
                        let placed = PlacedMaze::new(maze, &style, layout.slot(number, on_page, per_page));
                        self.draw_label(page, &placed, first + on_page, style.solution)?;
                        placed.draw(page)?;
                    }
                    Ok(())
                })?;
            }
        }
        // A leaf has two sides, so a bound book needs an even number of pages.
        if self.is_bound() && number % 2 == 1 {
            add_page(&|_| Ok(()))?;
        }
        document.finish(Some(self.title()), out)
    }

    fn draw_heading_and_number(
        &self,
        page: &mut Page,
        layout: PageLayout,
        number: usize,
        has_answers: bool,
    ) -> io::Result<()> {
        let left = layout.left(number);
        let right = left + layout.width();
        let ink = self.style.theme.wall;
        let middle = left.midpoint(right);
        let top = layout.margin;
        let heading = if has_answers { format!("{}: answers", self.title()) } else { self.title().into() };
        // With a title page, the heading is only a small reminder. Without one, it is the title.
        if self.front_pages() > 0 {
            page.centred(&heading, ink, (middle, top + 9.0), page.fitting(&heading, right - left, 10.0))?;
            page.rule(ink, (left, top + 16.0), right - left, 0.5)?;
        } else {
            let size = page.fitting(&heading, right - left, 20.0);
            page.text(&heading, ink, (left, top + 16.0), size)?;
        }
        page.centred(&number.to_string(), ink, (middle, layout.paper_height - top - 1.0), 10.0)
    }

    /// Draws the number of a maze. A puzzle's level follows in dots and in a word, as far as there is room.
    fn draw_label(
        &self,
        page: &mut Page,
        placed: &PlacedMaze,
        index: usize,
        is_answer: bool,
    ) -> io::Result<()> {
        let LabelLine { left, right, baseline: y } = placed.label_line();
        let theme = &self.style.theme;
        let noun = if is_answer { "Answer" } else { "Puzzle" };
        let size = if self.per_page == 1 && !is_answer { 17.0 } else { 11.0 };
        page.text(&format!("{noun} {}", index + 1), theme.wall, (left, y), size)?;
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
            // The dots above this level are hollow.
            if dot > level {
                page.disc("level", theme.background, centre, 2.3)?;
            }
        }
        Ok(())
    }
}
