//! What all drawings share: themes, tiles, geometry and the timeline of an animation.

mod dots;
mod lines;
#[cfg(feature = "formats")]
mod metrics;
#[cfg(feature = "formats")]
pub(crate) mod raster;
mod style;
mod tiles;
mod timeline;
#[cfg(feature = "formats")]
pub(crate) mod vector;

pub use self::lines::Pen;
#[cfg(feature = "formats")]
pub(crate) use self::metrics::Metrics;
pub use self::style::{Rgb, Style, THEMES, Theme};
pub use self::tiles::{Tile, Tiles};
pub use self::timeline::{Phase, Timeline};
