//! What went wrong, and what is worth knowing, as types that a front end can put in its own words.

mod common;
mod error;
mod kinds;
mod parsing;

use std::fmt;

pub use self::error::{Error, ErrorKind, Result};
pub use self::kinds::{NoticeKind, ProblemKind};
pub(crate) use self::parsing::{fraction, look_up};
use crate::text::printable;

/// Why something could not be done. An [`Error`] holds one or more.
pub type Problem = Diagnostic<ProblemKind>;
/// What a user would want to be told, though the work went on.
pub type Notice = Diagnostic<NoticeKind>;

/// A [`Problem`] or a [`Notice`]. Its text names settings by their keys, and never by flags.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Maze, NoticeKind};
///
/// let maze = Maze::builder().size(5, 5).build()?;
/// let notice = &maze.typed_notices()[0];
/// assert_eq!(notice.kind(), NoticeKind::Mask);
/// assert!(notice.message().starts_with("the 42 needs at least 9x7 cells"));
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Diagnostic<Kind>(Box<Parts<Kind>>);

/// The contents of a [`Diagnostic`]. They are boxed so that a `Result` with a problem in it stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts<Kind> {
    kind: Kind,
    key: Option<String>,
    location: Option<Location>,
    message: String,
    remedies: Vec<Remedy>,
    /// Whether the remedies are needed only if a guess was wrong.
    is_guess: bool,
}

/// Where something went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Location {
    /// In a config or a maze file.
    File {
        /// Its name, which is empty for text that came from no file.
        name: String,
        /// The line, counted from 1.
        line: Option<usize>,
        /// The column, counted from 1.
        column: Option<usize>,
    },
    /// In a plugin.
    Plugin {
        /// Its file, or its name if it is linked in.
        name: String,
        /// The seed of the maze, or `None` if the plugin failed to load.
        seed: Option<u64>,
        /// The maze's place in a run of many.
        index: Option<u64>,
    },
}

/// One way out of a problem. Most change a setting, which each front end spells in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Give the setting with this key this value, or a value of this form.
    Set(&'static str, String),
    /// Leave the setting out.
    Unset(&'static str),
    /// Give the setting a larger value.
    Raise(&'static str),
    /// Give the setting a smaller value.
    Lower(&'static str),
    /// Name this folder of plugins, which trusts the files in it.
    Trust(String),
    /// Give each of several settings a value.
    SetAll(Vec<(&'static str, String)>),
    /// Anything else, in words.
    Other(String),
}

impl<Kind: Copy> Diagnostic<Kind> {
    /// Makes one that has no key, location or remedy yet.
    #[doc(hidden)]
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            kind,
            key: None,
            location: None,
            message: message.into(),
            remedies: Vec::new(),
            is_guess: false,
        }))
    }

    /// Names the setting that this is about.
    #[doc(hidden)]
    pub fn about(mut self, key: impl Into<String>) -> Self {
        self.0.key = Some(key.into());
        self
    }

    /// Says where it was found.
    #[doc(hidden)]
    pub fn at(mut self, location: impl Into<Option<Location>>) -> Self {
        self.0.location = location.into();
        self
    }

    /// Says which file it was found in, and keeps any line and column.
    #[doc(hidden)]
    pub fn in_file(self, name: &str) -> Self {
        let (line, column) = match self.location() {
            Some(&Location::File { line, column, .. }) => (line, column),
            _ => (None, None),
        };
        self.at(Location::File { name: name.into(), line, column })
    }

    /// Adds one more way out.
    #[doc(hidden)]
    pub fn remedy(mut self, remedy: impl Into<Remedy>) -> Self {
        self.0.remedies.push(remedy.into());
        self
    }

    /// Replaces all the ways out. If that would take the last one away, `otherwise` stands in for it.
    pub(crate) fn with_remedies(mut self, remedies: Vec<Remedy>, otherwise: &str) -> Self {
        let loses_all = remedies.is_empty() && !self.0.remedies.is_empty();
        self.0.remedies = if loses_all { vec![otherwise.into()] } else { remedies };
        self
    }

    /// Changes each way out.
    #[cfg(feature = "config")]
    pub(crate) fn map_remedies(mut self, change: impl FnMut(Remedy) -> Remedy) -> Self {
        self.0.remedies = self.0.remedies.into_iter().map(change).collect();
        self
    }

    /// Puts what was being done in front of the message.
    pub(crate) fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// What sort of thing this is.
    pub fn kind(&self) -> Kind {
        self.0.kind
    }

    /// The key of the setting that this is about, if it is about one.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// Where it was found, if that is known.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// What happened, without the key, the location and the remedies.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The ways out, any one of which would do.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// The location, the key and the message, without the remedies.
    pub fn statement(&self) -> String {
        let location = self.location().map(ToString::to_string);
        let parts = [location.as_deref(), self.key(), Some(self.message())];
        parts.into_iter().flatten().collect::<Vec<_>>().join(": ")
    }

    /// The whole text, with each remedy in the words of `spell`.
    pub fn explain(&self, spell: impl Fn(&Remedy) -> String) -> String {
        let statement = self.statement();
        let remedies = self.remedies().iter().map(spell).collect::<Vec<_>>().join(", or ");
        if remedies.is_empty() {
            statement
        } else if self.0.is_guess {
            format!("{statement}; if that is wrong, {remedies}")
        } else {
            format!("{statement}; {remedies}")
        }
    }
}

impl Notice {
    /// Tells of a guess, with the way to overrule it.
    pub(crate) fn guess(message: impl Into<String>, remedy: Remedy) -> Self {
        let mut notice = Self::new(NoticeKind::Assumed, message).remedy(remedy);
        notice.0.is_guess = true;
        notice
    }
}

impl Problem {
    /// A notice of this problem, where the work goes on in spite of it.
    pub(crate) fn into_notice(self, kind: NoticeKind) -> Notice {
        let Parts { key, location, message, remedies, is_guess, .. } = *self.0;
        Diagnostic(Box::new(Parts { kind, key, location, message, remedies, is_guess }))
    }
}

impl<Kind: Copy> fmt::Display for Diagnostic<Kind> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.explain(Remedy::to_string))
    }
}

