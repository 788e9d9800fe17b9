//! Writes mazes in any [`Format`], and as a [`Book`] of puzzles, a [`WebPage`] or a contact [`Sheet`].
//!
//! For one maze, see [`AnyMaze::write`](crate::AnyMaze::write). Arrays and text for models are in [`learning`].

mod book;
mod boxes;
mod command;
mod cut;
#[cfg(feature = "files")]
pub mod files;
mod footprint;
mod format;
mod game_level;
mod gif;
mod html;
mod json;
pub mod learning;
mod losses;
mod movingai;
mod npy;
mod num;
mod pdf;
mod png;
mod sheet;
mod stl;
mod subject;
mod svg;
mod text;
mod tmx;
#[cfg(feature = "files")]
mod unused;
mod writers;

pub use self::book::{Book, Choice, Level, Levels, PuzzleEntry};
pub use self::format::Format;
pub use self::html::WebPage;
pub use self::sheet::Sheet;
