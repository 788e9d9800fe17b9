//! How the size of a grid is given, limited and put in words.

use super::bounds::Bounds;
use crate::key;
use crate::maze::{Point, Size, checked_size};
use crate::problem::{Problem, Remedy, Result};

/// The most cells of a grid that has a table of links, as those take up to 36 bytes for each cell.
const MOST_LINKED_CELLS: usize = 1 << 24;

/// The settings that give a size. Each grid reads those that it [takes](super::GridKind::takes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dimensions {
    /// The columns of one floor.
    pub width: usize,
    pub height: usize,
    pub rings: usize,
    pub floors: usize,
}

impl Dimensions {
    /// One floor of this size. Where one size must serve any grid, its height stands for the rings.
    pub fn of_size(width: usize, height: usize) -> Self {
        Self { width, height, rings: height, floors: 1 }
    }
}

/// One way to give the size of a grid. `name` is the grid's own.
pub(crate) trait Sizing {
    /// The addresses that these settings give. They are not yet checked.
    fn bounds(&self, dimensions: Dimensions) -> Bounds;

    /// The settings that give these addresses.
    fn dimensions(&self, bounds: Bounds) -> Dimensions;

    /// The number of cells in each row, or `None` if every row is as long as the bounds are wide.
    fn row_lengths(&self) -> Option<fn(usize) -> usize>;

    /// Refuses a size that is too small or too large.
    fn vet(&self, name: &str, bounds: Bounds) -> Result<(), Problem>;

    /// Where the entry and the exit lie by default.
    fn ends(&self, bounds: Bounds) -> [Point; 2];

    /// The grid and its size, such as "20x15 hexagon".
    fn describe(&self, name: &str, bounds: Bounds) -> String;

    /// The size alone, such as "20x15" or "10 rings".
    fn describe_size(&self, bounds: Bounds) -> String;

    /// The end of a message about an address in row `y` that no cell has. It starts with "is outside", and
    /// says which addresses there are.
    fn explain_outside(&self, name: &str, bounds: Bounds, y: i64) -> String;

    /// The advice to give the grid this size.
    fn advise_size(&self, bounds: Bounds) -> Remedy;

    /// The advice to make the grid larger.
    fn advise_growth(&self, bounds: Bounds) -> Remedy;
}

/// A side that is half as long again, and has room for a corridor at each end of the old one.
pub(super) fn grown(length: usize) -> usize {
    length + (length / 2).max(2)
}

/// A size that is given in columns and rows.
pub(super) enum Rectangle {
    /// Plain squares. They need no table of links, so there may be more of them, and messages name them
    /// by their size alone.
    Plain,
    /// One floor of any other cells, which need a table of links.
    Linked,
    /// Several floors, which lie side by side in the addresses.
    Stacked,
}

impl Sizing for Rectangle {
    fn bounds(&self, Dimensions { width, height, floors, .. }: Dimensions) -> Bounds {
        match self {
            Self::Plain | Self::Linked => Bounds::flat(width, height),
            Self::Stacked => Bounds { floors, ..Bounds::flat(width.saturating_mul(floors.max(1)), height) },
        }
    }

    fn dimensions(&self, bounds: Bounds) -> Dimensions {
        let Size { width, height } = bounds.floor_size();
        Dimensions { floors: bounds.floors, ..Dimensions::of_size(width, height) }
    }

    fn row_lengths(&self) -> Option<fn(usize) -> usize> {
        None
    }

    fn vet(&self, name: &str, bounds: Bounds) -> Result<(), Problem> {
        let Size { width, height } = bounds.floor_size();
        let side_at_fault = if height == 0 || height > width { key::HEIGHT } else { key::WIDTH };
        if bounds.floors == 0 {
            let problem = Problem::bad_value("a maze needs a floor");
            return Err(problem.about(key::FLOORS).remedy(Remedy::Raise(key::FLOORS)));
        }
        if !matches!(self, Self::Plain) && bounds.size.width.saturating_mul(height) > MOST_LINKED_CELLS {
            let grid = self.describe(name, bounds);
            let problem =
                Problem::past_limit(format!("{grid} is past this grid's limit of 2^24 cells (4096x4096)"));
            return Err(if bounds.floors > width.max(height) {
                problem.about(key::FLOORS).remedy(Remedy::Lower(key::FLOORS))
            } else {
                problem.about(side_at_fault).remedy("choose a smaller size")
            });
        }
        checked_size(width, height).map_err(|problem| problem.about(side_at_fault))?;
        Ok(())
    }

    fn ends(&self, Bounds { size, .. }: Bounds) -> [Point; 2] {
        let bottom_right = Point { x: size.width.saturating_sub(1), y: size.height.saturating_sub(1) };
        [Point::default(), bottom_right]
    }

    fn describe(&self, name: &str, bounds: Bounds) -> String {
        let size = bounds.floor_size();
        match self {
            Self::Plain => size.to_string(),
            Self::Linked => format!("{size} {name}"),
            Self::Stacked => format!("{}-floor {size}", bounds.floors),
        }
    }

    fn describe_size(&self, bounds: Bounds) -> String {
        bounds.floor_size().to_string()
    }

    fn explain_outside(&self, name: &str, bounds: Bounds, _: i64) -> String {
        let grid = self.describe(name, bounds);
        let [first, last] = self.ends(bounds);
        format!("is outside the {grid} grid: cells are counted from 0, so it runs from {first} to {last}")
    }

    fn advise_size(&self, bounds: Bounds) -> Remedy {
        Remedy::set(key::SIZE, bounds.floor_size())
    }

    fn advise_growth(&self, bounds: Bounds) -> Remedy {
        let size = bounds.floor_size();
        Remedy::set(key::SIZE, Size { width: grown(size.width), height: grown(size.height) })
    }
}
