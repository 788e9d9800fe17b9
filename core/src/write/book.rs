//! Lays puzzles and their answers out on pages.

use std::io::{self, Write};

use super::pdf::{Document, Page};
use crate::draw::canvas::{Canvas, Ink, rectangle, text_size};
use crate::draw::poster::draw_maze;
use crate::draw::{Metrics, Paper, Style};
use crate::maze::{AnyMaze, GridKind, Tiling, Xy};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};

/// All in points.
const MARGIN: f64 = 42.0;
const HEADER: f64 = 30.0;
const FOOTER: f64 = 16.0;
const LABEL: f64 = 14.0;
const GUTTER: f64 = 14.0;
/// A cell is drawn no larger, however few there are.
const LARGEST_CELL: f64 = 40.0;
/// Below this, about 2 mm, a pencil no longer fits a corridor.
const SMALLEST_USEFUL_CELL: f64 = 5.5;
const ANSWERS_A_PAGE: usize = 6;

const MOST_CELLS: usize = 1 << 26;

/// A PDF of puzzles, with an answer key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book<'a> {
    /// The mazes, such as those of [`MazeBuilder::build_series`](crate::MazeBuilder::build_series).
    pub puzzles: &'a [AnyMaze],
    /// Its title is the book's.
    pub style: &'a Style,
    /// The size of the pages.
    pub paper: Paper,
    /// 1, 2, 4 or 6.
    pub per_page: usize,
    /// Whether the answers follow the puzzles.
    pub has_answers: bool,
}

impl<'a> Book<'a> {
    /// On A4, with two puzzles to a page and the answers.
    pub fn new(puzzles: &'a [AnyMaze], style: &'a Style) -> Self {
        Self { puzzles, style, paper: Paper::A4, per_page: 2, has_answers: true }
    }

    /// Refuses a book that could not be written, before its puzzles are made.
    ///
    /// # Errors
    ///
    /// If `count` puzzles of up to this size are too many, or the style won't do.
    pub fn vet(count: usize, largest: impl Into<Tiling>, style: &Style) -> Result<(), Problem> {
        let tiling = largest.into().checked()?;
        super::pdf::vet(tiling, style)?;
        if tiling.cell_count().saturating_mul(count) > MOST_CELLS {
            let problem = Problem::past_limit("this book is past the limit of 2^26 cells in all");
            return Err(problem.remedy(Remedy::Lower("count")).remedy("choose a smaller size"));
        }
        Ok(())
    }

    /// What a reader might mind.
    pub fn notices(&self) -> Vec<Notice> {
        let narrow = || {
            Notice::new(NoticeKind::Output, "some corridors are under 2 mm wide")
                .remedy("choose a smaller size, or fewer puzzles a page")
        };
        Vec::from_iter((self.smallest_cell(self.per_page) < SMALLEST_USEFUL_CELL).then(narrow))
    }

