//! A maze and what it is made of: sizes, cells, directions and steps.

mod causes;
mod cells;
mod doors;
mod geometry;
mod grids;

mod hex;

mod origin;
mod outside;
mod parsed;
mod square;
mod steps;
mod tile_map;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub(crate) use self::cells::{Cells, Region, Routes, Sides};
#[cfg(feature = "config")]
pub(crate) use self::geometry::MAX_CELLS;
pub use self::geometry::{Direction, Point, Side, Size, letters};
pub(crate) use self::geometry::{checked_size, points};
pub use self::grids::{Curve, Edge, Feature, GridKind, Tiling, Xy};
pub(crate) use self::grids::{
    Dimensions, MaskSquares, Placed, Silhouette, Trial, Walls, distance, distance_to_line,
};
#[cfg(feature = "formats")]
pub(crate) use self::grids::{Model, PictureFit, WallEnds};

pub(crate) use self::origin::Origin;
pub(crate) use self::outside::Outside;
pub use self::parsed::ParsedMaze;
pub use self::square::Maze;
pub use self::steps::{Action, History, Step};
pub(crate) use self::steps::{step_of, steps_of};
pub(crate) use self::tile_map::{TileMap, Tiled, tile_of};
use crate::problem::{Notice, Notices};

/// A maze on any grid, with its entry, its exits and a shortest path between them. A [`Maze`] is one
/// of squares.
///
/// Two mazes are equal if their grids, walls, entry and exits are.
#[derive(Clone, Debug)]
pub struct AnyMaze {
    /// No passage leads into the border.
    pub(crate) cells: Cells,
    pub(crate) entry: Point,
    /// Never empty.
    pub(crate) exits: Vec<Point>,
    /// In a maze from a file, it is sought when it is first asked for.
    pub(crate) solution: OnceLock<Option<Vec<Side>>>,
    /// Openings in the outer wall, which only a maze from a file has.
    pub(crate) gaps: Vec<(Point, Direction)>,
    /// The cells beyond its outline, if it has one.
    pub(crate) outline: Option<Arc<Outside>>,
    /// With none, those round an inverted mask. They are sought when they are first asked for.
    pub(crate) surround: OnceLock<Option<Outside>>,
    /// The settings and the seed that make this maze again.
    pub(crate) origin: Option<(Arc<Origin>, u64)>,
    pub(crate) history: Option<Box<History>>,
    /// Whether its algorithm declared that it makes loops or rooms.
    pub(crate) has_rooms: bool,
    /// The tiles that it was read from, if any.
    pub(crate) tiled: Option<Tiled>,
    pub(crate) notices: Notices,
}

impl AnyMaze {
    /// Its grid.
    #[inline]
    pub fn tiling(&self) -> Tiling {
        self.cells.tiling()
    }

    /// The columns and the rows that hold every address.
    #[inline]
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Where the maze is entered.
    pub fn entry(&self) -> Point {
        self.entry
    }

    /// The exit that the solution reaches, or the first if there is no solution.
    pub fn exit(&self) -> Point {
        let path = (self.exits.len() > 1).then(|| self.solution()).flatten();
        path.and_then(|path| self.along(self.entry, path).last()).unwrap_or(self.exits[0])
    }

    /// Every exit. A generated maze has one.
    pub fn exits(&self) -> &[Point] {
        &self.exits
    }

    /// Whether `cell` is walled in on all sides, as masked cells are.
    pub fn is_solid(&self, cell: impl Into<Point>) -> bool {
        self.cells.at(cell.into()).is_empty()
    }

    /// The open sides of `cell`, each with the cell that it leads to.
    pub fn ways_from(&self, cell: Point) -> impl Iterator<Item = (Side, Point)> {
        let beyond = move |side| Point::at(self.size(), self.cells.beyond(cell.index(self.size()), side));
        self.cells.at(cell).iter().map(move |side| (side, beyond(side)))
    }

    /// Each passage once, as the two cells that it joins.
    pub fn passages(&self) -> impl Iterator<Item = (Point, Point)> {
        let onward = |&(cell, next): &(Point, Point)| (cell.y, cell.x) < (next.y, next.x);
        self.tiling()
            .cells()
            .flat_map(|cell| self.ways_from(cell).map(move |(_, next)| (cell, next)))
            .filter(onward)
    }

