//! A maze of mazes, of which any part can be made alone.
//!
//! The grid is cut into blocks with ragged edges, and the plugin carves each from a seed that follows from its
//! place. The blocks are the cells of a smaller maze, and a door is opened wherever that has a passage. A tree
//! of trees is a tree, so the whole is perfect. The smaller maze is made of blocks in turn, until one is enough.
//!
//! Every random draw here is frozen, as it decides which maze a seed gives.

mod band;
mod block;
mod carver;
mod crew;
mod ends;
mod hex;
mod layout;
mod plan;
mod recent;
mod routes;
mod seam;
mod shape;
#[cfg(all(test, feature = "bundled"))]
mod tests;
mod vet;
mod window;
mod world;

pub(super) use self::vet::blocks_need_a_world;
#[cfg(feature = "config")]
pub(crate) use self::vet::{BLOCK_SIDES, vet_window};
#[cfg(feature = "files")]
pub(crate) use self::vet::{smaller_part, vet_held_size, vet_hex_size};
pub use self::window::Window;
pub use self::world::World;
