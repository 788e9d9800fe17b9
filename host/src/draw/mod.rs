//! What all drawings share: themes, and the maze as tiles.

pub(crate) mod lines;
mod style;
mod tiles;

pub(crate) use style::{Rgb, Style, THEMES, Theme};
pub(crate) use tiles::{Tile, Tiles};
