//! Runs an algorithm on a [`Board`] and checks its result, for a plugin's own tests and for the host.
//!
//! This module serves mazehost itself and follows its needs. It is not part of the stable API.

mod board;
mod brief;
mod cases;
mod conformance;
mod drawing;
mod graft;
mod info;
mod item_rules;
mod join;
mod linked;
mod links;
mod locks;
mod log;
mod malformed;
mod passages;
mod pieces;
mod plugin;
mod prune;
mod replay;
mod rooms;
mod samples;
mod size;
mod threads;
mod tile_map;
mod tree;
mod trial;
mod trial_ends;
mod verify;
mod violation;
mod whole;

pub use board::Board;
pub use brief::{Answer, Brief, Carving, FinishedMaze};
pub use cases::{Case, Lay, Suite, option_variants};
pub use conformance::{
    Carve, FailedCase, Joining, Tally, assert_add_on_conforms, assert_conforms, check_same, run_suite,
};
pub use drawing::draw_around;
pub use info::{Info, OptionInfo, OptionKind, OptionValue};
pub use item_rules::fault_in_item;
pub use links::Links;
pub use locks::{Keys, Locks, TooManyLocks};
pub use log::{LogEntry, StepLog};
pub use malformed::Malformed;
pub use plugin::{Plugin, Task};
pub use samples::SampleMaze;
pub use size::Size;
pub use threads::in_parallel;
pub use trial::Trial;
pub use verify::verify;
pub use violation::{Rule, Violation};
pub use whole::{Verified, verify_whole};

pub use crate::job::{Extras, Job, RawItem};
pub use crate::memory::prefer_huge_pages;
pub use crate::run::{CarveError, NEEDS_SQUARES, PluginError};
pub use crate::union_find::UnionFind;
