//! Measuring a maze, and saying what is wrong with one.

mod answer;
mod check;
mod score;
mod stats;

#[cfg(feature = "formats")]
pub(crate) use self::answer::MOVE_WORDS;
pub(crate) use self::check::PLAYABLE_LOOPS;
pub use self::check::{Assignment, Expect, Report, Rule, Submission, Violation, check};
pub use self::score::{Score, Walk};
pub use self::stats::{CellCounts, Stats};
