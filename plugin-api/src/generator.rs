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

    /// Set this to [choose the entry](Grid::choose_entry) and [the exits](Grid::choose_exit), where the user
    /// has named none. If it chooses no exit, that is the cell farthest from the entry.
    const CHOOSES_ENDS: bool = false;

    /// Set this to make a tile map with [`set_floor`](Grid::set_floor). Its walls are solid cells, and the host
    /// demands only that the entry reaches each exit. It is offered only square grids.
    const MAKES_TILE_MAP: bool = false;

    /// Set this if the host would spoil the maze by opening loops, or the crossings of a weave. It then opens
    /// neither, and refuses settings that ask for loops. A tile map needn't say so.
    const WALLS_ARE_FINAL: bool = false;

    /// Set this if the default mask, a solid 42 in the middle, doesn't suit it. It then gets a mask only if
    /// the user asks for one.
    const NO_DEFAULT_MASK: bool = false;

    /// The width and the height that it gets if the user gives no size. If it is given a
    /// [picture](OptionSpec::picture), the size suits that instead.
    const USUAL_SIZE: Option<(usize, usize)> = None;

    #[doc(hidden)]
    const IS_ADD_ON: bool = false;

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
