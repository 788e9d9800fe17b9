//! What the columns of a list mean, and what one row says in them.

use super::table::{Line, Table};
use crate::config::{KEYS, Key, RawSetting, Topic, ValueKind, values};
use crate::key;
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Remedy};
use crate::text::{fold_name, quoted};
use crate::write::Level;

const MOST_COLUMNS: usize = 1000;
const LEVEL: &str = "level";
const CHAPTER: &str = "chapter";
const NAME: &str = "name";

#[derive(Clone, Debug, PartialEq)]
enum Column {
    Level,
    Chapter,
    Name,
    /// The setting of this key.
    Key(&'static str),
    /// An option of a plugin, as `KEY` or `PLUGIN.KEY`.
    Option(String),
    /// Its cells are not read.
    Ignored,
    /// It has no heading, and so should have no cells.
    Unnamed,
}

pub(super) struct Columns {
    all: Vec<Column>,
    has_decimal_commas: bool,
}

/// What one row says. An empty cell says nothing.
#[derive(Default)]
pub(super) struct Cells {
    pub level: Option<Level>,
    pub chapter: Option<String>,
    pub name: Option<String>,
    pub settings: Vec<RawSetting>,
}

impl Cells {
    pub fn has(&self, key: &str) -> bool {
        self.settings.iter().any(|given| given.key == key)
    }
}

impl Column {
    fn named(heading: &str, notices: &mut Vec<Notice>) -> Self {
        match (fold_name(heading).as_str(), Key::named(heading)) {
            ("", _) => Self::Unnamed,
            _ if heading.starts_with('#') => Self::Ignored,
            (LEVEL | key::DIFFICULTY, _) => Self::Level,
            (CHAPTER, _) => Self::Chapter,
            (NAME, _) => Self::Name,
            (key::SIZE, _) => Self::Key(key::SIZE),
            (_, Some(key)) if is_for_books(key.topic) => Self::Key(key.name),
            (_, Some(key)) => {
                let message = format!("a book has no use for `{}`, so that column is ignored", key.name);
                notices.push(Notice::new(NoticeKind::Ignored, message));
                Self::Ignored
            }
            (_, None) => {
                // A heading such as `No.` is no path, and an `=` would part it from its value.
                let path = heading.to_lowercase().replace(". ", " ").replace('=', " ");
                let path = path.trim_end_matches('.');
                Self::Option(path.strip_prefix("options.").unwrap_or(path).into())
            }
        }
    }
}

fn column_names() -> impl Iterator<Item = &'static str> {
    [LEVEL, key::DIFFICULTY, CHAPTER, NAME, key::SIZE].into_iter().chain(KEYS.iter().map(|key| key.name))
}

/// Whether `heading` names a column whichever plugins there are.
pub(super) fn is_column(heading: &str) -> bool {
    let heading = fold_name(heading);
    column_names().any(|name| fold_name(name) == heading)
}

/// The column that `heading` is most likely a slip for.
pub(super) fn meant_column(heading: &str) -> Option<&'static str> {
    // A class list may well have `grade` or `form`, so it takes more than a likeness to `grid` or `format`.
    column_names().find(|name| strsim::damerau_levenshtein(&fold_name(heading), &fold_name(name)) == 1)
}

fn is_for_books(topic: Topic) -> bool {
    !matches!(topic, Topic::Output | Topic::Making | Topic::Solver | Topic::Animate | Topic::Delay)
}

impl Columns {
    pub fn of(table: &Table, notices: &mut Vec<Notice>) -> Result<Self, Problem> {
        if table.header.cells.iter().filter(|heading| !heading.is_empty()).count() > MOST_COLUMNS {
            let problem =
                Problem::past_limit(format!("the list is past the limit of {MOST_COLUMNS} columns"));
            return Err(problem.remedy("delete those that the book has no use for"));
        }
        let mut all = Vec::new();
        for heading in &table.header.cells {
            let column = Column::named(heading, notices);
            if !matches!(column, Column::Ignored | Column::Unnamed) && all.contains(&column) {
                return Err(Problem::conflict(format!("the column {} is there twice", quoted(heading)))
                    .remedy("keep only one"));
            }
            all.push(column);
        }
        Ok(Self { all, has_decimal_commas: table.has_decimal_commas })
    }

    fn has_known_column(&self) -> bool {
        self.all.iter().any(|column| !matches!(column, Column::Option(_) | Column::Unnamed))
    }

    pub fn has_names(&self) -> bool {
        self.all.contains(&Column::Name)
    }

    /// Refuses a list in which no column means anything. `might_be_meant` judges the columns that we don't know.
    pub fn vet_header(&self, might_be_meant: impl Fn(&str) -> bool) -> Result<(), Problem> {
        let mut options = self
            .all
            .iter()
            .filter_map(|column| if let Column::Option(path) = column { Some(path) } else { None });
        let Some(first) = options.clone().next() else { return Ok(()) };
        if self.has_known_column() || options.any(|path| path.contains('.') || might_be_meant(path)) {
            return Ok(());
        }
        let message = format!(
            "no column, such as {}, is `name`, `level`, a key of a config or an option",
            quoted(first)
        );
        Err(Problem::new(ProblemKind::UnknownName, message)
            .remedy("rename the column of your pupils `name`")
            .remedy("start the list with a row that names its columns"))
    }

