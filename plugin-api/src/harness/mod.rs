//! The host's side of the boundary: load a plugin, run it on a [`Board`], and check its result.
//!
//! This module serves mazehost itself and follows its needs. It is not part of the stable API.

mod board;
mod c_entry;
mod cases;
mod conformance;
mod drawing;
mod info;
mod join;
mod load;
mod log;
mod plugin;
mod tree;

pub use crate::memory::prefer_huge_pages;
pub use board::{Board, Size};
pub use cases::{Case, option_variants};
pub use conformance::{Carve, Failure, assert_conforms, run_suite};
pub use drawing::draw_around;
pub use info::{Info, OptionInfo, OptionKind};
pub use load::LoadError;
pub use log::{Step, StepLog};
pub use plugin::{Plugin, Task};
pub use tree::{Rule, Violation, verify_tree};
