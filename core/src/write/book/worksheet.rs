//! One maze on a sheet of paper, under a title and a line for the name and the date.

use std::io::{self, Write};

use super::MARGIN;
use super::layout::Slot;
use super::placed::{PlacedMaze, for_answers};
use crate::draw::picture::canvas::Canvas;
use crate::draw::picture::poster::{Poster, USUAL_ROOM};
use crate::draw::{Paper, Style, THEMES, Theme};
use crate::maze::{AnyMaze, Xy};
use crate::problem::Notice;
use crate::write::pdf::{self, PdfDocument};
use crate::write::subject::Subject;

/// The PDF of one maze: a worksheet if the style has a paper, and else a page as large as the picture.
pub(in crate::write) fn write_pdf(
    Subject { maze, style, .. }: Subject,
    out: &mut dyn Write,
) -> io::Result<()> {
    match style.print.paper {
        Some(paper) => write_worksheet(maze, style, paper, out),
        None => pdf::write_poster(&Poster::of_maze(maze, style, USUAL_ROOM)?, out),
    }
}

/// What a user should know of the PDF of one maze.
pub(in crate::write) fn notices(_: &AnyMaze, style: &Style) -> Vec<Notice> {
    pdf::font_notices(style)
}

fn write_worksheet(maze: &AnyMaze, style: &Style, paper: Paper, out: &mut dyn Write) -> io::Result<()> {
    let has_own_colours = style.is_theme_chosen || style.theme != THEMES[0];
    let theme = if has_own_colours { style.theme } else { Theme::PRINT };
    let style = Style { theme: if style.solution { for_answers(theme) } else { theme }, ..style.clone() };
    let title = style.title.as_deref().unwrap_or("Maze");
    let (width, height) = page_for(maze, paper);
    let margin = MARGIN.min(width.min(height) / 12.0);
    let room = width - 2.0 * margin;
    let ink = theme.wall;
    let mut document = PdfDocument::new(&style)?;
    document.page((width, height), |page| {
        page.cover(theme.background)?;
        let line = margin + 18.0;
        page.blank("Name", ink, (margin, line), 0.6 * room)?;
        page.blank("Date", ink, (margin + 0.64 * room, line), 0.36 * room)?;
        let size = page.fitting(title, room, (room / 16.0).min(32.0));
        let baseline = line + 2.0 * size.max(14.0);
        page.text(title, ink, ((width - page.width(title, size)) / 2.0, baseline), size)?;
        let slot = Slot { corner: (margin, baseline), size: (room, height - margin - baseline) };
        PlacedMaze::new(maze, &style, slot).draw(page)
    })?;
    document.finish(Some(title), out)
}

/// The size of the page. A loose sheet is turned on its side for a wide maze, such as one shaped as a name.
fn page_for(maze: &AnyMaze, paper: Paper) -> Xy {
    let (across, down) = maze.tiling().extent();
    let (width, height) = paper.size();
    if across > 1.6 * down && !matches!(paper, Paper::Trim(..)) { (height, width) } else { (width, height) }
}
