//! From settings to a maze: mask, carve, verify, loops, solve.

mod builder;
#[cfg(feature = "cli")]
mod draws;
mod endpoints;
mod factory;
mod loops;
mod recipe;

pub use builder::MazeBuilder;
#[cfg(feature = "cli")]
pub(crate) use draws::{Drawn, Draws, Filter};
pub use endpoints::Place;
pub use factory::Factory;
pub(crate) use factory::Stage;
pub(crate) use loops::{Loops, PLAYABLE_LOOPS};
pub(crate) use recipe::Recipe;
