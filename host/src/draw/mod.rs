//! What all drawings share: themes, tiles, geometry and the timeline of an animation.

mod colours;
pub(crate) mod lines;
mod metrics;
pub(crate) mod raster;
mod style;
mod tiles;
mod timeline;
pub(crate) mod vector;

pub(crate) use colours::Colours;
pub(crate) use metrics::Metrics;
pub(crate) use style::{Rgb, Style, THEMES, Theme};
pub(crate) use tiles::{Tile, Tiles};
pub(crate) use timeline::{Beat, Phase, STEP_CAP, Timeline};
