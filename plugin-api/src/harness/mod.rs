//! Runs an algorithm on a [`Board`] and checks its result, for a plugin's own tests and for the host.
//!
//! This module serves mazehost itself and follows its needs. It is not part of the stable API.

mod board;
mod cases;
mod conformance;
mod drawing;
mod info;
mod join;
mod log;
mod plugin;
mod tree;

pub use board::{Board, Size};
pub use cases::{Case, option_variants};
pub use conformance::{Carve, FailedCase, assert_conforms, run_suite};
pub use drawing::draw_around;
pub use info::{Info, OptionInfo, OptionKind};
pub use log::{LogEntry, StepLog};
pub use plugin::{Plugin, Task};
pub use tree::{Rule, Violation, verify_tree};

pub use crate::job::Job;
pub use crate::memory::prefer_huge_pages;
pub use crate::run::PluginError;
