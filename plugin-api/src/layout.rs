//! The buffer that host and plugin share, and the step log's encoding.
//!
//! [`Grid`](crate::Grid) is compiled into each plugin, so all of this is ABI, and `abi_stable`
//! cannot check it. Every job therefore carries [`NUMBER`], and a plugin refuses any other.
//!
//! The buffer has one byte for each cell, row by row. A row takes `stride = width + 1` bytes: one
//! solid byte, then the cells. A solid row lies above and below, and one more solid byte ends the
//! buffer. So cell (x, y) is byte `(y + 1) * stride + x + 1`, and each cell has four neighbours in
//! the buffer.
//!
//! Every grid but the square one is *linked*. Its cells lie in the same places, by their addresses,
//! and a table gives each up to eight neighbours in numbered slots. A link that is slot `d` at one end
//! is slot `d ^ 2` at the other. The buffer is twice as long: the first half has each cell's flags,
//! with its heading where a square cell has its passages, and the second a passage bit for each slot.

/// Names the layout of a square grid.
pub const NUMBER: u32 = 1;
/// Names the layout of a linked grid. Only a plugin that [knows it](traits::KNOWS_GRIDS) is given one.
pub const LINKED: u32 = 2;

/// The bits of a cell's open passages: north 1, east 2, south 4, west 8.
pub const PASSAGES: u8 = 0x0F;
/// Set in masked cells and in the border.
pub const SOLID: u8 = 0x10;
/// Set in cells that the algorithm has reached.
pub const VISITED: u8 = 0x20;
/// The two top bits are the plugin's own, and the host ignores them.
pub const SPARE_SHIFT: u32 = 6;

/// What a plugin may declare about itself since ABI 1.1, as bits.
pub mod traits {
    /// Its maze may have loops, rooms and cells that stay solid.
    pub const MAY_MAKE_LOOPS: u32 = 1;
    /// Its exit is the farthest cell, unless the user says otherwise.
    pub const EXIT_IS_FARTHEST: u32 = 2;
    /// A host refuses a plugin with one of these bits that it doesn't know, and ignores any other.
    pub const NEEDS: u32 = 0xFFFF;
    /// It was built to read the [linked](super::LINKED) layout.
    pub const KNOWS_GRIDS: u32 = 0x1_0000;
    /// Its algorithm works by rows or by the compass.
    pub const NEEDS_SQUARES: u32 = 0x2_0000;

    // An older host ignores these. A plugin that can't do without one refuses that host itself, as only the
    // plugin can say what is lacking.
    /// Since 1.2: it chooses the entry and the exits, where the user has named none.
    #[doc(hidden)]
    pub const CHOOSES_ENDS: u32 = 0x4_0000;
    /// Since 1.2: it makes a tile map, whose floor is the [visited](super::VISITED) cells.
    #[doc(hidden)]
    pub const MAKES_TILE_MAP: u32 = 0x8_0000;
    /// Since 1.2: it is an add-on, and so is handed a finished maze.
    #[doc(hidden)]
    pub const IS_ADD_ON: u32 = 0x10_0000;
    /// Since 1.2: the default mask doesn't suit it.
    #[doc(hidden)]
    pub const NO_DEFAULT_MASK: u32 = 0x20_0000;
    /// Since 1.2: the host must open no loops and no crossings in its maze.
    #[doc(hidden)]
    pub const WALLS_ARE_FINAL: u32 = 0x40_0000;

    /// The bits of an algorithm that is built with this crate.
    pub const fn of(may_make_loops: bool, exit_is_farthest: bool, needs_squares: bool) -> u32 {
        (may_make_loops as u32 * MAY_MAKE_LOOPS)
            | (exit_is_farthest as u32 * EXIT_IS_FARTHEST)
            | (needs_squares as u32 * NEEDS_SQUARES)
            | KNOWS_GRIDS
    }
}

/// What a host says of one job since ABI 1.2, as bits.
#[doc(hidden)]
pub mod state {
    /// The plugin may choose the entry.
    pub const ENTRY_IS_FREE: u32 = 1;
    /// The plugin may choose the exits.
    pub const EXIT_IS_FREE: u32 = 2;
    /// The maze is a tile map, whose floor is the [visited](super::VISITED) cells.
    pub const IS_TILE_MAP: u32 = 4;
}

/// What a plugin can tell the host since ABI 1.2.
#[doc(hidden)]
pub mod told {
    /// It has chosen the entry.
    pub const ENTRY: u32 = 1;
    /// It has chosen an exit.
    pub const EXIT: u32 = 2;
    /// It has placed an item.
    pub const ITEM: u32 = 3;
}

/// The kinds of step in a log. Readers skip a kind that they don't know.
pub mod step {
    /// The wall between a cell and its neighbour was removed.
    pub const CARVE: u8 = 1;
    /// The wall between a cell and its neighbour was built.
    pub const BUILD: u8 = 2;
    /// Every wall between two open cells was removed.
    pub const OPEN_ALL: u8 = 3;
    /// This kind and all above it are hints, which change no wall.
    pub const FIRST_HINT: u8 = 16;
    /// The algorithm's attention moved to a cell.
    pub const CURSOR: u8 = 16;
    /// A cell joined the frontier.
    pub const FRONTIER: u8 = 17;
    /// The wall between a cell and its neighbour was tried, and left standing.
    pub const REJECTED: u8 = 18;
    /// A scan looked at a cell.
    pub const SCAN: u8 = 19;
    /// The trail grew to a cell.
    pub const TRAIL: u8 = 20;
    /// A cell was erased from the trail, as part of a loop.
    pub const ERASED: u8 = 21;
    /// A cell left the trail, which is done with it.
    pub const POPPED: u8 = 22;
    /// A cell became part of the maze, though no passage leads to it yet.
    #[doc(hidden)]
    pub const REACHED: u8 = 23;
    /// A cell joined the group whose number, from 1 to 7, stands in place of a direction. With 0 it
    /// left its group.
    #[doc(hidden)]
    pub const GROUP: u8 = 24;
    /// Four bytes of a text in UTF-8 stand in place of a cell, the first in the lowest bits. Zeros pad the
    /// end. The next [`CAPTION`] or [`GROUPS_NAME`] says what the text is for.
    #[doc(hidden)]
    pub const LETTERS: u8 = 25;
    /// The text explains later steps of the kind that stands in place of a cell.
    #[doc(hidden)]
    pub const CAPTION: u8 = 26;
    /// The text is what a legend calls the groups.
    #[doc(hidden)]
    pub const GROUPS_NAME: u8 = 27;
}
