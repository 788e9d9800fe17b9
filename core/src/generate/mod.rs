//! From settings to a maze: mask, carve, verify, loops, solve. And from there to many.

mod averages;
mod builder;

mod dataset;
mod edge;
mod endpoints;
mod factory;
mod loops;
mod mix;
mod place;
mod replay;
mod sampler;
pub mod seed;
mod series;
mod setup;
mod spec;

pub use self::averages::Averages;
pub use self::builder::MazeBuilder;
#[cfg(feature = "files")]
pub(crate) use self::dataset::Consumer;
pub use self::dataset::{Dataset, Lookup, Record, Records, Shard, Split};
pub use self::factory::{Factory, MOST_STEPS};
pub use self::mix::Mix;
pub use self::place::Place;
pub use self::replay::Replay;
pub use self::sampler::Filter;
pub(crate) use self::series::Series;
pub use self::setup::Stage;
pub use self::spec::MazeSpec;
#[cfg(feature = "config")]
pub(crate) use self::spec::{MAZE_KEYS, ParseIntoSpec};
