//! Draws the pages of a book.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use super::layout::{Arrangement, PageLayout};
use super::pages::Contents;
use super::placed::{LabelLine, PlacedMaze};
use super::worksheet::Worksheet;
use super::{Book, Level};
use crate::draw::picture::canvas::Canvas;
use crate::maze::{AnyMaze, Item};
use crate::write::pdf::{Page, PdfDocument, THINNEST_LINE};

/// The size of the word for a level, and of any label but that of a puzzle with a page to itself.
const SMALL_LABEL: f64 = 11.0;
const LARGE_LABEL: f64 = 17.0;
const SMALLEST_LABEL: f64 = 9.0;
/// From one dot of a level to the next.
const DOT_PITCH: f64 = 9.0;
const DOTS: f64 = DOT_PITCH * Level::ALL.len() as f64;
/// A maze must be wider than these to have the dots of its level, and the word too.
const WIDTH_FOR_DOTS: f64 = 110.0;
const WIDTH_FOR_WORD: f64 = 170.0;
/// A longer word has no room above an answer.
const LONGEST_SPELLED: usize = 24;

/// The word that the labels spell along the solution, as they are too small to read in an answer.
fn spelled(maze: &AnyMaze) -> Option<String> {
    let labels = maze.items().iter().filter(|item| item.kind == Item::LABEL);
    let mut texts: HashMap<_, _> =
        labels.filter_map(|label| Some((label.at, label.text.as_deref()?))).collect();
    // A walk that fetches keys passes some cells twice.
    let letters: Vec<_> = maze.path().filter_map(|cell| texts.remove(&cell)).collect();
    let is_word = letters.iter().all(|letter| letter.chars().all(char::is_alphabetic));
    (is_word && (1..=LONGEST_SPELLED).contains(&letters.len())).then(|| letters.concat())
}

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
                Contents::Worksheet(index) => self.worksheet(index, answers_page).page_size(),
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
                    Contents::Worksheet(index) => self.worksheet(index, answers_page).draw(page),
                    Contents::Answers(puzzles, arrangement) => {
                        self.draw_answers(page, layout, number, puzzles, arrangement)
                    }
                }
            })?;
        }
        document.finish(Some(self.title()), out)
    }

    /// The worksheet of puzzle `index`.
    pub(super) fn worksheet(&self, index: usize, answers_page: Option<usize>) -> Worksheet<'_> {
        Worksheet {
            maze: &self.puzzles[index],
            style: self.puzzle_style(index),
            ink: self.style_of(index).theme.wall,
            paper: self.paper,
            margin: self.margin,
            name: self.details[index].name.as_deref(),
            number: Some(index + 1),
            answers_page,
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
            let number = format!("Puzzle {}", index + 1);
            self.draw_label(
                page,
                &placed,
                Label { number, words: self.own_title(index), size, level: self.level(index) },
            )?;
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
            let placed = self.placed_answer(index, layout.slot(number, place, arrangement));
            let name = self.details.get(index).and_then(|details| details.name.clone());
            let words: Vec<_> = name.into_iter().chain(spelled(&self.puzzles[index])).collect();
            let words = Some(words.join(" – ")).filter(|words| !words.is_empty());
            // A worksheet doesn't tell a pupil its level, so the teacher finds it here.
            let level = self.level(index).filter(|_| self.is_for_pupils);
            let number = format!("Answer {}", index + 1);
            self.draw_label(
                page,
                &placed,
                Label { number, words: words.as_deref(), size: SMALL_LABEL, level },
            )?;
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

    /// Draws the label of a maze. Words that would leave it too small get a line of their own below it.
    fn draw_label(&self, page: &mut Page, placed: &PlacedMaze, label: Label) -> io::Result<()> {
        let Label { number, words, size, level } = label;
        let mut line = placed.label_line();
        let ink = self.style.theme.wall;
        let width = line.right - line.left;
        let room = width - level.map_or(0.0, |level| room_of_level(page, level, width));
        let mut text = words.map_or_else(|| number.clone(), |words| format!("{number}: {words}"));
        let mut size = page.fitting(&text, room, size);
        if let Some(words) = words.filter(|_| size < SMALLEST_LABEL) {
            page.text(words, ink, (line.left, line.baseline), page.fitting(words, width, SMALLEST_LABEL))?;
            line.baseline -= SMALL_LABEL;
            text = number;
            size = page.fitting(&text, room, SMALL_LABEL);
        }
        page.text(&text, ink, (line.left, line.baseline), size)?;
        level.map_or(Ok(()), |level| self.draw_level(page, level, &line))
    }

    /// Draws a level at the right end of `line`, in dots and in a word, as far as there is room.
    fn draw_level(&self, page: &mut Page, level: Level, line: &LabelLine) -> io::Result<()> {
        let theme = &self.style.theme;
        let width = line.right - line.left;
        if width <= WIDTH_FOR_DOTS {
            return Ok(());
        }
        let dots = line.right - DOTS;
        for dot in Level::ALL {
            let centre = (dots + 6.0 + DOT_PITCH * f64::from(dot as u8), line.baseline - 3.5);
            page.disc("level", theme.wall, centre, 3.0)?;
            // The dots above this level are hollow.
            if dot > level {
                page.disc("level", theme.background, centre, 3.0 - THINNEST_LINE)?;
            }
        }
        if width <= WIDTH_FOR_WORD {
            return Ok(());
        }
        let start = dots - 3.0 - page.width(level.heading(), SMALL_LABEL);
        page.text(level.heading(), theme.wall, (start, line.baseline), SMALL_LABEL)
    }
}

/// What stands above a maze.
struct Label<'a> {
    /// Such as "Puzzle 3".
    number: String,
    /// A title or a name.
    words: Option<&'a str>,
    size: f64,
    level: Option<Level>,
}

/// How much of a line of this `width` a level takes, with the gap before it.
fn room_of_level(page: &Page, level: Level, width: f64) -> f64 {
    let dots = if width > WIDTH_FOR_DOTS { DOTS + 8.0 } else { 0.0 };
    let word = if width > WIDTH_FOR_WORD { 3.0 + page.width(level.heading(), SMALL_LABEL) } else { 0.0 };
    dots + word
}
