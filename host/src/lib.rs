//! Generates, reads, solves, checks and draws mazes. The algorithms are plugins: 23 are linked in, and
//! any other is loaded from a shared library or a `.wasm` file.
//!
//! ```
//! use mazehost::{Direction, Maze};
//!
//! let mut maze = Maze::builder().size(20, 15).algorithm("kruskal").seed(42).build()?;
//! assert!(maze.has_wall((0, 0), Direction::North));
//! assert_eq!(maze.stats().loops, 0);
//!
//! // A maze can be changed, and its solution follows.
//! maze.set_exits([(19, 0)])?;
//! let path = maze.solution().expect("every open cell can be reached");
//! assert_eq!(maze.entry().along(path).last(), Some((19, 0).into()));
//!
//! println!("{}", maze.to_hex());
//! # Ok::<(), mazehost::Error>(())
//! ```
//!
//! The same settings and seed give the same maze in every release and on every system. The library prints
//! nothing: what goes wrong is an [`Error`], and what is merely worth knowing is a [`Notice`].
//!
//! # Where to start
//!
//! | To | See |
//! |---|---|
//! | Generate a maze | [`Maze::builder`] and [`MazeBuilder`] |
//! | Use hexagons, circles or another grid | [`GridKind`], [`AnyMaze`] and [`Tiling`] |
//! | Bring your own maze, or change one | [`Maze::from_walls`], [`Maze::from_tiles`], [`Maze::from_passages`] and [`Maze::open_wall`] |
//! | Read a file | [`Maze::read`], or [`read::Reader`] for more choices |
//! | Solve, measure or check it | [`Maze::solution`], [`Solver`], [`AnyMaze::stats`] and [`AnyMaze::check`] |
//! | Write it as text, a picture or a model | [`Format`], [`Style`] and [`AnyMaze::save`] |
//! | Print a book of puzzles | [`write::Book`] |
//! | Make many mazes | [`Factory`] and [`Dataset`] |
//! | Give a game a maze without end | [`World`] and [`Window`] |
//! | Follow a config file | [`config::Settings`] |
//! | Keep a plugin's crash out of your process | [`Isolation`] |
//! | Run a stranger's plugin | [`MazeBuilder::sandbox`] |
//!
//! A [`Maze`] has squares, and so rows and a compass. An [`AnyMaze`] has any grid. Every `Maze` derefs to an
//! `AnyMaze`, and has all of its methods too. A cell is a [`Point`]: its column and its row, counted from 0
//! at the top left.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | None | Making, reading, solving, measuring and checking mazes; shared libraries; data sets; hex |
//! | `bundled` (default) | The shipped algorithms, linked in |
//! | `formats` | Every format that is written, pictures that are read, books, and masks from text and files |
//! | `files` | Config files and saving, and `formats` |
//! | `wasm` | `.wasm` plugins, which run in a sandbox |
//! | `cli` (default) | The program, `files` and `wasm` |
//!
//! A game usually wants `default-features = false, features = ["bundled"]`.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod colours;
#[cfg(feature = "cli")]
mod contest;
#[cfg(feature = "cli")]
mod system;
#[cfg(feature = "cli")]
mod viewer;
#[cfg(feature = "cli")]
mod wording;

#[doc(inline)]
pub use mazehost_core::*;

// Rustdoc would show what these modules of the core hide, so each is declared again with what it shows.

/// Running plugins in a worker process. See also [`Isolation`].
pub mod backend {
    #[doc(inline)]
    pub use mazehost_core::backend::serve_if_worker;
    #[doc(hidden)]
    pub use mazehost_core::backend::*;
}

/// Config files, in TOML or as `KEY=VALUE` lines.
#[cfg(feature = "files")]
pub mod config {
    #[doc(inline)]
    pub use mazehost_core::config::Settings;
    #[doc(hidden)]
    pub use mazehost_core::config::*;
}

/// The parts of a [`Style`]: colours, paper, and the sizes of a model or a game level.
pub mod draw {
    #[doc(hidden)]
    pub use mazehost_core::draw::*;
    #[doc(inline)]
    pub use mazehost_core::draw::{BuildSizes, ClipArt, CutLines, Length, Paper, Print, Rgb, THEMES, Theme};
}

/// The parts of a [`Dataset`]: its filter, its split and its records.
pub mod generate {
    #[doc(hidden)]
    pub use mazehost_core::generate::*;
    #[doc(inline)]
    pub use mazehost_core::generate::{Filter, Record, Split};
}

/// What a [`Solver`] makes of a maze.
pub mod solve {
    #[doc(hidden)]
    pub use mazehost_core::solve::*;
    #[doc(inline)]
    pub use mazehost_core::solve::{Attempt, Outcome};
}

/// Books of puzzles. To write one maze, see [`AnyMaze::write`].
#[cfg(feature = "formats")]
pub mod write {
    #[doc(inline)]
    pub use mazehost_core::write::Book;
    #[doc(hidden)]
    pub use mazehost_core::write::*;
}

#[cfg(all(doctest, feature = "bundled", feature = "files"))]
#[doc = include_str!("../../docs/library.md")]
struct Manual;

#[cfg(all(doctest, feature = "bundled"))]
#[doc = include_str!("../../docs/blocks.md")]
struct ManualOfBlocks;
