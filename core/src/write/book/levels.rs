//! How hard the puzzles of a book are meant to be.

use std::fmt;
use std::str::FromStr;

use crate::problem::{Problem, Result, look_up};
use crate::text::quoted;

/// The width of a corridor, in millimetres, at the start of each level and at the end of the last one.
/// These are for a puzzle that has a page of A4 to itself.
const CORRIDORS: [f64; 5] = [17.0, 11.5, 7.8, 5.2, 3.5];

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[doc(hidden)]
pub enum Level {
    /// Corridors that are wide enough for a crayon.
    Easy,
    /// About twice as many cells as an easy puzzle.
    Medium,
    /// About twice as many cells as a medium puzzle.
    Hard,
    /// As many cells as leave room for a pencil.
    Expert,
}

impl Level {
    pub(super) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) fn named(name: &str) -> Result<Self, Problem> {
        let names = ["easy", "medium", "hard", "expert"].into_iter().zip(Self::ALL).collect::<Vec<_>>();
        look_up("level", name.trim(), &names, |&(name, _)| name).map(|&(_, level)| level)
    }

    pub(super) fn heading(self) -> &'static str {
        ["Easy", "Medium", "Hard", "Expert"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.heading().to_lowercase())
    }
}

/// One level or a range of them. Get one from text: `"easy..hard".parse::<Levels>()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Levels {
    first: Level,
    last: Level,
}

impl Levels {
    /// The ranges that start at each harder level in turn.
    pub(super) fn harder(self) -> impl Iterator<Item = Self> {
        let starts = Level::ALL.into_iter().filter(move |&level| level > self.first);
        starts.map(move |first| Self { first, last: self.last.max(first) })
    }

    /// The text that parses to these.
    pub(super) fn as_setting(self) -> String {
        let Self { first, last } = self;
        if first == last { first.to_string() } else { format!("{first}..{last}") }
    }

    /// How far up the levels puzzle `index` of `count` is, from 0 to 4.
    pub(crate) fn position(self, index: usize, count: usize) -> f64 {
        let first = f64::from(self.first as u8);
        let last = f64::from(self.last as u8);
        first + (last + 1.0 - first) * (index as f64 + 0.5) / count as f64
    }

    /// The level of puzzle `index` of `count`. Each level has an even share of the puzzles.
    pub(crate) fn level(self, index: usize, count: usize) -> Level {
        Level::ALL[self.position(index, count) as usize]
    }
}

/// The width of a corridor on A4, in millimetres, at a [position](Levels::position) among the levels. Within a level,
/// it narrows by the same factor from each puzzle to the next.
pub(super) fn corridor_at(position: f64) -> f64 {
    let from = CORRIDORS[position as usize];
    let to = CORRIDORS[position as usize + 1];
    from * (to / from).powf(position.fract())
}

impl From<Level> for Levels {
    fn from(level: Level) -> Self {
        Self { first: level, last: level }
    }
}

impl FromStr for Levels {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let first = Level::named(first)?;
        let last = Level::named(last)?;
        if first > last {
            return Err(Problem::bad_value(format!("{} runs from harder to easier", quoted(text)))
                .remedy(format!("write {last}..{first}")));
        }
        Ok(Self { first, last })
    }
}
