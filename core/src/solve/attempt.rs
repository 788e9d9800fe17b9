//! What a solver made of a maze.

use crate::maze::{Side, Step};

/// How an [`Attempt`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The solver found this path, which has no detours but those for keys.
    Solved(Vec<Side>),
    /// No exit is among the cells that can be reached.
    Unsolvable {
        /// How many cells can be reached.
        reachable: usize,
    },
    /// There is a way, but this solver can't find it.
    GaveUp,
}

/// What a solver made of a maze.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// How it ended.
    pub outcome: Outcome,
    /// How many cells the solver looked at.
    pub visited: usize,
    /// What it did, if that was [recorded](crate::Solver::solve_recorded).
    #[doc(hidden)]
    pub steps: Vec<Step>,
}

impl Attempt {
    /// The path that was found, if one was.
    pub fn path(&self) -> Option<&[Side]> {
        if let Outcome::Solved(path) = &self.outcome { Some(path) } else { None }
    }
}
