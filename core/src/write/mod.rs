//! A [`Book`] of puzzles. To write one maze in any [`Format`], see
//! [`AnyMaze::write`](crate::AnyMaze::write).

mod book;
mod boxes;
mod command;
mod cups;
mod cut;
mod digits;
mod facets;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
mod footprint;
mod format;
mod game_level;
mod gif;
mod glb;
mod html;
mod json;
mod json_lists;
#[doc(hidden)]
pub mod learning;
mod losses;
mod maz;
mod movingai;
mod npy;
mod num;
mod pdf;
mod png;
#[cfg(feature = "files")]
mod reports;
mod sheet;
mod stl;
mod subject;
mod svg;
mod text;
mod tiled;
#[cfg(feature = "files")]
mod unused;
mod writers;

pub use self::book::{Book, Choice, Level, Levels, PuzzleEntry};
#[cfg(feature = "config")]
pub(crate) use self::book::{PuzzleDetails, Wish};
#[doc(hidden)]
pub use self::format::Format;
pub use self::html::{ReportPage, WebPage};
pub use self::sheet::Sheet;
