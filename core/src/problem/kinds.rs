//! The kinds of problem and of notice.

/// What sort of [`Problem`](super::Problem) it is.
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
