//! Makes the problems that many parts of the library meet.

use std::io;

use super::{Location, Problem, ProblemKind};
use crate::system::{Limit, remedy_for_error, remedy_for_name};
use crate::text::{closest, quoted};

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

    /// The line and the column are counted from 1. [`in_file`](Self::in_file) adds the file's name later.
    pub(crate) fn malformed_at(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self::malformed(message).at(Location::File {
            name: String::new(),
            line: Some(line),
            column: Some(column),
        })
    }

    /// Says that `typed` is none of the `known` names. `what` is the kind of thing that they name, such
    /// as "solver".
    pub(crate) fn unknown(what: &str, typed: &str, known: &[&str]) -> Self {
        let problem = Self::new(ProblemKind::UnknownName, format!("unknown {what} {}", quoted(typed)));
        problem.remedy(match closest(typed, known.iter().copied()) {
            Some(guess) => format!("did you mean `{guess}`? Choose from: {}", known.join(", ")),
            None => format!("choose from: {}", known.join(", ")),
        })
    }

    /// Says that the value which is `shown` should have been from 0 to 1.
    pub(crate) fn not_a_fraction(shown: impl std::fmt::Display) -> Self {
        Self::bad_value(format!("{shown} is not a fraction from 0 to 1")).remedy("for 10% write 0.1")
    }

    /// Says that a file or a stream failed, with the usual remedies. `action` completes "cannot ...".
    pub(crate) fn io(action: &str, error: &io::Error) -> Self {
        use io::ErrorKind as Kind;
        let problem = Self::new(ProblemKind::Io, format!("cannot {action}: {error}"));
        if let Some(limit) = Limit::that_caused(error) {
            return problem.or_raise_limit(Some(limit));
        }
        // `action` holds the path as it was typed, control codes included.
        if let Some(remedy) = remedy_for_name(action).or_else(|| remedy_for_error(error)) {
            return problem.remedy(remedy);
        }
        match error.kind() {
            Kind::NotFound | Kind::NotADirectory => problem.remedy("check the path"),
            Kind::PermissionDenied | Kind::ReadOnlyFilesystem => {
                problem.remedy("check its permissions").remedy("choose another place")
            }
            Kind::StorageFull | Kind::QuotaExceeded | Kind::FileTooLarge => {
                problem.remedy("free some space").remedy("choose another place")
            }
            Kind::IsADirectory => problem.remedy("name a file"),
            Kind::InvalidFilename => problem.remedy("choose a shorter name"),
            _ => problem,
        }
    }

    pub(crate) fn out_of_memory() -> Self {
        let problem = Self::new(ProblemKind::Host, "there is not enough memory for a maze of this size");
        problem.remedy("choose a smaller one").or_raise_limit(Limit::on_memory())
    }

    /// Adds the remedy of raising `limit`, if there is one.
    pub(crate) fn or_raise_limit(self, limit: Option<Limit>) -> Self {
        match limit {
            Some(limit) => self.remedy(format!("raise the limit {limit}")),
            None => self,
        }
    }
}
