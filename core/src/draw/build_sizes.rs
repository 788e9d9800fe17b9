//! The measures of a maze that is built, in a workshop or in a game.

/// The sizes of a maze that is printed in 3D, cut from a sheet, or made into a game level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BuildSizes {
    /// Millimetres from one wall to the next.
    pub cell_mm: Option<f64>,
    /// How thick a wall is.
    pub wall_mm: Option<f64>,
    /// How high a wall stands on the base.
    pub height_mm: Option<f64>,
    /// How thick the base is.
    pub base_mm: Option<f64>,
    /// Whether an SVG holds the outlines of the walls, for a cutter.
    pub cut: bool,
    /// The tiles across a passage.
    pub passage_tiles: Option<usize>,
    /// The tiles across a wall.
    pub wall_tiles: Option<usize>,
}
