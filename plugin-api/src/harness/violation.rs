//! The rules of a maze, and where a plugin's result breaks one.

use std::fmt;

/// A rule that a plugin's result must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Neighbours agree on the wall between them.
    OneSidedWall,
    /// The outer border is closed.
    BreachedBorder,
    /// Masked cells stay solid.
    CarvedMask,
    /// There is only one way between two cells.
    Cycle,
    /// Every open cell can be reached from the entry.
    Unreached,
    /// The entry and the exit have a passage, even where other cells may stay solid.
    SolidEndpoint,
    /// The ends that a plugin chooses are open cells.
    MaskedEndpoint,
    /// The entry is no exit.
    SharedEndpoint,
    /// In a tile map, nothing stands between two floor tiles.
    WallBetweenTiles,
    /// An item lies on floor.
    BuriedItem,
    /// An item that has a size fits the grid.
    OversizedItem,
    /// An item has a kind, and at most a line of text. This is what is wrong with it.
    MalformedItem(&'static str),
    /// The keys and the locks are few enough to solve.
    TooManyLocks,
    /// An exit can be reached, with the keys that can be fetched.
    LockedOut,
}

/// A broken rule, and a cell where it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    /// The rule.
    pub rule: Rule,
    /// The cell's column and row.
    pub at: (usize, usize),
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (x, y) = self.at;
        let what = match self.rule {
            Rule::OneSidedWall => "a one-sided wall",
            Rule::BreachedBorder => "a breached border",
            Rule::CarvedMask => "a carved mask cell",
            Rule::Cycle => "a cycle",
            Rule::Unreached => "an unreached cell",
            Rule::SolidEndpoint => "a walled-in entry or exit",
            Rule::MaskedEndpoint => "an entry or exit that is no open cell",
            Rule::SharedEndpoint => "an exit that is the entry too",
            Rule::WallBetweenTiles => "a wall between two floor tiles, where only whole tiles can be set,",
            Rule::BuriedItem => "an item in a solid cell",
            Rule::OversizedItem => "an item whose size doesn't fit the grid",
            Rule::MalformedItem(fault) => return write!(f, "its item at {x},{y} {fault}"),
            Rule::TooManyLocks => return write!(f, "it has too many locks: {}", super::TooManyLocks),
            Rule::LockedOut => "no way out, as a key can't be fetched before its lock; the first lock is",
        };
        write!(f, "its maze has {what} at {x},{y}")
    }
}
