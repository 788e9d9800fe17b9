//! A maze of squares, which has rows, columns and a compass.

use std::ops::Deref;

use crate::key;
use crate::maze::{AnyMaze, Direction, Point};
use crate::problem::{Error, Problem, Remedy};

/// A maze of squares, with its entry, its exits and a shortest path between them. It is an
/// [`AnyMaze`] too, and has all of its methods.
///
/// Get one from a [builder](Self::builder), from [a file](Self::read), or from your own
/// [walls](Self::from_walls), [tiles](Self::from_tiles) or [passages](Self::from_passages). Two mazes are
/// equal if their walls, entry, exits and items are.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Direction, Maze};
///
/// let maze = Maze::builder().size(20, 15).seed(42).build()?;
/// assert!(maze.has_wall((0, 0), Direction::North));
///
/// let path = maze.solution().expect("a generated maze has one");
/// assert_eq!(maze.entry().along(path).last(), Some(maze.exit()));
/// assert_eq!(Maze::read(maze.to_hex().as_bytes())?, maze);
/// # Ok::<(), mazehost::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Maze(pub(super) AnyMaze);

impl Maze {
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
        self.0.entry()
    }

    /// The exit that the solution reaches, or the first if there is no solution.
    pub fn exit(&self) -> Point {
        self.0.exit()
    }

    /// Every exit.
    pub fn exits(&self) -> &[Point] {
        self.0.exits()
    }

    /// Whether a wall stops a move from `cell` towards `side`. The border always does.
    pub fn has_wall(&self, cell: impl Into<Point>, side: Direction) -> bool {
        !self.cells.at(cell.into()).has(side)
    }

    /// Whether `cell` is walled in on all four sides, as masked cells are.
    pub fn is_solid(&self, cell: impl Into<Point>) -> bool {
        self.0.is_solid(cell)
    }

    /// The walls of every cell, row by row, as the numbers that the hex digits stand for: north 1,
    /// east 2, south 4 and west 8.
    pub fn walls(&self) -> Vec<u8> {
        let mut walls = Vec::with_capacity(self.width() * self.height());
        for row in self.cells_to_write().rows() {
            walls.extend(row.iter().map(|sides| sides.walls()));
        }
        walls
    }

    /// As [`AnyMaze::solution`], by the compass.
    pub fn solution(&self) -> Option<&[Direction]> {
        self.0.solved()?.directions()
    }

    /// The seed that the maze was generated from, if it is known.
    pub fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    /// What a user would want to be told, such as that the mask did not fit.
    pub fn notices(&self) -> &[String] {
        self.0.notices()
    }
}

impl AnyMaze {
    /// The same maze with its rows and its compass, if its grid is the square one.
    pub fn as_square(&self) -> Option<&Maze> {
        // SAFETY: `Maze` is a transparent wrapper.
        self.tiling().is_square().then(|| unsafe { &*std::ptr::from_ref(self).cast() })
    }
}

impl Deref for Maze {
    type Target = AnyMaze;

    fn deref(&self) -> &AnyMaze {
        &self.0
    }
}

impl From<Maze> for AnyMaze {
    fn from(maze: Maze) -> Self {
        maze.0
    }
}

impl TryFrom<AnyMaze> for Maze {
    type Error = Error;

    fn try_from(maze: AnyMaze) -> Result<Self, Error> {
        if maze.tiling().is_square() {
            return Ok(Self(maze));
        }
        let problem =
            Problem::conflict(format!("a `Maze` has squares, and this grid is {}", maze.tiling().kind()));
        let remedy = "get an `AnyMaze` from `build_any`, `make_any` or `AnyMaze::read`";
        Err(problem.about(key::GRID).remedy(remedy).remedy(Remedy::Unset(key::GRID)).into())
    }
}
