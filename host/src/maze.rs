//! A finished maze.

use std::borrow::Cow;
use std::sync::Arc;

use mazehost_plugin_api::harness::StepLog;

use crate::generate::Origin;
use crate::geometry::Size;
use crate::{Direction, MazeBuilder, Point};

/// A maze, with its entry, its exits and a shortest path between them.
///
/// Two mazes are equal if their walls, entry and exits are.
#[derive(Clone, Debug)]
pub struct Maze {
    pub(crate) size: Size,
    /// The passages of each cell, laid out as plugins see them. The high four bits are clear, and
    /// no passage leads into the border.
    pub(crate) cells: Vec<u8>,
    pub(crate) entry: Point,
    /// Never empty.
    pub(crate) exits: Vec<Point>,
    pub(crate) solution: Option<Vec<Direction>>,
    /// Openings in the outer wall, which only a maze from a file has.
    pub(crate) gaps: Vec<(Point, Direction)>,
    /// The settings and the seed that make this maze again.
    pub(crate) origin: Option<(Arc<Origin>, u64)>,
    pub(crate) history: Option<History>,
    pub(crate) notices: Vec<String>,
}

/// How a maze was made, for animations.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub algorithm: String,
    /// The plugin's own account of its algorithm, in a line and in a paragraph.
    pub summary: String,
    pub description: String,
    pub carving: StepLog,
    pub loops: StepLog,
}

impl Maze {
    /// Starts to describe a maze to generate.
    pub fn builder() -> MazeBuilder {
        MazeBuilder::default()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.size.height
    }

    /// Where the maze is entered.
    pub fn entry(&self) -> Point {
        self.entry
    }

    /// The exit that the solution reaches, or the first if there is no solution.
    pub fn exit(&self) -> Point {
        match (&self.exits[..], &self.solution) {
            ([_, _, ..], Some(path)) => self.entry.along(path).last().unwrap_or(self.entry),
            _ => self.exits[0],
        }
    }

    /// Every exit. A generated maze has one.
    pub fn exits(&self) -> &[Point] {
        &self.exits
    }

    /// Whether a wall stops a move from `cell` towards `side`. The border always does.
    pub fn has_wall(&self, cell: impl Into<Point>, side: Direction) -> bool {
        self.passages(cell.into()) & side.bit() == 0
    }

    /// Whether `cell` is walled in on all four sides, as masked cells are.
    pub fn is_solid(&self, cell: impl Into<Point>) -> bool {
        self.passages(cell.into()) == 0
    }

    /// A shortest path from the entry to the nearest exit. A generated maze always has one.
    pub fn solution(&self) -> Option<&[Direction]> {
        self.solution.as_deref()
    }

    /// The seed that the maze was generated from, if it is known.
    pub fn seed(&self) -> Option<u64> {
        self.origin.as_ref().map(|(_, seed)| *seed)
    }

    /// What a user would want to be told, such as that the mask did not fit.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The command line that makes this maze again, if that is known.
    pub(crate) fn command(&self) -> Option<String> {
        self.origin.as_ref().map(|(origin, seed)| origin.command(self.size, *seed))
    }

    /// The open sides of `cell`, or none if it lies outside.
    pub(crate) fn passages(&self, cell: Point) -> u8 {
        if cell.is_in(self.size) { self.cells[cell.index(self.size)] } else { 0 }
    }

    /// The passages, with those through the outer wall too.
    pub(crate) fn cells_with_gaps(&self) -> Cow<'_, [u8]> {
        let mut cells = Cow::from(&self.cells);
        for (cell, side) in &self.gaps {
            cells.to_mut()[cell.index(self.size)] |= side.bit();
        }
        cells
    }

    /// Stands for the size and the walls. Frozen, as it decides how a data set is split.
    #[cfg(feature = "cli")]
    pub(crate) fn fingerprint(&self) -> u128 {
        xxhash_rust::xxh3::xxh3_128_with_seed(&self.cells, self.width() as u64)
    }

    /// The passages of each cell, a row at a time.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height()).map(|y| &self.cells[self.size.row(y)])
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.entry, &self.exits, &self.cells)
            == (other.size, other.entry, &other.exits, &other.cells)
    }
}

impl Eq for Maze {}
