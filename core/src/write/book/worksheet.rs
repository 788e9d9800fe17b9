//! One maze on a sheet of paper, under a title and a line for the name and the date.

use std::borrow::Cow;
use std::io::{self, Write};

use super::layout::Slot;
use super::loose_margin;
use super::placed::{PlacedMaze, for_answers};
use super::rules::{special_rules, split_heading, with_answers_page};
use super::warnings::too_fine;
use super::wrapping::fitted;
use crate::draw::picture::canvas::Canvas;
use crate::draw::picture::font::Fonts;
use crate::draw::picture::poster::{Poster, USUAL_ROOM};
use crate::draw::{Length, Paper, Rgb, Style, THEMES, Theme};
use crate::maze::{AnyMaze, Tiling, Xy};
use crate::problem::Notice;
use crate::write::pdf::{self, Page, PdfDocument};
use crate::write::subject::Subject;

/// The shorter side of the paper that the lengths below are for. They grow with a larger one. All are in points.
const USUAL_PAPER: f64 = 612.0;
/// From the top margin to the line for the name.
const BLANKS: f64 = 18.0;
const LARGEST_TITLE: f64 = 32.0;
const RULES: f64 = 12.0;
/// The height of a line of the rules and of the title, as multiples of their sizes.
const LINE: f64 = 1.45;
const TITLE_LINE: f64 = 1.2;
/// The size of the number and the author, and the height of the band that they stand in.
const FOOTNOTE: f64 = 9.0;
const FOOTER: f64 = 14.0;

/// The PDF of one maze: a worksheet if the style has a paper, and else a page as large as the picture.
pub(in crate::write) fn write_pdf(
    Subject { maze, style, .. }: Subject,
    out: &mut dyn Write,
) -> io::Result<()> {
    let maze = &*if style.print.sheet().is_some() { maze.as_puzzle() } else { Cow::Borrowed(maze) };
    let Some(sheet) = Worksheet::alone(maze, style) else {
        return pdf::write_poster(&Poster::of_maze(maze, style, USUAL_ROOM)?, out);
    };
    let mut document = PdfDocument::new(style)?;
    document.page(sheet.page_size(), |page| sheet.draw(page))?;
    document.finish(style.title.as_deref(), out)
}

/// What a user should know of the PDF of one maze.
pub(in crate::write) fn notices(maze: &AnyMaze, style: &Style) -> Vec<Notice> {
    let mut notices = pdf::font_notices(style);
    if let Some(sheet) = Worksheet::alone(maze, style)
        && let Ok(fonts) = Fonts::of(style)
    {
        notices.extend(too_fine(&[sheet.placed_maze(&fonts)]));
    }
    notices
}

/// Whether a maze of this grid is so wide that it is better off on a sheet that lies on its side.
pub(super) fn is_wide(tiling: Tiling) -> bool {
    let (across, down) = tiling.extent();
    across > 1.6 * down
}

/// The size of a page of `paper`. Only a loose sheet can be turned on its side.
fn page_size(paper: Paper, is_turned: bool) -> Xy {
    let (width, height) = paper.size();
    if is_turned && !matches!(paper, Paper::Trim(..)) { (height, width) } else { (width, height) }
}

/// About the size of the slot that a worksheet has for a maze that is yet to be made.
pub(super) fn usual_slot_size(paper: Paper, margin: Option<Length>, is_wide: bool) -> Xy {
    let (width, height) = page_size(paper, is_wide);
    let zoom = zoom(paper);
    let margin = margin_on(paper, margin);
    let text = zoom * (BLANKS + FOOTER) + 2.0 * largest_title(width - 2.0 * margin, zoom);
    (width - 2.0 * margin, height - 2.0 * margin - text)
}

/// The margin that was `chosen`, or else one that suits `paper`.
fn margin_on(paper: Paper, chosen: Option<Length>) -> f64 {
    chosen.map_or(loose_margin(paper) * zoom(paper), Length::points)
}

fn zoom(paper: Paper) -> f64 {
    let (width, height) = paper.size();
    (width.min(height) / USUAL_PAPER).max(1.0)
}

fn largest_title(room: f64, zoom: f64) -> f64 {
    (room / 16.0).min(LARGEST_TITLE * zoom)
}

pub(super) struct Worksheet<'a> {
    pub maze: &'a AnyMaze,
    pub style: Style,
    /// The colour of its text, which stays dark where the walls of an answer are pale.
    pub ink: Rgb,
    pub paper: Paper,
    pub margin: Option<Length>,
    /// The pupil's name, which is filled in.
    pub name: Option<&'a str>,
    /// The number of its answer.
    pub number: Option<usize>,
    /// The page on which the answers of its book begin.
    pub answers_page: Option<usize>,
}

/// A line of text in the middle of the page.
struct CentredLine {
    text: String,
    baseline: f64,
    size: f64,
}

impl<'a> Worksheet<'a> {
    /// A worksheet that is no part of a book, if `style` has a paper, or asks for what only paper has.
    fn alone(maze: &'a AnyMaze, style: &Style) -> Option<Self> {
        let print = &style.print;
        let paper = print.sheet()?;
        let has_own_colours = style.is_theme_chosen || style.theme != THEMES[0];
        let theme = if has_own_colours { style.theme } else { Theme::PRINT };
        let style = Style { theme: if style.solution { for_answers(theme) } else { theme }, ..style.clone() };
        Some(Self {
            maze,
            style,
            ink: theme.wall,
            paper,
            margin: None,
            name: None,
            number: None,
            answers_page: None,
        })
    }

