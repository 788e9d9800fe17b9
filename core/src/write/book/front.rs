//! The pages of a book that have no puzzle: its title page, its rules, and the start of each chapter.

use std::io;
use std::ops::Range;

use super::Book;
use super::layout::{PageLayout, Slot};
use super::placed::PlacedMaze;
use super::rules::{basic_rule, special_rules, split_heading, with_answers_page};
use super::wrapping::{balanced, fitted, wrapped};
use crate::draw::Style;
use crate::text::counted;
use crate::write::pdf::Page;

const MOST_TITLE_LINES: usize = 3;
/// The height of a line of the rules, and the space above each paragraph, as multiples of their size.
const LINE: f64 = 1.5;
const ABOVE_PARAGRAPH: f64 = 1.0;

/// All sizes on a title page are multiples of this, so that it looks alike on any paper.
fn unit(layout: PageLayout) -> f64 {
    layout.width().min(0.75 * layout.height()) / 10.0
}

impl Book<'_> {
    pub(super) fn draw_title_page(&self, page: &mut Page, layout: PageLayout) -> io::Result<()> {
        let ink = self.style.theme.wall;
        let middle = layout.middle(1);
        let unit = unit(layout);
        let all = 0..self.puzzles.len();
        let top = layout.margin + 0.06 * layout.height();
        let mut y = self.draw_display(page, layout, self.title(), (middle, top), 1.1 * unit)?;
        page.centred(&self.summary(all), ink, (middle, y), 0.42 * unit)?;
        if let Some(author) = &self.style.print.author {
            y += 0.9 * unit;
            page.centred(author, ink, (middle, y), page.fitting(author, layout.width(), 0.55 * unit))?;
        }
        let owner_y = layout.margin + 0.95 * layout.height();
        self.draw_sample(page, self.puzzles.len() / 3, layout, middle, y + 0.4 * unit..owner_y - unit)?;
        if self.style.print.is_poster {
            return Ok(());
        }
        let line_length = layout.width().min(300.0);
        page.blank("This book belongs to", ink, (middle - line_length / 2.0, owner_y), line_length).map(drop)
    }

    /// Draws page `number`, which opens the chapter of these `puzzles`.
    pub(super) fn draw_chapter_page(
        &self,
        page: &mut Page,
        layout: PageLayout,
        number: usize,
        puzzles: Range<usize>,
    ) -> io::Result<()> {
        let ink = self.style.theme.wall;
        let middle = layout.middle(number);
        let unit = unit(layout);
        let name = self.chapter(puzzles.start).unwrap_or_default();
        let top = layout.margin + 0.3 * layout.height();
        let y = self.draw_display(page, layout, name, (middle, top), 0.9 * unit)?;
        page.centred(&self.summary(puzzles), ink, (middle, y), 0.42 * unit)
    }

    /// Draws `text` in large lines below `y`, with a short rule under them. Returns the next baseline.
    fn draw_display(
        &self,
        page: &mut Page,
        layout: PageLayout,
        text: &str,
        (middle, mut y): (f64, f64),
        mut size: f64,
    ) -> io::Result<f64> {
        let ink = self.style.theme.wall;
        let width = layout.width();
        let unit = unit(layout);
        while wrapped(page.fonts, text, width, size).len() > MOST_TITLE_LINES {
            size *= 0.9;
        }
        let lines = balanced(page.fonts, text, width, size);
        let size = lines.iter().fold(size, |size, line| page.fitting(line, width, size));
        for line in lines {
            y += 1.15 * size;
            page.centred(&line, ink, (middle, y), size)?;
        }
        page.rule(ink, (middle - unit, y + 0.6 * unit), 2.0 * unit, 1.5)?;
        Ok(y + 1.4 * unit)
    }

    /// Draws puzzle `index` as an ornament, between two heights.
    fn draw_sample(
        &self,
        page: &mut Page,
        index: usize,
        layout: PageLayout,
        middle: f64,
        heights: Range<f64>,
    ) -> io::Result<()> {
        let Some(maze) = self.puzzles.get(index) else { return Ok(()) };
        let style = Style { solution: false, heatmap: false, ..self.style_of(index).clone() };
        let width = 0.76 * layout.width();
        let slot = Slot {
            corner: (middle - width / 2.0, heights.start),
            size: (width, heights.end - heights.start),
        };
        PlacedMaze::new(maze, &style, slot).draw(page)
    }

    /// Such as "40 puzzles, from easy to hard".
    fn summary(&self, puzzles: Range<usize>) -> String {
        let count = puzzles.len();
        let levels: Option<Vec<_>> = puzzles.map(|index| self.level(index)).collect();
        let levels = levels.unwrap_or_default();
        match levels.iter().min().zip(levels.iter().max()) {
            None => counted(count, "puzzle"),
            Some((least, most)) if least == most => counted(count, &format!("{least} puzzle")),
            Some((least, most)) => format!("{count} puzzles, from {least} to {most}"),
        }
    }

    /// Draws page `number`, which says how to play. The answers begin on `answers_page`, if there are any.
    pub(super) fn draw_rules(
        &self,
        page: &mut Page,
        layout: PageLayout,
        number: usize,
        answers_page: Option<usize>,
    ) -> io::Result<()> {
        let rules = match &self.style.print.rules {
            Some(own) => with_answers_page(own, answers_page),
            None => self.usual_rules(answers_page),
        };
        let (heading, rules) = split_heading(&rules);
        let heading = heading.unwrap_or("How to play");

        let usual_size = (layout.width().min(layout.paper_height * 0.6) / 26.0).min(14.0);
        let room = (22.0 * usual_size, layout.height() - 3.0 * usual_size);
        let height_of = |paragraphs: &[Vec<String>]| {
            paragraphs.iter().map(|lines| ABOVE_PARAGRAPH + LINE * lines.len() as f64).sum()
        };
        let (paragraphs, size) = fitted(page.fonts, rules, room, usual_size, height_of);
        let lowest_start = layout.paper_height - layout.margin - size * (height_of(&paragraphs) + 0.5);
        let mut y = lowest_start.min(layout.paper_height * 0.3);
        let middle = layout.middle(number);
        let ink = self.style.theme.wall;
        page.centred(heading, ink, (middle, y), page.fitting(heading, layout.width(), 1.6 * usual_size))?;
        for lines in paragraphs {
            y += ABOVE_PARAGRAPH * size;
            for line in lines {
                y += LINE * size;
                page.centred(&line, ink, (middle, y), size)?;
            }
        }
        Ok(())
    }

    fn usual_rules(&self, answers_page: Option<usize>) -> Vec<String> {
        let styled = self.puzzles.iter().enumerate().map(|(index, maze)| (maze, self.style_of(index)));
        let mut rules = vec![basic_rule(styled)];
        rules.extend(special_rules(self.puzzles));
        rules.extend(answers_page.map(|page| format!("The answers begin on page {page}.")));
        rules
    }
}
