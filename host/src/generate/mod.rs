//! From settings to a maze: mask, carve, verify, loops, solve.

mod builder;
mod endpoints;
mod factory;
mod loops;
mod origin;
#[cfg(feature = "cli")]
mod sampler;

pub use builder::MazeBuilder;
pub use endpoints::Place;
pub use factory::Factory;
pub(crate) use factory::Stage;
pub(crate) use loops::{Loops, PLAYABLE_LOOPS};
pub(crate) use origin::Origin;
#[cfg(feature = "cli")]
pub(crate) use sampler::{Filter, Sample, Sampler};
