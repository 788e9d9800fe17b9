//! A list of puzzles for one book: a CSV file with a row for each.

mod columns;
mod defaults;
mod levels;
mod options;
mod report;
mod table;

use std::path::Path;

use self::columns::{Cells, Columns};
pub use self::defaults::ListDefaults;
use self::defaults::{ClipArtCache, with_name};
use self::levels::{middle_of, places_among_levels};
use self::table::{Line, Table};
use super::{RawSetting, Settings};
use crate::draw::picture::font::Fonts;
use crate::generate::{Filter, Series};
use crate::key;
use crate::mask::Outline;
use crate::maze::AnyMaze;
use crate::problem::{Error, ErrorKind, Location, Notice, NoticeKind, Problem, Remedy, Result};
use crate::text::{distinct, quoted};
use crate::write::{Book, Level, PuzzleDetails, Wish};

const MOST_ROWS: usize = 10_000;
/// A row that has one of these has chosen its own size, so its level is only a label.
const SIZE_KEYS: [&str; 4] = [key::SIZE, key::WIDTH, key::HEIGHT, key::RINGS];

fn location(name: &str, line: usize) -> Location {
    Location::File { name: name.into(), line: Some(line), column: None }
}

/// The puzzles of a book, each with settings of its own.
#[doc(hidden)]
pub struct PuzzleList {
    /// The settings of the book as a whole.
    pub settings: Settings,
    /// What was ignored.
    pub notices: Vec<Notice>,
    /// The name of its file, unless it has none.
    name: Option<String>,
    columns: Columns,
    /// The line, the maze and the page of each row that has no problem so far.
    lines: Vec<usize>,
    wishes: Vec<Wish>,
    details: Vec<PuzzleDetails>,
    /// Each with its line. They wait until the mazes are made, so that all bad rows are reported at once.
    problems: Vec<(usize, Problem)>,
}

impl PuzzleList {
    /// Reads a list. A bad row is reported by [`make`](Self::make).
    ///
    /// # Errors
    ///
    /// If the file is no table, or the `defaults` are wrong.
    pub fn read(path: &Path, defaults: &ListDefaults) -> Result<Self> {
        Self::new(Some(path.display().to_string()), &Table::read(path)?, defaults)
    }

    /// A list of `count` empty rows, which differ only by the turns of the `defaults`.
    ///
    /// # Errors
    ///
    /// If the `defaults` are wrong.
    pub fn blank(count: usize, defaults: &ListDefaults) -> Result<Self> {
        Self::new(None, &Table { rows: vec![Line::default(); count], ..Table::default() }, defaults)
    }

