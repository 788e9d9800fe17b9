//! A maze on any grid.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::solution::Solution;
use super::{
    Annotations, Cells, Direction, Exits, Feature, History, Outside, Point, Routes, Side, Size, Tiling,
};
use crate::problem::{Notice, Notices};

/// A maze on any grid, with its entry, its exits and a shortest path between them. A
/// [`Maze`](super::Maze) is one of squares.
///
/// Two mazes are equal if their grids, walls, entry, exits and items are.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{GridKind, Maze, Point};
///
/// let maze = Maze::builder().grid(GridKind::Circle).rings(6).algorithm("wilson").build_any()?;
/// assert_eq!(maze.path().last(), Some(Point { x: 0, y: 0 }));
/// assert_eq!(maze.passages().count(), maze.tiling().cell_count() - 1);
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyMaze {
    /// No passage leads into the border.
    pub(crate) cells: Cells,
    pub(crate) entry: Point,
    /// There is always at least one.
    pub(crate) exits: Vec<Point>,
    /// A generated maze comes with its solution. Any other is solved when that is first asked for.
    pub(crate) solution: OnceLock<Option<Solution>>,
    /// Openings in the outer wall, which a generated maze never has.
    pub(crate) gaps: Vec<(Point, Direction)>,
    /// The solid cells round an inverted mask. They are sought when they are first asked for.
    pub(crate) surround: OnceLock<Option<Outside>>,
    pub(crate) history: Option<Box<History>>,
    pub(crate) annotations: Annotations,
    pub(crate) notices: Notices,
}

impl AnyMaze {
    /// The endpoints must be in the grid, and there must be an exit.
    pub(crate) fn new(cells: Cells, entry: Point, exits: Vec<Point>, annotations: Annotations) -> Self {
        Self {
            cells,
            entry,
            exits,
            solution: OnceLock::new(),
            gaps: Vec::new(),
            surround: OnceLock::new(),
            history: None,
            annotations,
            notices: Notices::default(),
        }
    }

    /// The same maze, whose shortest path is already known.
    pub(crate) fn with_solution(self, path: Vec<Side>) -> Self {
        Self { solution: Some(Solution::new(path, self.tiling())).into(), ..self }
    }

    pub(super) fn solved(&self) -> Option<&Solution> {
        let solve = || self.way_out_from(self.entry).map(|path| Solution::new(path, self.tiling()));
        self.solution.get_or_init(solve).as_ref()
    }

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
        match self.exits[..] {
            // With one exit, the maze need not be solved to tell.
            [only] => only,
            _ => self.path().last().unwrap_or(self.exits[0]),
        }
    }

    /// Every exit.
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
        let cell_at = |index| Point::at(self.size(), index);
        (0..self.size().height)
            .flat_map(|y| self.cells.onward_passages(y))
            .map(move |[cell, next]| (cell_at(cell), cell_at(next)))
    }

    /// The cell that is linked to that `side` of `cell`, whether or not a wall is in the way.
    pub fn neighbour(&self, cell: Point, side: Side) -> Option<Point> {
        // Plain squares would take a side past their four for one of those, such as `UP` for north.
        if !self.tiling().has(cell) || side.number() >= self.tiling().slot_count() {
            return None;
        }
        let size = self.size();
        let index = self.cells.beyond(cell.index(size), side);
        let next = Point::at(size, index);
        // A side with no neighbour leads into the border, whose indexes are those of no address in the grid.
        let is_in_grid = next.is_in(size) && next.index(size) == index;
        is_in_grid.then_some(next)
    }

    /// The crossing in `cell`, or the stairs that lead up from it, whether or not they are open.
    pub fn feature(&self, cell: Point) -> Option<Feature> {
        if !self.tiling().has(cell) {
            return None;
        }
        self.cells.feature(cell.index(self.size()))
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
    ///
    /// If there are [locks](super::Item::LOCK), it is the shortest walk that fetches their keys, and so may
    /// pass a cell more than once.
    pub fn solution(&self) -> Option<&[Side]> {
        self.solved().map(Solution::sides)
    }

    /// A shortest path from `cell` to the nearest exit, for someone who holds no key yet.
    pub fn way_out_from(&self, cell: Point) -> Option<Vec<Side>> {
        self.keyring(cell).way_out(self, cell)
    }

    /// A shortest path from `cell` to the nearest exit, as if no lock were there.
    pub(super) fn direct_way_from(&self, cell: Point) -> Option<Vec<Side>> {
        if !cell.is_in(self.size()) {
            return None;
        }
        let start = cell.index(self.size());
        let mut routes = Routes::from(self.cells.clone());
        let exits = Exits::new(&self.exits, self.size());
        let exit = routes.flood(start, |ring| exits.first_among(ring).map(|at| ring[at]))?;
        Some(routes.path(start, exit as usize))
    }

    /// Whether its algorithm may make loops and rooms, so that a wide open area is no mistake.
    #[doc(hidden)]
    pub fn may_have_rooms(&self) -> bool {
        self.annotations.has_rooms
    }

    /// How the maze was made, if that was recorded.
    #[doc(hidden)]
    pub fn history(&self) -> Option<&History> {
        self.history.as_deref()
    }

    /// The seed that the maze was generated from, if it is known.
    pub fn seed(&self) -> Option<u64> {
        self.annotations.origin.as_ref().map(|(_, seed)| *seed)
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
        // JSON puts the nearest exit first, so their order can't count.
        let exits = |maze: &Self| Exits::new(&maze.exits, maze.size());
        let has_same_ends = self.entry == other.entry && exits(self) == exits(other);
        has_same_ends && self.cells == other.cells && self.items() == other.items()
    }
}

impl Eq for AnyMaze {}
