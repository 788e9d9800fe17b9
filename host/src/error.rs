//! The one error type.

use std::fmt;
use std::io;

use crate::limits::Limit;

/// A result whose error is mazehost's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. Its text names the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(pub(crate) Box<Cause>);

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

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Settings(Vec<Problem>),
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Input(String),
    #[error("cannot {action}: {source}{}", remedy_for(.source))]
    Io { action: String, source: io::Error },
    #[error(transparent)]
    Plugin(PluginFailure),
}

impl Error {
    /// The broad kind of this error.
    pub fn kind(&self) -> ErrorKind {
        match *self.0 {
            Cause::Settings(_) | Cause::Refused(_) => ErrorKind::Settings,
            Cause::Input(_) => ErrorKind::Input,
            Cause::Io { .. } => ErrorKind::Io,
            Cause::Plugin(_) => ErrorKind::Plugin,
        }
    }

    /// What went wrong, for a place that already says with which plugin.
    pub(crate) fn cause_in_brief(&self) -> String {
        match &*self.0 {
            Cause::Plugin(failure) => failure.cause.clone(),
            other => other.to_string(),
        }
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Cause::Refused(message.into()).into()
    }

    /// `action` completes "cannot ...".
    pub(crate) fn io(action: impl Into<String>, source: io::Error) -> Self {
        Cause::Io { action: action.into(), source }.into()
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Cause::Settings(vec![problem]).into()
    }
}

impl From<PluginFailure> for Error {
    fn from(failure: PluginFailure) -> Self {
        Cause::Plugin(failure).into()
    }
}

fn remedy_for(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => "; check the path".into(),
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            "; check its permissions, or choose another place".into()
        }
        io::ErrorKind::FileTooLarge if Limit::FileSize.is_set() => Limit::FileSize.hint(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "; free some space, or choose another place".into()
        }
        io::ErrorKind::IsADirectory => "; name a file".into(),
        io::ErrorKind::InvalidFilename => "; choose a shorter name".into(),
        io::ErrorKind::OutOfMemory => Limit::Memory.hint(),
        // The system gives one answer, whether a thread lacks memory or is one too many.
        io::ErrorKind::WouldBlock if Limit::Memory.is_set() => Limit::Memory.hint(),
        io::ErrorKind::WouldBlock => Limit::Processes.hint(),
        _ if error.raw_os_error() == Some(rustix::io::Errno::MFILE.raw_os_error()) => Limit::OpenFiles.hint(),
        _ => String::new(),
    }
}

/// Something wrong with one setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    /// The setting's key, or nothing for a line that has none.
    pub key: String,
    /// Where it was given, such as `config.toml:3`.
    pub place: Option<String>,
    /// What was wrong, and what would work.
    pub message: String,
}

impl Problem {
    pub fn new(key: impl Into<String>, message: impl Into<String>) -> Self {
        Self { key: key.into(), place: None, message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for part in self.place.iter().chain([&self.key]).filter(|part| !part.is_empty()) {
            write!(f, "{part}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// A plugin that would not load, or did not deliver a maze.
#[derive(Clone, Debug, thiserror::Error)]
#[error("plugin {plugin} failed{}: {cause}\n{remedy}", self.occasion())]
pub(crate) struct PluginFailure {
    /// Its file, or its name if it is bundled.
    pub plugin: String,
    /// The maze's place in a run of many.
    pub index: Option<u64>,
    pub seed: Option<u64>,
    /// One line that starts with "it" or "its".
    pub cause: String,
    pub remedy: String,
}

impl PluginFailure {
    fn occasion(&self) -> String {
        match (self.index, self.seed) {
            (Some(index), Some(seed)) => format!(" on index {index}, seed {seed}"),
            (None, Some(seed)) => format!(" on seed {seed}"),
            (_, None) => String::new(),
        }
    }
}
