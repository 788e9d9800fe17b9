//! The trait that an algorithm implements.

use crate::{Grid, OptionSpec, Options, Rng};

/// A maze algorithm. Its name is the name of the file that it is built into.
pub trait Generator: 'static {
    /// One line, for lists.
    const SUMMARY: &'static str;

    /// A few plain sentences on how it works, for people watching it.
    const DESCRIPTION: &'static str = Self::SUMMARY;

    /// What users can set with `--opt KEY=VALUE`.
    const OPTIONS: &'static [OptionSpec] = &[];

    /// Set this if a mask can cut the result into several trees. The host then joins them.
    const MAY_LEAVE_FOREST: bool = false;

    /// Carves a spanning tree of the grid's open cells: one way, and only one, between any two.
    ///
    /// All randomness must come from `rng`, so that a seed always gives the same maze.
    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options);
}
