//! The one error type.

use std::{fmt, io};

use super::{Notice, NoticeKind, Problem, ProblemKind};

/// A result whose error is mazehost's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. Its text names the cause and, where there is one, the remedy.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Maze, ProblemKind, Remedy};
///
/// let error = Maze::builder().perfect(true).loops(0.1).build().unwrap_err();
/// let problem = &error.problems()[0];
/// assert_eq!((problem.kind(), problem.key()), (ProblemKind::Conflict, Some("loops")));
/// assert_eq!(problem.remedies()[0], Remedy::Unset("loops"));
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    /// There is always at least one.
    problems: Vec<Problem>,
    source: Option<io::Error>,
}

/// The broad kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// What was asked for is impossible, or past a limit.
    Settings,
    /// A maze could not be read.
    Input,
    /// A file or a stream failed.
    Io,
    /// A plugin failed.
    Plugin,
}

impl Error {
    /// A file or a stream failed. `action` completes "cannot ...".
    #[doc(hidden)]
    pub fn io(action: impl AsRef<str>, source: io::Error) -> Self {
        // A writer has only this kind of error in which to tell of a problem of its own.
        if let Some(problem) = source.get_ref().and_then(|inner| inner.downcast_ref::<Problem>()) {
            return problem.clone().context(format!("cannot {}", action.as_ref())).into();
        }
        Self {
            kind: ErrorKind::Io,
            problems: vec![Problem::io(action.as_ref(), &source)],
            source: Some(source),
        }
    }

    /// Gathers everything that is wrong with some settings. `problems` must not be empty.
    pub(crate) fn settings(problems: Vec<Problem>) -> Self {
        Self { kind: ErrorKind::Settings, problems, source: None }
    }

    /// A problem with the maze file called `name`.
    pub(crate) fn input(name: &str, problem: Problem) -> Self {
        Self { kind: ErrorKind::Input, problems: vec![problem.in_file(name)], source: None }
    }

    /// The broad kind of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Each thing that went wrong. There is at least one, and only wrong settings have more.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// If all that is wrong is that an algorithm declined, the notice for going on without it.
    #[doc(hidden)]
    pub fn as_skipped(&self) -> Option<Notice> {
        let [problem] = self.problems() else { return None };
        if problem.kind() != ProblemKind::Declined {
            return None;
        }
        Some(Notice::new(NoticeKind::Skipped, format!("skipped, as {}", problem.message())))
    }

    /// The same error, in which each problem starts with `context`, such as the name of a maze.
    #[doc(hidden)]
    #[must_use]
    pub fn context(self, context: &str) -> Self {
        self.map_problems(|problem| problem.context(context))
    }

    pub(crate) fn map_problems(self, change: impl FnMut(Problem) -> Problem) -> Self {
        Self { problems: self.problems.into_iter().map(change).collect(), ..self }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        use ProblemKind::{Io, Malformed, PluginFailed, PluginTimedOut, PluginUnusable, WrongMaze};
        let kind = match problem.kind() {
            Malformed => ErrorKind::Input,
            Io => ErrorKind::Io,
            PluginUnusable | PluginFailed | PluginTimedOut | WrongMaze => ErrorKind::Plugin,
            _ => ErrorKind::Settings,
        };
        Self { kind, problems: vec![problem], source: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.problems.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_ref().map(|source| source as _)
    }
}