    /// A poster is turned for any maze that is wider than high, as nobody writes on it.
    pub fn page_size(&self) -> Xy {
        let (across, down) = self.maze.tiling().extent();
        let is_wide_poster = self.style.print.is_poster && across > 1.15 * down;
        page_size(self.paper, is_wide_poster || is_wide(self.maze.tiling()))
    }

    fn margin(&self) -> f64 {
        margin_on(self.paper, self.margin)
    }

    /// The width between the margins.
    fn width(&self) -> f64 {
        let (width, _) = self.page_size();
        width - 2.0 * self.margin()
    }

    fn title(&self) -> Option<&str> {
        self.style.title.as_deref().or((!self.style.print.is_poster).then_some("Maze"))
    }

    fn rules(&self) -> Vec<String> {
        match &self.style.print.rules {
            Some(own) => {
                let own = with_answers_page(own, self.answers_page);
                let (heading, rules) = split_heading(&own);
                heading.map(String::from).into_iter().chain(rules.iter().cloned()).collect()
            }
            None if self.style.print.is_poster => Vec::new(),
            None => special_rules(std::slice::from_ref(self.maze)),
        }
    }

    /// The title and the rules, and the slot that they leave for the maze.
    fn lay_out(&self, fonts: &Fonts) -> (Vec<CentredLine>, Slot) {
        let zoom = zoom(self.paper);
        let (_, height) = self.page_size();
        let margin = self.margin();
        let width = self.width();
        let mut lines = Vec::new();
        let mut y = margin + if self.style.print.is_poster { 0.0 } else { BLANKS * zoom };
        let height_of = |paragraphs: &[Vec<String>]| LINE * paragraphs.iter().flatten().count() as f64;
        if let Some(title) = self.title() {
            // A long title takes more lines as it shrinks, in about the room of one and a half large ones.
            let largest = largest_title(width, zoom);
            let (title, size) =
                fitted(fonts, &[title.into()], (width, 1.6 * LINE * largest), largest, height_of);
            y += if self.style.print.is_poster { size } else { 2.0 * size.max(14.0) } - TITLE_LINE * size;
            for text in title.into_iter().flatten() {
                y += TITLE_LINE * size;
                lines.push(CentredLine { text, baseline: y, size });
            }
        }
        let (rules, size) =
            fitted(fonts, &self.rules(), (width, (height - y) / 4.0), RULES * zoom, height_of);
        if !rules.is_empty() {
            y += 0.6 * size;
        }
        for text in rules.into_iter().flatten() {
            y += LINE * size;
            lines.push(CentredLine { text, baseline: y, size });
        }
        let has_footer = self.number.is_some() || self.style.print.author.is_some();
        let bottom = height - margin - if has_footer { FOOTER * zoom } else { 0.0 };
        (lines, Slot { corner: (margin, y), size: (width, bottom - y) })
    }

    pub fn placed_maze(&self, fonts: &Fonts) -> PlacedMaze<'a> {
        let (_, slot) = self.lay_out(fonts);
        PlacedMaze::new(self.maze, &self.style, slot)
    }

    pub fn draw(&self, page: &mut Page) -> io::Result<()> {
        let ink = self.ink;
        let (width, _) = self.page_size();
        page.cover(self.style.theme.background)?;
        if !self.style.print.is_poster {
            let margin = self.margin();
            let zoom = zoom(self.paper);
            page.within((margin, margin), zoom, |page| self.draw_blanks(page, self.width() / zoom))?;
        }
        let (lines, slot) = self.lay_out(page.fonts);
        for CentredLine { text, baseline, size } in lines {
            page.centred(&text, ink, (width / 2.0, baseline), size)?;
        }
        self.draw_footer(page)?;
        PlacedMaze::new(self.maze, &self.style, slot).draw(page)
    }

    /// Draws the lines for the name and the date, from the origin to the right.
    fn draw_blanks(&self, page: &mut Page, width: f64) -> io::Result<()> {
        let ink = self.ink;
        let name_end = 0.6 * width;
        let name_start = page.blank("Name", ink, (0.0, BLANKS), name_end)? + 6.0;
        if let Some(name) = self.name {
            page.text(
                name,
                ink,
                (name_start, BLANKS - 3.0),
                page.fitting(name, name_end - name_start, 16.0),
            )?;
        }
        page.blank("Date", ink, (0.64 * width, BLANKS), 0.36 * width).map(drop)
    }

    fn draw_footer(&self, page: &mut Page) -> io::Result<()> {
        let ink = self.ink;
        let (width, height) = self.page_size();
        let margin = self.margin();
        let size = FOOTNOTE * zoom(self.paper);
        let baseline = height - margin - 0.25 * size;
        if let Some(number) = self.number {
            page.text(&format!("Puzzle {number}"), ink, (margin, baseline), size)?;
        }
        let Some(author) = &self.style.print.author else { return Ok(()) };
        let size = page.fitting(author, 0.6 * self.width(), size);
        page.text(author, ink, (width - margin - page.width(author, size), baseline), size)
    }
}
