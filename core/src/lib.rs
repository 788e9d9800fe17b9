//! The library under every front end of mazehost: it generates mazes with algorithms that are
//! plugins, and reads, solves, checks, draws and writes them. It prints nothing.
//!
//! The crate `mazehost` re-exports all of this, and adds the program.

// Each module imports only those above it, which a test checks.
mod system;

pub mod text;

#[doc(hidden)]
pub mod key;

mod problem;

mod formats;

mod maze;

mod mask;

#[cfg(feature = "config")]
mod setting;

pub mod solve;

pub mod analyse;

pub mod backend;

pub mod generate;

pub mod draw;

pub mod read;

#[cfg(feature = "formats")]
pub mod write;

#[cfg(feature = "config")]
pub mod config;

pub use self::backend::Isolation;
pub use self::draw::Style;
pub use self::generate::{Dataset, Factory, MazeBuilder, MazeSpec, Mix, Place};
pub use self::mask::{Mask, MaskScale, Outline};
pub use self::maze::{
    Action, AnyMaze, Curve, Direction, Edge, Feature, GridKind, History, Maze, Point, Side, Size, Step,
    Tiling, Xy, letters,
};
pub use self::problem::{
    Diagnostic, Error, ErrorKind, Location, Notice, NoticeKind, Problem, ProblemKind, Remedy, Result,
};
pub use self::solve::Solver;
#[cfg(feature = "formats")]
pub use self::write::Format;
