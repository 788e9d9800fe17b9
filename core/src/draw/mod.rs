//! The parts of a [`Style`]: colours, paper, and the sizes of a model or a game level.
//!
//! To write a picture, give a style to `AnyMaze::write_styled`.

mod build_sizes;
mod clip_art;
mod doors;
mod dots;
mod emblem;
mod lattice;
mod pen;
#[cfg(feature = "formats")]
pub(crate) mod picture;
mod places;
mod print;
mod rooms;
mod style;
mod theme;
mod tile;
mod tiles;
mod timeline;

/// Its name in release 1.1.
#[doc(hidden)]
pub use self::build_sizes::BuildSizes as Making;
pub use self::build_sizes::{BuildSizes, CutLines};
pub use self::clip_art::ClipArt;
pub use self::emblem::{Emblem, Figure};
#[doc(hidden)]
pub use self::pen::Pen;
pub use self::print::{Length, Paper, Print};
#[doc(hidden)]
pub use self::style::Style;
pub use self::theme::{Rgb, THEMES, Theme};
pub use self::tile::Tile;
pub use self::tiles::Tiles;
pub use self::timeline::{Phase, Timeline};
