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

    /// Set this if the maze may have loops or rooms, or leave cells solid. The host then demands
    /// only that the entry reaches the exit and every other cell that has a passage.
    const MAY_MAKE_LOOPS: bool = false;

    /// Set this to make the exit the cell farthest from the entry, unless the user names one.
    const EXIT_IS_FARTHEST: bool = false;

    /// Set this if the algorithm works by rows or by the compass. It is then offered only square grids.
    const NEEDS_SQUARES: bool = false;

    /// Gives the reason why the algorithm can't carve this grid, if there is one, such as
    /// "it needs an even width". The user is told that, and [`carve`](Self::carve) is not called.
    fn decline(_grid: &Grid, _options: &Options) -> Option<String> {
        None
    }

    /// Carves a spanning tree of the grid's open cells: one way, and only one, between any two.
    /// See [`MAY_MAKE_LOOPS`](Self::MAY_MAKE_LOOPS) for other kinds of maze.
    ///
    /// All randomness must come from `rng`, so that a seed always gives the same maze.
    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options);
}
