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
        let what = match self.rule {
            Rule::OneSidedWall => "a one-sided wall",
            Rule::BreachedBorder => "a breached border",
            Rule::CarvedMask => "a carved mask cell",
            Rule::Cycle => "a cycle",
            Rule::Unreached => "an unreached cell",
            Rule::SolidEndpoint => "a walled-in entry or exit",
        };
        write!(f, "its maze has {what} at {},{}", self.at.0, self.at.1)
    }
}
