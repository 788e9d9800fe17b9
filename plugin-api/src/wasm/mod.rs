//! The numbers of the contract between a host and a `.wasm` plugin. Authors never name any of them.
//!
//! `docs/webassembly.md` in mazehost's manual is the contract itself.

#[cfg(target_family = "wasm")]
mod guest;
#[cfg(target_family = "wasm")]
mod incoming;
#[cfg(target_family = "wasm")]
mod outgoing;

#[cfg(target_family = "wasm")]
pub use self::guest::{carve, describe};
#[cfg(target_family = "wasm")]
pub use self::outgoing::print;

/// The kinds of message that a module sends.
pub mod message {
    pub const PRINT: u32 = 1;
    pub const FAIL: u32 = 2;
    pub const PLUGIN: u32 = 3;
    pub const OPTION: u32 = 4;
    pub const PICTURE: u32 = 5;
    pub const CELLS: u32 = 6;
    pub const DECLINE: u32 = 7;
    pub const STEPS: u32 = 8;
    pub const ENTRY: u32 = 9;
    pub const EXIT: u32 = 10;
    pub const ITEM: u32 = 11;
}

/// The parts of a job, in the order in which its header says where they lie.
#[derive(Clone, Copy)]
pub enum Part {
    Cells,
    Numbers,
    Texts,
    Shapes,
    Offsets,
    Exits,
    Pictures,
    Solution,
    Items,
}

/// How many parts a job has.
pub const PART_COUNT: usize = Part::Items as usize + 1;
/// The bit of a job's [state](crate::layout::state) that asks for steps.
pub const WANTS_STEPS: u32 = 0x100;
/// The type of an option that takes text.
pub const TEXT_OPTION: u32 = crate::options::kind::TEXT;
