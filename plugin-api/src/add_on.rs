//! The trait that an add-on implements.

use std::marker::PhantomData;

use crate::{Generator, Grid, OptionSpec, Options, Rng};

/// A plugin that is handed a finished maze, and may change its walls and place items. Users pick it with
/// `--add`, by the name of the file that it is built into.
///
/// ```
/// use mazehost_plugin_api::{AddOn, Grid, Item, Options, Rng, export_add_on};
///
/// struct Coins;
///
/// impl AddOn for Coins {
///     const SUMMARY: &str = "Leaves a coin in every dead end";
///
///     fn apply(grid: &mut Grid, _: &mut Rng, _: &Options) -> Result<(), String> {
///         for cell in grid.dead_ends() {
///             grid.place(Item::new("coin", cell));
///         }
///         Ok(())
///     }
/// }
///
/// export_add_on!(Coins);
/// ```
pub trait AddOn: 'static {
    /// One line, for lists.
    const SUMMARY: &'static str;

    /// A few plain sentences on what it does.
    const DESCRIPTION: &'static str = Self::SUMMARY;

    /// What users can set with `--opt KEY=VALUE`, or `--opt NAME.KEY=VALUE`.
    const OPTIONS: &'static [OptionSpec] = &[];

    /// Set this if it may open loops in a perfect maze, or make its cells solid.
    const MAY_MAKE_LOOPS: bool = false;

    /// Set this if it works by rows or by the compass. It is then offered only square grids.
    const NEEDS_SQUARES: bool = false;

    /// Changes the maze, which may be of any grid and from any generator. So it may have loops, several
    /// [exits](Grid::exits), [items](Grid::items) and cells that are no [floor](Grid::is_floor), and it may
    /// be a [tile map](Grid::is_tile_map). Afterwards the entry must still reach all that has a passage.
    ///
    /// All randomness must come from `rng`, so that a seed always gives the same maze.
    ///
    /// # Errors
    ///
    /// The reason why this maze won't do, with a remedy, such as "its solution is too short; make it larger".
    /// The user is told that it declines.
    fn apply(grid: &mut Grid, rng: &mut Rng, options: &Options) -> Result<(), String>;
}

/// An add-on crosses the ABI as a generator does, with a trait that says what it is.
#[doc(hidden)]
pub struct AsGenerator<A>(PhantomData<A>);

impl<A: AddOn> Generator for AsGenerator<A> {
    const SUMMARY: &'static str = A::SUMMARY;
    const DESCRIPTION: &'static str = A::DESCRIPTION;
    const OPTIONS: &'static [OptionSpec] = A::OPTIONS;
    const MAY_MAKE_LOOPS: bool = A::MAY_MAKE_LOOPS;
    const NEEDS_SQUARES: bool = A::NEEDS_SQUARES;
    const IS_ADD_ON: bool = true;

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        if let Err(reason) = A::apply(grid, rng, options) {
            grid.decline(reason);
        }
    }
}
