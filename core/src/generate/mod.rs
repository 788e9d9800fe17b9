//! The parts of a [`Dataset`]: its filter, its split and its records.

// This module makes mazes from settings: it lays the mask, has a plugin carve, verifies the result, opens
// loops, solves it and hands it to the add-ons. Its main types are shown at the root of the crate, and so are hidden here.

mod add_on;
mod advice;
mod averages;
mod blocks;
mod builder;
mod dataset;
mod endpoints;
mod factory;
mod finish;
mod lineup;
mod loops;
mod mix;
mod outline_ends;
mod place;
mod replay;
mod sampler;
#[doc(hidden)]
pub mod seed;
mod series;
mod setup;
mod spec;
mod turnstile;

#[cfg(feature = "formats")]
pub(crate) use self::advice::{all_can_be_laid_out, sets_size};
pub use self::averages::Averages;
#[cfg(feature = "config")]
pub(crate) use self::blocks::{BLOCK_SIDES, vet_window};
#[doc(hidden)]
pub use self::blocks::{Window, World};
#[cfg(feature = "files")]
pub(crate) use self::blocks::{smaller_part, vet_held_size, vet_hex_size};
#[doc(hidden)]
pub use self::builder::MazeBuilder;
#[cfg(feature = "files")]
pub(crate) use self::dataset::Consumer;
#[doc(hidden)]
pub use self::dataset::Dataset;
pub use self::dataset::{Lookup, Record, Records, Shard, Split};
#[doc(hidden)]
pub use self::factory::{Factory, MOST_STEPS};
pub use self::finish::Stage;
pub use self::mix::Mix;
#[doc(hidden)]
pub use self::place::Place;
pub use self::replay::Replay;
pub use self::sampler::Filter;
#[cfg(feature = "formats")]
pub(crate) use self::series::{Candidate, Series};
#[doc(hidden)]
pub use self::spec::MazeSpec;
#[cfg(feature = "config")]
pub(crate) use self::spec::{MAZE_KEYS, ParseIntoSpec};
pub use crate::system::usable_jobs;
