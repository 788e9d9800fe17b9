//! Generates mazes with algorithms that are plugins.
//!
//! ```
//! use mazehost::{Direction, Maze};
//!
//! let maze = Maze::builder()
//!     .size(20, 15)
//!     .entry((0, 0))
//!     .exit((19, 14))
//!     .algorithm("kruskal")
//!     .seed(42)
//!     .perfect(true)
//!     .build()?;
//!
//! assert!(maze.has_wall((0, 0), Direction::North));
//! assert!(maze.solution().is_some_and(|path| path.len() >= 33));
//! # Ok::<(), mazehost::Error>(())
//! ```

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod colours;
#[cfg(feature = "cli")]
mod system;
#[cfg(feature = "cli")]
mod viewer;
#[cfg(feature = "cli")]
mod wording;

#[doc(inline)]
pub use mazehost_core::*;

#[cfg(all(doctest, feature = "bundled", feature = "files"))]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
