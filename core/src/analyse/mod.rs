//! Measuring a maze, and saying what is wrong with one.

mod check;
mod stats;

pub(crate) use self::check::PLAYABLE_LOOPS;
pub use self::check::{Assignment, Expect, Report, Rule, Submission, Violation, check};
pub use self::stats::{CellCounts, Stats};
