//! From settings to a maze: mask, carve, verify, loops, solve.

mod builder;
mod endpoints;
mod factory;
mod loops;
mod recipe;

pub use builder::MazeBuilder;
pub use endpoints::Place;
pub use factory::Factory;
pub(crate) use loops::PLAYABLE_LOOPS;
pub(crate) use recipe::Recipe;