    /// The columns that are taken for options only because they are nothing else.
    pub fn unsure_options(&self) -> impl Iterator<Item = &str> {
        self.all.iter().filter_map(|column| match column {
            // A dot parts a plugin from its option, so such a column is sure.
            Column::Option(path) if !path.contains('.') => Some(path.as_str()),
            _ => None,
        })
    }

    /// What `row` says. A cell that won't do adds to `problems`, and is left out.
    pub fn cells(&self, row: &Line, problems: &mut Vec<Problem>) -> Cells {
        let mut cells = Cells::default();
        for (at, text) in row.cells.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            let column = self.all.get(at).unwrap_or(&Column::Unnamed);
            problems.extend(self.add(column, text, &mut cells).err());
        }
        cells
    }

    fn add(&self, column: &Column, text: &str, cells: &mut Cells) -> Result<(), Problem> {
        let line_of_text = |about| values::title(text).map_err(|problem| problem.about(about));
        match column {
            Column::Level => cells.level = Some(Level::named(text).map_err(|problem| problem.about(LEVEL))?),
            Column::Chapter => cells.chapter = Some(line_of_text(CHAPTER)?),
            Column::Name => cells.name = Some(line_of_text(NAME)?),
            // Any text is a seed, so this would quietly give another maze.
            Column::Key(key::SEED) if is_shortened_number(text) => {
                return Err(Problem::bad_value(format!(
                    "the spreadsheet has shortened it to {}",
                    quoted(text)
                ))
                .about(key::SEED)
                .remedy("format the column as text, and enter the seed again"));
            }
            Column::Key(key::SEED) if is_formatted_number(text) => {
                let message = format!(
                    "{} is a number as a spreadsheet shows it, and would be taken for text",
                    quoted(text)
                );
                return Err(Problem::bad_value(message).about(key::SEED).remedy("write only its digits"));
            }
            Column::Key(name) => {
                let is_number = Key::named(name).is_some_and(|key| key.kind == ValueKind::Number);
                cells.settings.push(RawSetting::new(
                    *name,
                    if is_number { self.with_point(text) } else { text.into() },
                ));
            }
            Column::Option(path) => {
                cells
                    .settings
                    .push(RawSetting::new(RawSetting::OPTION, format!("{path}={}", self.with_point(text))));
            }
            Column::Ignored => {}
            Column::Unnamed => {
                return Err(Problem::bad_value(format!("the cell {} is in no column", quoted(text)))
                    .remedy("name its column in the first row")
                    .remedy("put quotes round a value that has a comma in it"));
            }
        }
        Ok(())
    }

    /// `text`, with a decimal point if it is a number with a decimal comma.
    fn with_point(&self, text: &str) -> String {
        let pointed = text.replacen(',', ".", 1);
        let is_number = pointed.trim_end_matches(['%', ' ']).parse::<f64>().is_ok();
        if self.has_decimal_commas && is_number { pointed } else { text.into() }
    }

    /// If `problem` is that a plugin lacks the option which a column names, the same with advice on that column.
    /// It may well be meant for no plugin at all.
    pub fn advised(&self, problem: Problem) -> Problem {
        let path = problem.key().and_then(|key| key.strip_prefix("options.")).unwrap_or_default().to_owned();
        if problem.kind() != ProblemKind::UnknownName || !self.all.contains(&Column::Option(path.clone())) {
            return problem;
        }
        let guess = meant_column(&path).map(|name| Remedy::from(format!("rename the column `{name}`")));
        let message = "this column is no key of a config, and no option of this row's plugins";
        let advised = Problem::new(ProblemKind::UnknownName, message).about(path);
        let remedies = guess.into_iter().chain(problem.remedies().iter().cloned());
        remedies.fold(advised, Problem::remedy).remedy("put # before its name, to have the column ignored")
    }
}

/// Whether `text` is a large number as a spreadsheet shortens it, such as `8.67875E+14`.
fn is_shortened_number(text: &str) -> bool {
    text.to_lowercase().contains("e+") && text.replace(',', ".").parse::<f64>().is_ok()
}

/// Whether `text` is a whole number with decimals that are zero, or with its digits in groups of three.
fn is_formatted_number(text: &str) -> bool {
    let parts: Vec<_> = text.split(['.', ',', ' ', '\u{a0}', '\u{202f}', '\'']).collect();
    let is_number =
        parts.iter().all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()));
    let is_formatting = |part: &&str| part.len() == 3 || part.bytes().all(|digit| digit == b'0');
    is_number && parts.len() > 1 && parts[1..].iter().all(is_formatting)
}