    /// Writes the PDF.
    ///
    /// # Errors
    ///
    /// If `per_page` or the title won't do, or `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        if ![1, 2, 4, 6].contains(&self.per_page) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "a page holds 1, 2, 4 or 6 puzzles"));
        }
        let (mut document, mut page_number) = (Document::new(), 0);
        let title = self.style.title.as_deref().unwrap_or("Mazes");
        let puzzles = (title.to_owned(), self.per_page, false);
        let answers = self.has_answers.then(|| (format!("{title}: answers"), self.answers_a_page(), true));
        for (heading, per_page, solution) in [puzzles].into_iter().chain(answers) {
            let style = Style { solution, heatmap: solution && self.style.heatmap, ..self.style.clone() };
            for (sheet, mazes) in self.puzzles.chunks(per_page).enumerate() {
                page_number += 1;
                let mut page = self.blank_page(&heading, page_number)?;
                for (slot, maze) in mazes.iter().enumerate() {
                    let label = format!(
                        "{} {}",
                        if solution { "Answer" } else { "Puzzle" },
                        sheet * per_page + slot + 1
                    );
                    draw_in(&mut page, self.slot(slot, per_page), &label, maze, &style)?;
                }
                document.add(page);
            }
        }
        document.finish(Some(title), out)
    }

    /// The smallest cell of any puzzle, in points, when there are `per_page` to a page.
    fn smallest_cell(&self, per_page: usize) -> f64 {
        let cell = |maze| {
            let (metrics, scale) = fit(maze, self.style, self.slot(0, per_page).1);
            (metrics.clearance() + metrics.wall as f64) * scale
        };
        self.puzzles.iter().map(cell).fold(LARGEST_CELL, f64::min)
    }

    /// Answers are only read, so they share a page for as long as they stay legible.
    fn answers_a_page(&self) -> usize {
        if self.smallest_cell(ANSWERS_A_PAGE) >= SMALLEST_USEFUL_CELL * 0.7 {
            ANSWERS_A_PAGE
        } else {
            self.per_page
        }
    }

    fn blank_page(&self, heading: &str, number: usize) -> io::Result<Page> {
        let ((width, height), theme) = (self.paper.size(), &self.style.theme);
        let mut page = Page::new((width, height));
        page.path("background", Ink::Fill(theme.background), &[rectangle((0.0, 0.0), (width, height))])?;
        page.text(
            heading,
            theme.wall,
            (MARGIN, MARGIN + 12.0),
            text_size(heading, width - 2.0 * MARGIN, 20.0),
        )?;
        let (number, size) = (number.to_string(), 10.0);
        let half_width = number.len() as f64 * size * 0.28;
        page.text(&number, theme.wall, (width / 2.0 - half_width, height - MARGIN + 6.0), size)?;
        Ok(page)
    }

    /// The top left corner and the size of one maze's share of a page.
    fn slot(&self, slot: usize, per_page: usize) -> (Xy, Xy) {
        let (width, height) = self.paper.size();
        let columns = if per_page > 2 { 2 } else { 1 };
        let across = (width - 2.0 * MARGIN + GUTTER) / columns as f64;
        let down = (height - 2.0 * MARGIN - HEADER - FOOTER + GUTTER) / (per_page / columns) as f64;
        let corner =
            (MARGIN + (slot % columns) as f64 * across, MARGIN + HEADER + (slot / columns) as f64 * down);
        (corner, (across - GUTTER, down - GUTTER))
    }
}

/// The geometry of `maze`, with a margin for its arrows, and the points a pixel that fill `room`.
fn fit(maze: &AnyMaze, style: &Style, room: Xy) -> (Metrics, f64) {
    let cell = style.cell_size.unwrap_or(24);
    let (tiling, (across, down)) = (maze.tiling(), maze.tiling().extent());
    let cells_a_wall = if tiling.kind() == GridKind::Weave { 14 } else { 10 };
    let wall = style.wall_width.unwrap_or(cell.div_ceil(cells_a_wall)).min(cell - 1);
    let metrics = Metrics { tiling, cell, wall, margin: cell.max(cell * across.max(down) as usize / 30) };
    let (width, height) = metrics.pixels();
    (metrics, (room.0 / width as f64).min((room.1 - LABEL) / height as f64).min(LARGEST_CELL / cell as f64))
}

fn draw_in(
    page: &mut Page,
    (corner, room): (Xy, Xy),
    label: &str,
    maze: &AnyMaze,
    style: &Style,
) -> io::Result<()> {
    let (metrics, scale) = fit(maze, style, room);
    let (width, height) = (metrics.pixels().0 as f64 * scale, metrics.pixels().1 as f64 * scale);
    let (left, top) = (corner.0 + (room.0 - width) / 2.0, corner.1 + LABEL + (room.1 - LABEL - height) / 2.0);
    page.text(label, style.theme.wall, (left + metrics.margin as f64 * scale, top - 4.0), 11.0)?;
    page.within((left, top), scale, |page| draw_maze(page, maze, style, metrics, true))
}
