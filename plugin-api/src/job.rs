//! What an algorithm is handed for one maze, in Rust and in C.

use std::ffi::{c_char, c_void};
use std::ptr::{dangling, null, null_mut};

/// Adds one step to the host's log: its kind, the index of its cell, and a direction from 0 to 3
/// or a slot from 0 to 7.
pub type RecordFn = unsafe extern "C" fn(log: *mut c_void, kind: u8, cell: u32, dir: u8);

/// Tells the host of an end or an item. `what` is one of [`layout::told`](crate::layout::told), and of an
/// end only the cell counts. The host copies the item.
pub type TellFn = unsafe extern "C" fn(listener: *mut c_void, what: u32, item: *const RawItem);

/// An [`Item`](crate::Item) as it crosses the ABI.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RawItem {
    /// A C string in UTF-8.
    pub kind: *const c_char,
    /// The same. A plugin may give null for an empty one.
    pub text: *const c_char,
    /// The index of its cell.
    pub cell: u32,
    /// The columns that it covers. This and `height` are 0 if it has no size.
    pub width: u32,
    /// The rows that it covers.
    pub height: u32,
}

/// One maze to carve. C plugins get the same struct. Its pointers live until `carve` returns.
#[repr(C)]
#[derive(Debug)]
#[cfg_attr(not(target_family = "wasm"), derive(abi_stable::StableAbi))]
pub struct Job {
    /// The [layout number](crate::layout::NUMBER) of `cells` and of the log.
    pub layout: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The index of the entry in `cells`.
    pub entry: u32,
    /// How many cells are open.
    pub cell_count: u32,
    /// How many options the plugin declared.
    pub option_count: u32,
    /// `(height + 2) * (width + 1) + 1` bytes that nobody else touches during the call, and as many
    /// again on a linked grid. Each byte of the border is [solid](crate::layout::SOLID).
    pub cells: *mut u8,
    /// `option_count` values, in the order of their declarations. Never null.
    pub options: *const f64,
    /// The state of the random stream.
    pub random: u64,
    /// Null unless the host wants steps. Call it on the calling thread only.
    pub record: Option<unsafe extern "C" fn(log: *mut c_void, kind: u8, cell: u32, dir: u8)>,
    /// What `record` is to be called with.
    pub log: *mut c_void,
}

/// What ABI 1.1 and 1.2 add to a [`Job`]. It starts with its own size, so that a later version can append
/// fields, which a plugin reads only if that size covers them. Its pointers live as the job's do.
#[repr(C)]
#[derive(Debug)]
pub struct Extras {
    /// The bytes of this struct that the host knows.
    pub size: u32,
    /// The index of the exit in the job's `cells`, or 0 if it is chosen after carving.
    pub exit: u32,
    /// Set by the plugin, when the message that it returns is why it declines and not why it failed.
    pub declined: u32,
    /// How many text options the plugin declared.
    pub text_count: u32,
    /// `text_count` C strings in UTF-8, in the order of their declarations. Never null.
    pub texts: *const *const c_char,
    /// On a linked grid, each cell's place in `offsets`, by the cell's index. Null on squares.
    pub shapes: *const u32,
    /// `offset_count` rows. Each gives, for each slot, the neighbour's index less the cell's, or 0.
    /// Every neighbour lies in the buffer, even those of the border and the mask.
    pub offsets: *const [i32; 8],
    /// How many rows `offsets` has.
    pub offset_count: u32,

    // A pointer comes first, as the size of 1.1 covers the padding where a number would go.
    /// Since 1.2, as are all that follow. Call it on the calling thread only. Never null.
    pub tell: TellFn,
    /// What `tell` is to be called with.
    pub listener: *mut c_void,
    /// The indexes of `exit_count` exits, of which `exit` is the first. Never null.
    pub exits: *const u32,
    /// For each picture option, a byte for each index of a table: how dark that cell is. Never null.
    pub pictures: *const u8,
    /// For an add-on, the indexes of the `solution_len` cells of the solution. Never null.
    pub solution: *const u32,
    /// For an add-on, the `item_count` items so far. Never null.
    pub items: *const RawItem,
    /// How many exits there are.
    pub exit_count: u32,
    /// How many picture options the plugin declared.
    pub picture_count: u32,
    /// How many cells the solution has.
    pub solution_len: u32,
    /// How many items there are.
    pub item_count: u32,
    /// The bits of [`layout::state`](crate::layout::state).
    pub state: u32,
}

/// Extras that give nothing, and ignore what they are told.
impl Default for Extras {
    fn default() -> Self {
        extern "C" fn ignore(_: *mut c_void, _: u32, _: *const RawItem) {}
        Self {
            size: size_of::<Self>() as u32,
            exit: 0,
            declined: 0,
            text_count: 0,
            texts: dangling(),
            shapes: null(),
            offsets: null(),
            offset_count: 0,
            tell: ignore,
            listener: null_mut(),
            exits: dangling(),
            pictures: dangling(),
            solution: dangling(),
            items: dangling(),
            exit_count: 0,
            picture_count: 0,
            solution_len: 0,
            item_count: 0,
            state: 0,
        }
    }
}
