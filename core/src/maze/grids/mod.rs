//! The grids. All that differs between them is asked of a [`GridDefinition`], and each has a file of its own.
//!
//! To add one, add its row to the table below, and write the file that the row names. The compiler
//! then lists what [`GridDefinition`] and [`Geometry`](geometry::Geometry) still need to be told.
//!
//! Lengths are in units of about one corridor. `x` grows to the right, and `y` downwards.

mod bounds;
mod definition;
mod geometry;
mod kind;
mod lines;
mod overpasses;
mod sizing;
#[cfg(test)]
mod tests;
mod tiling;

use self::definition::GridDefinition;
pub(crate) use self::definition::{MaskSquares, Silhouette, Trial, Walls};
#[cfg(feature = "formats")]
pub(crate) use self::definition::{Model, PictureFit, WallEnds};
pub use self::lines::{Curve, Edge, Xy};
pub(crate) use self::lines::{distance, distance_to_line};
pub use self::overpasses::Feature;
pub(crate) use self::overpasses::{Overpasses, PlacedFeatures};
pub(crate) use self::sizing::Dimensions;
pub use self::tiling::Tiling;

// Each row has the variant of `GridKind`, the file, and the type in it that implements `GridDefinition`.
// The file's name is also the name that users choose the grid by.
kind::grids! {
    /// Squares in rows.
    #[default]
    Square => square::Squares,
    /// Hexagons in rows, with each odd row half a cell to the right.
    Hexagon => hexagon::Hexagons,
    /// Triangles in rows, which point up and down by turns.
    Triangle => triangle::Triangles,
    /// Octagons, with small squares between them.
    Octagon => octagon::Octagons,
    /// Rings round a centre.
    Circle => circle::Rings,
    /// Squares, where passages cross over and under.
    Weave => weave::Weave,
    /// Square levels, joined by stairs.
    Floors => floors::Floors,
}
