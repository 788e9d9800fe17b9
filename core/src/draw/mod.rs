//! What all drawings share: themes, tiles, geometry and the timeline of an animation.

#[cfg(feature = "formats")]
pub(crate) mod canvas;
mod doors;
mod dots;
#[cfg(feature = "formats")]
pub(crate) mod font;
mod lattice;
mod lines;
mod making;
#[cfg(feature = "formats")]
mod metrics;
#[cfg(feature = "formats")]
pub(crate) mod outline;
#[cfg(feature = "formats")]
mod plain;
#[cfg(feature = "formats")]
pub(crate) mod poster;
mod print;
#[cfg(feature = "formats")]
pub(crate) mod raster;
#[cfg(feature = "formats")]
mod scene;
#[cfg(feature = "formats")]
pub(crate) mod smooth;
mod style;
mod tile;
mod tiles;
mod timeline;
#[cfg(feature = "formats")]
mod vector;

pub use self::lines::Pen;
pub use self::making::Making;
#[cfg(feature = "formats")]
pub(crate) use self::metrics::Metrics;
pub use self::print::{Length, Paper, Print};
pub use self::style::{Rgb, Style, THEMES, Theme};
pub use self::tile::Tile;
pub use self::tiles::Tiles;
pub use self::timeline::{Phase, Timeline};