impl std::error::Error for Problem {}

impl Location {
    /// The line, if this is in a file and that is known.
    pub fn line(&self) -> Option<usize> {
        if let Self::File { line, .. } = self { *line } else { None }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File { name, line, column } => {
                f.write_str(&printable(name))?;
                [line, column].into_iter().flatten().try_for_each(|number| write!(f, ":{number}"))
            }
            Self::Plugin { name, seed, index } => match (index, seed) {
                (Some(index), Some(seed)) => write!(f, "plugin {name} failed on index {index}, seed {seed}"),
                (None, Some(seed)) => write!(f, "plugin {name} failed on seed {seed}"),
                (_, None) => write!(f, "plugin {name} failed"),
            },
        }
    }
}

impl Remedy {
    pub(crate) fn set(key: &'static str, value: impl fmt::Display) -> Self {
        Self::Set(key, value.to_string())
    }
}

impl<Words: Into<String>> From<Words> for Remedy {
    fn from(words: Words) -> Self {
        Self::Other(words.into())
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Set(key, value) => write!(f, "set `{key}` to {value}"),
            Self::Unset(key) => write!(f, "drop `{key}`"),
            Self::Raise(key) => write!(f, "raise `{key}`"),
            Self::Lower(key) => write!(f, "lower `{key}`"),
            Self::Trust(folder) => write!(f, "set `plugins` to {folder}, which would trust it"),
            Self::SetAll(settings) => {
                let each: Vec<_> =
                    settings.iter().map(|(key, value)| format!("set `{key}` to {value}")).collect();
                f.write_str(&each.join(" and "))
            }
            Self::Other(words) => f.write_str(words),
        }
    }
}

/// Notices along with their texts. Both forms are stored, because the public API returns a slice of each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notices {
    pub typed: Vec<Notice>,
    pub texts: Vec<String>,
}

impl From<Vec<Notice>> for Notices {
    fn from(typed: Vec<Notice>) -> Self {
        Self { texts: typed.iter().map(ToString::to_string).collect(), typed }
    }
}
