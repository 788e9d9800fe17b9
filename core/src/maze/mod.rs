//! A maze and what it is made of: sizes, cells, directions and steps.

mod causes;
mod cells;
mod geometry;
mod hex;
mod origin;
mod parsed;
mod steps;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub(crate) use self::cells::{Cells, Region, Routes, Sides};
#[cfg(feature = "files")]
pub(crate) use self::geometry::MAX_CELLS;
pub use self::geometry::{Direction, Point, Size, letters};
pub(crate) use self::geometry::{checked_size, points};
pub(crate) use self::origin::Origin;
pub use self::parsed::{InputFormat, ParsedMaze};
pub use self::steps::{Action, History, Step};
pub(crate) use self::steps::{step_of, steps_of};
use crate::problem::{Notice, Notices};

/// A maze, with its entry, its exits and a shortest path between them.
///
/// Two mazes are equal if their walls, entry and exits are.
#[derive(Clone, Debug)]
pub struct Maze {
    /// No passage leads into the border.
    pub(crate) cells: Cells,
    pub(crate) entry: Point,
    /// Never empty.
    pub(crate) exits: Vec<Point>,
    /// In a maze from a file, it is sought when it is first asked for.
    pub(crate) solution: OnceLock<Option<Vec<Direction>>>,
    /// Openings in the outer wall, which only a maze from a file has.
    pub(crate) gaps: Vec<(Point, Direction)>,
    /// The settings and the seed that make this maze again.
    pub(crate) origin: Option<(Arc<Origin>, u64)>,
    pub(crate) history: Option<Box<History>>,
    /// Whether its algorithm declared that it makes loops or rooms.
    pub(crate) has_rooms: bool,
    pub(crate) notices: Notices,
}

impl Maze {
    /// The columns and the rows.
    #[inline]
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size().width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size().height
    }

    /// Where the maze is entered.
    pub fn entry(&self) -> Point {
        self.entry
    }

    /// The exit that the solution reaches, or the first if there is no solution.
    pub fn exit(&self) -> Point {
        let path = (self.exits.len() > 1).then(|| self.solution()).flatten();
        path.and_then(|path| self.entry.along(path).last()).unwrap_or(self.exits[0])
    }

    /// Every exit. A generated maze has one.
    pub fn exits(&self) -> &[Point] {
        &self.exits
    }

    /// Whether a wall stops a move from `cell` towards `side`. The border always does.
    pub fn has_wall(&self, cell: impl Into<Point>, side: Direction) -> bool {
        !self.cells.at(cell.into()).has(side)
    }

    /// Whether `cell` is walled in on all four sides, as masked cells are.
    pub fn is_solid(&self, cell: impl Into<Point>) -> bool {
        self.cells.at(cell.into()).is_empty()
    }

    /// The walls of every cell, row by row, as the numbers that the hex digits stand for: north 1,
    /// east 2, south 4 and west 8.
    pub fn walls(&self) -> Vec<u8> {
        let mut walls = Vec::with_capacity(self.width() * self.height());
        self.cells.rows().for_each(|row| walls.extend(row.iter().map(|sides| sides.walls())));
        walls
    }

    /// A shortest path from the entry to the nearest exit. A generated maze always has one.
    pub fn solution(&self) -> Option<&[Direction]> {
        self.solution.get_or_init(|| self.way_out_from(self.entry)).as_deref()
    }

    /// A shortest path from `cell` to the nearest exit.
    pub fn way_out_from(&self, cell: Point) -> Option<Vec<Direction>> {
        let start = cell.is_in(self.size()).then(|| cell.index(self.size()))?;
        let (mut routes, exits) = (Routes::from(self.cells.clone()), Exits::of(self));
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

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        (self.entry, &self.exits, &self.cells) == (other.entry, &other.exits, &other.cells)
    }
}

impl Eq for Maze {}

/// The indexes of a maze's exits, sorted to be found quickly.
#[derive(Clone, Default)]
pub(crate) struct Exits(Vec<u32>);

impl Exits {
    pub fn of(maze: &Maze) -> Self {
        let mut exits: Vec<_> = maze.exits.iter().map(|exit| exit.index(maze.size()) as u32).collect();
        exits.sort_unstable();
        Self(exits)
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.0.binary_search(&(cell as u32)).is_ok()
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
