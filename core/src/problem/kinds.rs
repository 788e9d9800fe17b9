//! The kinds of problem and of notice, with the ways to make the common ones.

use std::io;

use super::{Location, Problem};
use crate::problem::Result;
use crate::system::Limit;
use crate::text::{closest, fold, quoted};

/// What sort of [`Problem`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum ProblemKind {
    /// A value that a setting can't take.
    BadValue,
    /// A name that stands for nothing.
    UnknownName,
    /// A setting or an endpoint that is needed, and was not given.
    Missing,
    /// Settings, or files, that can't go together.
    Conflict,
    /// A size past one of mazehost's own limits.
    PastLimit,
    /// No maze was found that is new, or that passes the filters.
    NoMazeFound,
    /// A maze file where a config was expected.
    NotAConfig,
    /// A maze file that makes no sense, or more than one.
    Malformed,
    /// A file or a stream failed.
    Io,
    /// The host ran out of memory or met another limit of the system, or its worker did not start.
    Host,
    /// An algorithm can't make this maze, though another could.
    Declined,
    /// A plugin could not be loaded.
    PluginUnusable,
    /// A plugin crashed, panicked or gave up.
    PluginFailed,
    /// A plugin took too long.
    PluginTimedOut,
    /// A plugin carved a maze that breaks a rule.
    WrongMaze,
}

/// What sort of [`Notice`](super::Notice) it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoticeKind {
    /// A setting, a line or a file had no effect.
    Ignored,
    /// The mask was left out, joined up or filled in.
    Mask,
    /// Fewer loops were opened than were asked for.
    FewerLoops,
    /// A weave has fewer crossings than were asked for.
    FewerCrossings,
    /// Something was unclear or missing, so a choice was made.
    Assumed,
    /// The mistake that would explain what is wrong with a maze file.
    LikelyCause,
    /// A maze file has no path.
    NoPath,
    /// A maze keeps the rules, but is not as it usually would be.
    Unusual,
    /// An algorithm was left out of several, as it declined.
    Skipped,
    /// An output leaves something out, or is not what its name suggests.
    Output,
}

impl Problem {
    pub(crate) fn bad_value(message: impl Into<String>) -> Self {
        Self::new(ProblemKind::BadValue, message)
    }

    pub(crate) fn conflict(message: impl Into<String>) -> Self {
        Self::new(ProblemKind::Conflict, message)
    }

    pub(crate) fn past_limit(message: impl Into<String>) -> Self {
        Self::new(ProblemKind::PastLimit, message)
    }

    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ProblemKind::Malformed, message)
    }

    /// The line and the column are counted from 1.
    pub(crate) fn malformed_at(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self::malformed(message).at(Location::File {
            name: String::new(),
            line: Some(line),
            column: Some(column),
        })
    }

    /// For a word that is none of `known`.
    pub(crate) fn unknown(what: &str, typed: &str, known: &[&str]) -> Self {
        let problem = Self::new(ProblemKind::UnknownName, format!("unknown {what} {}", quoted(typed)));
        problem.remedy(match closest(typed, known.iter().copied()) {
            Some(guess) => format!("did you mean `{guess}`? Choose from: {}", known.join(", ")),
            None => format!("choose from: {}", known.join(", ")),
        })
    }

    /// `action` completes "cannot ...".
    pub(crate) fn io(action: &str, error: &io::Error) -> Self {
        use io::ErrorKind as Kind;
        let problem = Self::new(ProblemKind::Io, format!("cannot {action}: {error}"));
        match (error.kind(), Limit::behind(error)) {
            (_, limit @ Some(_)) => problem.or_raise(limit),
            (Kind::NotFound | Kind::NotADirectory, _) => problem.remedy("check the path"),
            (Kind::PermissionDenied | Kind::ReadOnlyFilesystem, _) => {
                problem.remedy("check its permissions").remedy("choose another place")
            }
            (Kind::StorageFull | Kind::QuotaExceeded | Kind::FileTooLarge, _) => {
                problem.remedy("free some space").remedy("choose another place")
            }
            (Kind::IsADirectory, _) => problem.remedy("name a file"),
            (Kind::InvalidFilename, _) => problem.remedy("choose a shorter name"),
            _ => problem,
        }
    }

    pub(crate) fn out_of_memory() -> Self {
        let problem = Self::new(ProblemKind::Host, "there is not enough memory for a maze of this size");
        problem.remedy("choose a smaller one").or_raise(Limit::on_memory())
    }

    pub(crate) fn or_raise(self, limit: Option<Limit>) -> Self {
        limit.into_iter().fold(self, |problem, limit| problem.remedy(format!("raise the limit {limit}")))
    }
}

/// The item of `table` that `typed` names, in any letter case.
pub(crate) fn look_up<'a, T>(
    what: &str,
    typed: &str,
    table: &'a [T],
    name: impl Fn(&T) -> &str,
) -> Result<&'a T, Problem> {
    let found = table.iter().find(|item| fold(name(item)) == fold(typed));
    found.ok_or_else(|| Problem::unknown(what, typed, &table.iter().map(name).collect::<Vec<_>>()))
}

/// Reads a number from 0 to 1.
pub(crate) fn fraction(text: &str) -> Result<f64, Problem> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or_else(|| {
        Problem::bad_value(format!("{} is not a fraction from 0 to 1", quoted(text)))
            .remedy("for 10% write 0.1")
    })
}
