//! The host's side of the boundary: load a plugin, run it on a [`Board`], and check its result.
//!
//! This module serves mazehost itself and follows its needs. It is not part of the stable API.

mod board;
mod info;
mod join;
mod load;
mod log;
mod plugin;
mod tree;

pub use board::{Board, Shape};
pub use info::{Info, OptionInfo, OptionKind};
pub use load::LoadError;
pub use log::{Step, StepLog};
pub use plugin::{Order, Plugin};
pub use tree::{Fault, Rule, verify_tree};
