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

// Without the program, some of what only it uses is still compiled.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod book;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod config;
#[cfg(feature = "formats")]
mod draw;
mod error;
#[cfg(feature = "formats")]
mod format;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod generate;
mod geometry;
mod hex;
mod limits;
mod mask;
mod maze;
mod plugin;
mod read;
mod seed;
mod solve;
mod stats;
mod text;
#[cfg(feature = "cli")]
mod viewer;

pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "formats")]
pub use format::Format;
pub use generate::{Factory, MazeBuilder, Place};
pub use geometry::{Direction, Point};
pub use mask::{Mask, MaskScale};
pub use maze::Maze;
pub use plugin::Isolation;

#[cfg(all(doctest, feature = "bundled", feature = "formats"))]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
