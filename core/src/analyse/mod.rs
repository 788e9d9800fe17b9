//! Measuring a maze, and saying what is wrong with one.

mod check;
mod score;
mod stats;

pub(crate) use self::check::PLAYABLE_LOOPS;
pub use self::check::{Assignment, Expect, Report, Rule, Submission, Violation, check};
#[cfg(feature = "formats")]
pub(crate) use self::score::MOVE_WORDS;
pub use self::score::Score;
pub use self::stats::{CellCounts, Stats};
