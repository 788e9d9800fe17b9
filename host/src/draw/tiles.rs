//! The maze as a lattice of (2w+1) by (2h+1) tiles: cells at odd places, walls and posts between.

use std::collections::HashSet;

use super::{Rgb, Theme};
use crate::{Direction, Maze, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Floor,
    Wall,
    /// A masked cell, or a wall or a post with only masked cells around it.
    Solid,
    Path,
    Entry,
    Exit,
}

impl Tile {
    pub fn is_blocked(self) -> bool {
        matches!(self, Self::Wall | Self::Solid)
    }

    pub fn colour(self, theme: &Theme) -> Rgb {
        match self {
            Self::Floor => theme.background,
            Self::Wall => theme.wall,
            Self::Solid => theme.mask,
            Self::Path => theme.path,
            Self::Entry => theme.entry,
            Self::Exit => theme.exit,
        }
    }
}

const ENTRY: u8 = 0x10;
const EXIT: u8 = 0x20;

pub(crate) struct Tiles<'a> {
    pub maze: &'a Maze,
    /// For each cell, the sides that the path crosses, and whether it is an endpoint.
    marks: Vec<u8>,
    gaps: HashSet<(Point, Direction)>,
}

impl<'a> Tiles<'a> {
    /// The tiles of `maze`, with `path` laid from its entry.
    pub fn new(maze: &'a Maze, path: &[Direction]) -> Self {
        let mut marks = vec![0; maze.cells.len()];
        for (cell, &direction) in maze.entry.along(path).zip(path) {
            marks[cell.index(maze.shape)] |= direction.bit();
            marks[cell.step(direction).index(maze.shape)] |= direction.opposite().bit();
        }
        for exit in &maze.exits {
            marks[exit.index(maze.shape)] |= EXIT;
        }
        marks[maze.entry.index(maze.shape)] |= ENTRY;
        Self { maze, marks, gaps: maze.gaps.iter().copied().collect() }
    }

    /// The tiles of `maze`, with its solution if that is to be shown.
    pub fn showing(maze: &'a Maze, solution: bool) -> Self {
        Self::new(maze, maze.solution().filter(|_| solution).unwrap_or_default())
    }

    pub fn width(&self) -> usize {
        2 * self.maze.width() + 1
    }

    pub fn height(&self) -> usize {
        2 * self.maze.height() + 1
    }

    pub fn row(&self, y: usize) -> impl Iterator<Item = Tile> {
        (0..self.width()).map(move |x| self.at(x, y))
    }

    /// Outside the lattice lies floor.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Tile {
        match (x % 2, y % 2) {
            _ if x >= self.width() || y >= self.height() => Tile::Floor,
            (1, 1) => self.cell(self.maze.shape.index(x / 2, y / 2)),
            (1, _) => self.side((x / 2, y / 2).into(), Direction::North),
            (_, 1) => self.side((x / 2, y / 2).into(), Direction::West),
            _ => self.post(x, y),
        }
    }

    #[inline]
    fn cell(&self, index: usize) -> Tile {
        match self.marks[index] {
            0 if self.maze.cells[index] == 0 => Tile::Solid,
            0 => Tile::Floor,
            marks if marks & ENTRY != 0 => Tile::Entry,
            marks if marks & EXIT != 0 => Tile::Exit,
            _ => Tile::Path,
        }
    }

    /// The north or west side of `cell`, which may lie just past the last row or column.
    #[inline]
    fn side(&self, cell: Point, side: Direction) -> Tile {
        let (shape, other) = (self.maze.shape, cell.step(side));
        if !cell.is_in(shape) || !other.is_in(shape) {
            let is_gap = !self.gaps.is_empty()
                && (self.gaps.contains(&(cell, side)) || self.gaps.contains(&(other, side.opposite())));
            return if is_gap { Tile::Floor } else { Tile::Wall };
        }
        let (index, other) = (cell.index(shape), other.index(shape));
        if self.maze.cells[index] & side.bit() != 0 {
            if self.marks[index] & side.bit() == 0 { Tile::Floor } else { Tile::Path }
        } else if self.cell(index) == Tile::Solid && self.cell(other) == Tile::Solid {
            Tile::Solid
        } else {
            Tile::Wall
        }
    }

    #[inline]
    fn post(&self, x: usize, y: usize) -> Tile {
        if x == 0 || y == 0 || x + 1 == self.width() || y + 1 == self.height() {
            return Tile::Wall;
        }
        let (cells, shape) = (&self.maze.cells, self.maze.shape);
        let (north_west, south_east) = (shape.index(x / 2 - 1, y / 2 - 1), shape.index(x / 2, y / 2));
        let inward = |index: usize, a: Direction, b: Direction| {
            cells[index] & a.bit() != 0 && cells[index] & b.bit() != 0
        };
        if inward(north_west, Direction::East, Direction::South)
            & inward(south_east, Direction::North, Direction::West)
        {
            Tile::Floor
        } else if [north_west, north_west + 1, south_east - 1, south_east]
            .into_iter()
            .all(|index| self.cell(index) == Tile::Solid)
        {
            Tile::Solid
        } else {
            Tile::Wall
        }
    }
}
