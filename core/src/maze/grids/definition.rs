//! What every grid must say of itself. Nothing here has a default, so a new grid can't inherit an
//! answer that is only right for squares.
#![cfg_attr(not(feature = "formats"), expect(dead_code, reason = "some answers are only for pictures"))]

use std::ops::RangeInclusive;

use super::bounds::Bounds;
use super::geometry::Geometry;
use super::lines::Xy;
use super::overpasses::Overpasses;
use super::sizing::Sizing;
use crate::problem::{Problem, Result};

/// All that is known of one kind of grid.
pub(crate) trait GridDefinition {
    /// The shape of its cells.
    fn geometry(&self) -> &'static dyn Geometry;

    /// How its size is given. Most grids are a [`Rectangle`](super::sizing::Rectangle).
    fn sizing(&self) -> &'static dyn Sizing;

    /// The keys that it has a use for, among `width`, `height`, `rings`, `floors` and `crossings`.
    fn settings(&self) -> &'static [&'static str];

    /// Refuses a size that is within the limits, and still can't hold a maze.
    fn vet_size(&self, bounds: Bounds) -> Result<(), Problem>;

    /// Its passages that lead over or under other cells, or `None` if it is flat.
    fn overpasses(&self) -> Option<&'static dyn Overpasses>;

    /// Whether every move is one column or one row to the north, east, south or west, by slots 0 to 3.
    /// A path can then be spelt in letters, and the rules about rows and columns apply.
    fn has_compass(&self) -> bool;

    /// How masks and outlines are laid on it.
    fn masks(&self) -> MaskFit;

    /// How it is drawn.
    fn look(&self) -> Look;

    /// How it is made as a model or a cut, or `None` if it can't be.
    fn model(&self) -> Option<Model>;

    /// How `plugin check` tries a plugin on it.
    fn trial(&self) -> Trial;
}

/// How masks and outlines are laid on a grid.
#[derive(Clone, Copy)]
pub(crate) struct MaskFit {
    /// What the maze as a whole looks like.
    pub silhouette: Silhouette,
    /// What one `#` of a mask that is drawn as text covers.
    pub drawn_mask: MaskSquares,
    /// What one dot of a letter or of the 42 covers. It must be large enough to be legible.
    pub symbols: MaskSquares,
    /// How a picture is scaled to the grid.
    pub pictures: PictureFit,
    /// How much more room an outline needs than on squares, as the cells are larger or lie askew.
    pub outline_coarseness: f64,
    /// A cell with fewer neighbours than this inside an outline is left out, as it would make the edge
    /// jagged.
    pub fewest_neighbours_in_outline: usize,
}

/// The shape of a whole grid, which an outline must fit into.
#[derive(Clone, Copy)]
pub(crate) enum Silhouette {
    Rectangle,
    Disc,
}

/// What one square of a mask covers.
#[derive(Clone, Copy)]
pub(crate) enum MaskSquares {
    /// So many columns and rows of cells.
    Cells(usize, usize),
    /// A square with sides of so many units, in the drawing of a disc.
    InDisc(f64),
}

/// How a picture that is a mask is laid on a grid.
#[derive(Clone, Copy)]
pub(crate) enum PictureFit {
    /// It is scaled to the columns and the rows, which is right where the cells are squares.
    ToCells,
    /// It keeps its proportions in the drawing, and may take this share of the width and the height.
    ToDrawing(f64),
}

/// How a grid is drawn.
#[derive(Clone)]
pub(crate) struct Look {
    pub walls: Walls,
    /// The distance from wall to wall in its narrowest cell, in units.
    pub narrowest: f64,
    /// The fewest and the most pixels to a unit, unless the user sets them. Slanted walls need more than
    /// upright ones.
    pub cell_pixels: RangeInclusive<usize>,
    /// How many times as wide as a wall a unit is.
    pub unit_to_wall: usize,
    /// The same on paper, where walls are finer.
    pub unit_to_wall_on_paper: usize,
    /// The dots to a unit that a terminal needs to show its walls.
    pub terminal_dots: f64,
    /// The way in which one crosses the maze. The exit's door faces it, and the entry's faces away.
    pub way_through: Xy,
    /// Whether each floor has its number above it.
    pub labels_floors: bool,
    /// The width and the height of a small, a middling and a large maze that have the shape of a screen.
    pub page_sizes: [(usize, usize); 3],
}

/// The way in at the top and out at the bottom. It leans a little to the right, so that of two doors that
/// face up or down equally, the entry gets the left one and the exit the right one.
pub(super) const DOWNWARDS: Xy = (0.2, 1.0);

/// How the walls of a grid are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Walls {
    /// By a scan of whole rows and columns, which is the quickest way, and only right for plain squares.
    Lattice,
    /// Along the outlines of the cells, with round ends and corners.
    RoundLines,
    /// The same, with square ends and corners.
    SquareLines,
    /// Beside corridors that take this share of a square cell, so that one can be seen to cross another.
    Corridors(f64),
}

/// How a grid is made as a model or a cut.
#[derive(Clone, Copy)]
pub(crate) struct Model {
    /// The thickness, in units, at which walls would close a passage or fill a cell.
    pub narrowest: fn(Bounds) -> f64,
    pub wall_ends: WallEnds,
}

/// The shape in which the walls of a model end.
#[derive(Clone, Copy)]
pub(crate) enum WallEnds {
    Square,
    /// Half a polygon with so many sides. For the ends of all walls to coincide, it needs a corner at
    /// a right angle to each way in which a wall may run.
    Faceted(u32),
}

/// How `plugin check` tries a plugin on a grid.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trial {
    /// On the many cases that a plugin's own tests try too.
    AtLength,
    /// On a few small cases, as the plugin has been tried at length on another grid.
    Briefly,
}
