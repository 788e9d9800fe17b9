//! Finding the way through a maze. A [`Solver`] does that, and returns an [`Attempt`].

mod astar;
mod attempt;
mod backtrack;
mod bfs;
mod dead_end_fill;
mod legs;
mod search;
mod solver;
mod tremaux;
mod wall_follower;

pub use self::attempt::{Attempt, Outcome};
use self::search::Search;
#[doc(hidden)]
pub use self::solver::Solver;