    /// The cell that is linked to that `side` of `cell`, whether or not a wall is in the way.
    pub fn neighbour(&self, cell: Point, side: Side) -> Option<Point> {
        let size = self.size();
        let index = self.tiling().has(cell).then(|| self.cells.beyond(cell.index(size), side))?;
        Some(Point::at(size, index)).filter(|next| next.is_in(size) && next.index(size) == index)
    }

    /// The crossing in `cell`, or the stairs that lead up from it, whether or not they are open.
    pub fn feature(&self, cell: Point) -> Option<Feature> {
        self.tiling().has(cell).then(|| self.cells.feature(cell.index(self.size())))?
    }

    /// `start`, and then each cell that `path` leads to. It must be a path of this maze.
    pub fn along(&self, start: Point, path: &[Side]) -> impl Iterator<Item = Point> {
        self.cells.along(start.index(self.size()), path).map(|cell| Point::at(self.size(), cell))
    }

    /// The cells of the [solution](Self::solution), from the entry to the exit, or none.
    pub fn path(&self) -> impl Iterator<Item = Point> {
        self.solution().into_iter().flat_map(|path| self.along(self.entry, path))
    }

    /// A shortest path from the entry to the nearest exit. A generated maze always has one.
    pub fn solution(&self) -> Option<&[Side]> {
        self.solution.get_or_init(|| self.way_out_from(self.entry)).as_deref()
    }

    /// A shortest path from `cell` to the nearest exit.
    pub fn way_out_from(&self, cell: Point) -> Option<Vec<Side>> {
        let start = cell.is_in(self.size()).then(|| cell.index(self.size()))?;
        let mut routes = Routes::from(self.cells.clone());
        let exits = Exits::of(self);
        let exit = routes.flood(start, |ring| exits.first_among(ring).map(|at| ring[at]))?;
        Some(routes.path(start, exit as usize))
    }

    /// Whether its algorithm may make loops and rooms, so that a wide open area is no mistake.
    pub fn may_have_rooms(&self) -> bool {
        self.has_rooms
    }

    /// How the maze was made, if that was recorded.
    pub fn history(&self) -> Option<&History> {
        self.history.as_deref()
    }

    /// The seed that the maze was generated from, if it is known.
    pub fn seed(&self) -> Option<u64> {
        self.origin.as_ref().map(|(_, seed)| *seed)
    }

    /// What a user would want to be told, such as that the mask did not fit.
    pub fn notices(&self) -> &[String] {
        &self.notices.texts
    }

    /// The [`notices`](Self::notices), each with its kind and its remedies.
    pub fn typed_notices(&self) -> &[Notice] {
        &self.notices.typed
    }

    /// The cells, with the passages through the outer wall too.
    pub(crate) fn cells_with_gaps(&self) -> Cow<'_, Cells> {
        let mut cells = Cow::Borrowed(&self.cells);
        for &(cell, side) in &self.gaps {
            cells.to_mut()[cell.index(self.size())].set(side, true);
        }
        cells
    }
}

impl PartialEq for AnyMaze {
    fn eq(&self, other: &Self) -> bool {
        (self.entry, &self.exits, &self.cells) == (other.entry, &other.exits, &other.cells)
    }
}

impl Eq for AnyMaze {}

/// The indexes of a maze's exits, sorted to be found quickly.
#[derive(Clone, Default)]
pub(crate) struct Exits(Vec<u32>);

impl Exits {
    pub fn of(maze: &AnyMaze) -> Self {
        let mut exits: Vec<_> = maze.exits.iter().map(|exit| exit.index(maze.size()) as u32).collect();
        exits.sort_unstable();
        Self(exits)
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.0.binary_search(&(cell as u32)).is_ok()
    }

    #[cfg(feature = "formats")]
    pub fn has_any_in(&self, cells: &std::ops::Range<usize>) -> bool {
        let first = self.0.partition_point(|&exit| (exit as usize) < cells.start);
        self.0.get(first).is_some_and(|&exit| cells.contains(&(exit as usize)))
    }

    /// The place in `cells` of the first that is an exit.
    #[inline]
    pub fn first_among(&self, cells: &[u32]) -> Option<usize> {
        match self.0[..] {
            [only] => cells.iter().position(|&cell| cell == only),
            _ => cells.iter().position(|&cell| self.contains(cell as usize)),
        }
    }
}
