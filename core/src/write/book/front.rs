//! The title page of a book, and the rules on its back.

use std::io;

use super::Book;
use super::layout::{PageLayout, Slot};
use super::placed::PlacedMaze;
use crate::draw::Style;
use crate::maze::{AnyMaze, GridKind};
use crate::text::counted;
use crate::write::pdf::Page;

const MOST_TITLE_LINES: usize = 3;

impl Book<'_> {
    pub(super) fn draw_title_page(&self, page: &mut Page, layout: PageLayout) -> io::Result<()> {
        let left = layout.left(1);
        let width = layout.width();
        let ink = self.style.theme.wall;
        let middle = left + width / 2.0;
        let height = layout.paper_height - 2.0 * layout.margin;
        // All sizes on this page are multiples of this, so that it looks alike on any paper.
        let unit = width.min(0.75 * height) / 10.0;
        let mut size = 1.1 * unit;
        let mut y = layout.margin + 0.06 * height;
        while wrapped(page, self.title(), width, size).len() > MOST_TITLE_LINES {
            size *= 0.9;
        }
        let lines = balanced(page, self.title(), width, size);
        let size = lines.iter().fold(size, |size, line| page.fitting(line, width, size));
        for line in lines {
            y += 1.15 * size;
            page.centred(&line, ink, (middle, y), size)?;
        }
        page.rule(ink, (middle - unit, y + 0.6 * unit), 2.0 * unit, 1.5)?;
        y += 1.4 * unit;
        page.centred(&self.subtitle(), ink, (middle, y), 0.42 * unit)?;

        let owner_y = layout.margin + 0.95 * height;
        if let Some(maze) = self.puzzles.get(self.puzzles.len() / 3) {
            let style = Style { solution: false, heatmap: false, ..self.style.clone() };
            let maze_width = 0.76 * width;
            let slot = Slot {
                corner: (middle - maze_width / 2.0, y + 0.4 * unit),
                size: (maze_width, owner_y - y - 1.4 * unit),
            };
            PlacedMaze::new(maze, &style, slot).draw(page)?;
        }
        let line_length = width.min(300.0);
        page.blank("This book belongs to", ink, (middle - line_length / 2.0, owner_y), line_length)
    }

    /// Such as "40 puzzles, from easy to hard".
    fn subtitle(&self) -> String {
        let count = self.puzzles.len();
        match self.level(0).zip(self.level(count.saturating_sub(1))) {
            None => counted(count, "puzzle"),
            Some((first, last)) if first == last => counted(count, &format!("{first} puzzle")),
            Some((first, last)) => format!("{count} puzzles, from {first} to {last}"),
        }
    }

    /// Draws the page that says how to play. The answers begin on `answers_page`.
    pub(super) fn draw_rules(
        &self,
        page: &mut Page,
        layout: PageLayout,
        answers_page: usize,
    ) -> io::Result<()> {
        let is_in_book = |kind: &&GridKind| self.puzzles.iter().any(|maze| maze.tiling().kind() == **kind);
        let overpasses =
            GridKind::ALL.iter().filter(is_in_book).filter_map(|kind| kind.definition().overpasses());
        let answers = format!("The answers begin on page {answers_page}.");
        let mut rules = vec![
            "Start at the arrow that points in, or at the dot. Without crossing a wall, find your way to \
             the arrow that points out, or to the diamond.",
        ];
        rules.extend(overpasses.map(|overpasses| overpasses.words().rule));
        if self.puzzles.iter().any(AnyMaze::has_locks) {
            rules.push("You may pass a lock only after you have fetched its key, which is marked like it.");
        }
        if self.has_answers {
            rules.push(&answers);
        }
        let middle = layout.left(2) + layout.width() / 2.0;
        let ink = self.style.theme.wall;
        let size = (layout.width().min(layout.paper_height * 0.6) / 26.0).min(14.0);
        let mut y = layout.paper_height * 0.3;
        page.centred("How to play", ink, (middle, y), 1.6 * size)?;
        for rule in rules {
            y += size;
            for line in balanced(page, rule, 22.0 * size, size) {
                y += 1.5 * size;
                page.centred(&line, ink, (middle, y), size)?;
            }
        }
        Ok(())
    }
}

/// As many lines as [`wrapped`] gives, but as even as they can be, so that no short word stands alone.
fn balanced(page: &Page, text: &str, room: f64, size: f64) -> Vec<String> {
    let loose = wrapped(page, text, room, size);
    let tighter = (1..20).map(|step| wrapped(page, text, room * (1.0 - f64::from(step) / 30.0), size));
    tighter.take_while(|lines| lines.len() == loose.len()).last().unwrap_or(loose)
}

/// `text`, broken at spaces into lines that fit `room`, unless one word is wider.
fn wrapped(page: &Page, text: &str, room: f64, size: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if page.width(&format!("{line} {word}"), size) <= room => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}