    /// As [`read`](Self::read), for the text of a file.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn parse(text: &str, defaults: &ListDefaults) -> Result<Self> {
        Self::new(Some(String::new()), &Table::parse(text)?, defaults)
    }

    fn new(name: Option<String>, table: &Table, defaults: &ListDefaults) -> Result<Self> {
        let in_header =
            |problem: Problem| problem.at(name.as_ref().map(|name| location(name, table.header.number)));
        if table.rows.len() > MOST_ROWS {
            let problem = Problem::past_limit(format!("the list is past the limit of {MOST_ROWS} rows"));
            return Err(in_header(problem.remedy("make several books")).into());
        }
        let ignored = |line: &Line| {
            let message = "this line stands above the names of the columns, and is ignored";
            Notice::new(NoticeKind::Ignored, message)
                .at(name.as_ref().map(|name| location(name, line.number)))
        };
        let mut notices = table.above.iter().map(ignored).collect();
        let columns = Columns::of(table, &mut notices).map_err(in_header)?;
        defaults.vet_blanks(&table.header.cells)?;
        let draft = defaults.of_book(Vec::new());
        notices.extend_from_slice(draft.notices());
        let mut list = Self {
            settings: draft.finish()?,
            notices,
            name,
            columns,
            lines: Vec::new(),
            wishes: Vec::new(),
            details: Vec::new(),
            problems: Vec::new(),
        };
        let mut rows = Vec::new();
        for line in &table.rows {
            let mut problems = Vec::new();
            rows.push((line.number, list.columns.cells(line, &mut problems)));
            list.blame(line.number, problems);
        }
        list.take_settings_of_book(&rows, defaults);
        list.add_rows(&rows, defaults)?;
        Ok(list)
    }

    fn blame(&mut self, line: usize, problems: impl IntoIterator<Item = Problem>) {
        self.problems.extend(problems.into_iter().map(|problem| (line, problem)));
    }

    /// Some settings hold for the whole PDF, so the rows that give one must agree.
    fn take_settings_of_book(&mut self, rows: &[(usize, Cells)], defaults: &ListDefaults) {
        let of_pupils = [key::PAPER, key::FONT];
        let of_others = [key::PAPER, key::FONT, key::AUTHOR, key::RULES];
        let keys = if self.has_names() { &of_pupils[..] } else { &of_others[..] };
        let mut taken: Vec<RawSetting> = Vec::new();
        for (line, cells) in rows {
            for given in cells.settings.iter().filter(|given| keys.contains(&given.key.as_str())) {
                match taken.iter().find(|first| first.key == given.key) {
                    None => taken.push(given.clone()),
                    Some(first) if first.value.eq_ignore_ascii_case(&given.value) => {}
                    Some(first) => {
                        let first = quoted(&first.value.to_string_lossy());
                        let problem =
                            Problem::conflict(format!("a book has only one, and an earlier row has {first}"));
                        self.blame(*line, [problem.about(&given.key).remedy("give every row the same")]);
                    }
                }
            }
        }
        // If one of them is wrong, its own row will say so.
        if !taken.is_empty()
            && let Ok(settings) = defaults.of_book(taken).finish()
        {
            self.settings = settings;
        }
    }

    fn add_rows(&mut self, rows: &[(usize, Cells)], defaults: &ListDefaults) -> Result<()> {
        let fonts = Fonts::of(&self.settings.style)?;
        let places = places_among_levels(rows, defaults.levels, self.has_names());
        let mut cache = ClipArtCache::new();
        let mut notices = Vec::new();
        let mut chapter = None;
        for (index, ((line, cells), place)) in rows.iter().zip(places).enumerate() {
            let mut problems = Vec::new();
            let settings = defaults.of_row(index, cells, &mut cache, &mut problems, &mut notices);
            if let Some(text) = &cells.chapter {
                let named = with_name(RawSetting::new("chapter", text), cells.name.as_deref());
                chapter = named
                    .map_err(|problem| problems.push(problem))
                    .ok()
                    .map(|given| given.value.to_string_lossy().into_owned());
            }
            let Some(settings) = settings else {
                self.blame(*line, problems);
                continue;
            };
            let is_sized = SIZE_KEYS.iter().any(|key| settings.has(key));
            let Settings { maze: mut builder, style, .. } = settings;
            // A list may come from anybody, so it can't turn the sandbox off.
            if self.settings.maze.catalog.is_sandboxed() {
                builder.catalog.sandbox();
            }
            // At the size that suits it, a long name would have seven times the cells of a short one.
            let is_name = self.has_names() && matches!(builder.spec.outline, Some(Outline::Text(_)));
            let place = place.or((is_name && !is_sized).then(|| middle_of(Level::Medium)));
            let texts =
                [("the name", &cells.name), ("the chapter", &cells.chapter), ("the title", &style.title)];
            let unprintable =
                texts.into_iter().find_map(|(what, text)| fonts.vet(what, text.as_ref()?).err());
            problems.extend(unprintable);
            if !problems.is_empty() {
                self.blame(*line, problems);
                continue;
            }
            let has_own_size = SIZE_KEYS.iter().any(|key| cells.has(key));
            if place.is_some() && !has_own_size && SIZE_KEYS.iter().any(|key| self.settings.has_override(key))
            {
                let message = "a level chooses the size of its row, so the size that was given holds only for rows with none";
                notices
                    .push(Notice::new(NoticeKind::Ignored, message).remedy("give sizes in a column `size`"));
            }
            self.lines.push(*line);
            self.wishes.push(Wish {
                position: place.filter(|_| !has_own_size).map(|(_, position)| position),
                seed: builder.spec.seed.filter(|_| cells.has(key::SEED)),
                builder,
            });
            self.details.push(PuzzleDetails {
                is_example: style.solution && cells.has(key::SOLUTION),
                style,
                level: place.map(|(level, _)| level),
                chapter: chapter.clone(),
                name: cells.name.clone(),
            });
        }
        notices.retain(|notice| !self.notices.contains(notice));
        self.notices.extend(distinct(notices));
        Ok(())
    }

    /// Whether it has the column `name`, so that each puzzle is a worksheet.
    pub fn has_names(&self) -> bool {
        self.columns.has_names()
    }

    /// A book of this list, with no puzzles yet.
    pub fn book(&self) -> Book<'_> {
        let mut book = Book::new(&[], &self.settings.style);
        book.details = &self.details;
        book.is_for_pupils = self.has_names();
        book.per_page = 1;
        book
    }

    /// Makes the puzzles for its [`book`](Self::book). Those that have no seed of their own derive one from `seed`.
    ///
    /// # Errors
    ///
    /// With the problems of every bad row.
    pub fn make(
        &self,
        book: &Book,
        seed: u64,
        filter: Filter,
        notices: &mut Vec<Notice>,
    ) -> Result<Vec<AnyMaze>> {
        if book.is_for_pupils && book.per_page > 1 {
            let problem = Problem::conflict("with the column `name`, each pupil has a page");
            return Err(problem.remedy(Remedy::Unset(key::PER_PAGE)).into());
        }
        book.vet_layout(self.details.len())?;
        let mut problems = self.problems.clone();
        let mut wishes = self.wishes.clone();
        let plugins = options::plugins_of(&wishes);
        let in_list = |problem: Problem| problem.in_file(self.name.as_deref().unwrap_or_default());
        self.columns.vet_header(|key| options::might_be_meant(key, &plugins)).map_err(in_list)?;
        notices.extend(options::drop_foreign_columns(&self.columns, &plugins, &mut wishes));
        let mut of_mazes = Vec::new();
        let made = book.make_wishes(wishes, &mut Series::new(seed, filter, &mut of_mazes));
        let has_cells = self.name.is_some();
        notices.extend(
            of_mazes
                .into_iter()
                .map(|notice| if has_cells { notice.map_remedies(report::for_cells) } else { notice }),
        );
        match made {
            Ok(puzzles) if problems.is_empty() => {
                return options::vet_shared(&self.settings.maze.spec.options, &plugins).map(|()| puzzles);
            }
            Ok(_) => {}
            Err(failures) => {
                for (index, error) in failures {
                    // A plugin that fails is no fault of the list, and has an exit status of its own.
                    if error.kind() != ErrorKind::Settings {
                        return Err(error.context(&format!("puzzle {}", index + 1)));
                    }
                    let advised =
                        error.problems().iter().map(|problem| self.columns.advised(problem.clone()));
                    problems.extend(advised.map(|problem| (self.lines[index], problem)));
                }
            }
        }
        Err(match &self.name {
            Some(name) => report::as_error(name, problems),
            None => Error::settings(problems.into_iter().map(|(_, problem)| problem).take(1).collect()),
        })
    }
}
