//! The rules that a maze can break.

use std::fmt;

use crate::maze::Tiling;

/// One thing that [`check`](super::check) demands. It is shown and stored as `wall-mismatch` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// Neighbours agree on the wall between them.
    WallMismatch,
    /// The border is closed.
    BorderGap,
    /// No 3x3 block is fully open.
    OpenArea,
    /// Every open cell can be reached.
    Unreachable,
    /// The entry and the exit are open cells of the grid.
    Endpoint,
    /// There is a way from the entry to the exit.
    ExitUnreachable,
    /// The path crosses no wall.
    PathBlocked,
    /// The path ends at an exit.
    PathAstray,
    /// The path is a shortest one.
    PathNotShortest,
    /// A perfect maze has no loop.
    Loop,
    /// A maze with loops has enough of them.
    TooFewLoops,
    /// A playable board has few dead ends.
    DeadEnd,
    /// The corners and the centre of a playable board can be reached.
    Landmark,
    /// The size is the one assigned.
    ConfigSize,
    /// The entry and the exit are those assigned.
    ConfigEndpoint,
    /// There is a 42, if one fits.
    ConfigMask,
    /// A submission has a path.
    PathMissing,
    /// A submission is an exact hex file.
    Layout,
    /// The path enters no lock before its key.
    PathLocked,
    /// A contest maze has squares, with walls between them.
    MouseGrid,
    /// The start of a contest maze has three walls.
    MouseStart,
    /// The centre of a contest maze has no wall inside.
    MouseCentre,
    /// The centre of a contest maze has one entrance.
    MouseEntrance,
    /// Every post of a contest maze has a wall, but for the centre's.
    MousePost,
    /// Following a wall doesn't lead to the centre of a contest maze.
    WallFollower,
}

impl Rule {
    /// Whether it means anything on this grid. Some rules speak of rows, columns or the hex file.
    pub(crate) fn applies_to(self, tiling: Tiling) -> bool {
        use Rule::{BorderGap, ConfigMask, Landmark, Layout, OpenArea, WallMismatch};
        let needs_compass =
            matches!(self, WallMismatch | BorderGap | OpenArea | Landmark | ConfigMask | Layout);
        !needs_compass || tiling.has_compass()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A formatter is a serializer too, so the name is the same as in JSON.
        serde::Serialize::serialize(self, f)
    }
}
