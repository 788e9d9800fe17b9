//! The library under every front end of mazehost. It generates mazes with algorithms that are plugins, and
//! reads, solves, checks, draws and writes them. It prints nothing.
//!
//! ```
//! use mazehost_core::{Maze, Solver};
//!
//! let maze = Maze::builder().size(20, 15).algorithm("kruskal").seed(42).build()?;
//! assert!(Solver::AStar.solve(&maze).path().is_some());
//! println!("{}", maze.to_hex());
//! # Ok::<(), mazehost_core::Error>(())
//! ```
//!
//! Start at [`Maze`], or at [`AnyMaze`] for grids other than squares. [`MazeBuilder`] has the settings,
//! [`Format`] and [`Style`] say how a maze is written, and [`Factory`] and [`Dataset`] make many.
//! A [`World`] gives windows of a maze without end.
//!
//! Most programs depend on the crate `mazehost`, which re-exports all of this, adds the program, and opens
//! with a longer guide. The examples here call the library by that name.

// Each module imports only those above it, which a test checks.
mod system;

#[doc(hidden)]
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

#[doc(inline)]
pub use self::backend::Isolation;
#[doc(inline)]
pub use self::draw::Style;
#[doc(hidden)]
pub use self::generate::Mix;
#[doc(inline)]
pub use self::generate::{Dataset, Factory, MazeBuilder, MazeSpec, Place, Window, World};
pub use self::mask::{Mask, MaskScale, Outline};
pub use self::maze::{
    Action, AnyMaze, Curve, Direction, Edge, Feature, GridKind, History, Item, Keyring, Maze, Point, Side,
    Size, Step, Tiling, Xy, letters,
};
#[doc(hidden)]
pub use self::maze::{Area, MouseEnds};
pub use self::problem::{
    Diagnostic, Error, ErrorKind, Location, Notice, NoticeKind, Problem, ProblemKind, Remedy, Result,
};
#[doc(inline)]
pub use self::solve::Solver;
#[cfg(feature = "formats")]
#[doc(inline)]
pub use self::write::Format;
