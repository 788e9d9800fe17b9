//! Where a mouse can be, and what stands in its way.

use mazehost_core::{Direction, Maze, MouseEnds, Point};

/// Eighths of a full turn, clockwise.
pub(super) type Turn = i8;

/// The half step of each heading, clockwise from north.
const STEPS: [(i32, i32); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// Where a mouse is, and which way it faces.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// In half cells. Both are odd in the middle of a cell, and one is even on the edge between two.
    pub x: i32,
    pub y: i32,
    /// Eighths of a full turn, clockwise from north.
    heading: u8,
}

impl Pose {
    pub const START: Self = Self { x: 1, y: 1, heading: 0 };

    pub fn turned(self, turn: Turn) -> Self {
        Self { heading: self.heading.wrapping_add_signed(turn) % 8, ..self }
    }

    /// The pose after half a step, if no wall were there.
    pub fn advanced(self) -> Self {
        let (east, north) = STEPS[usize::from(self.heading)];
        Self { x: self.x + east, y: self.y + north, ..self }
    }

    /// An edge counts as part of the cell to its north or its east.
    pub fn cell(self) -> (i32, i32) {
        (self.x / 2, self.y / 2)
    }
}

/// A maze, as a mouse meets it. Its border is closed, so a mouse never leaves it.
pub(super) struct Course {
    maze: Maze,
    goal: Vec<Point>,
}

impl Course {
    pub fn new(maze: &Maze) -> Self {
        Self { maze: maze.clone(), goal: MouseEnds::of(maze.size()).goal }
    }

    pub fn width(&self) -> usize {
        self.maze.width()
    }

    pub fn height(&self) -> usize {
        self.maze.height()
    }

    pub fn has(&self, (x, y): (i32, i32)) -> bool {
        x >= 0 && y >= 0 && (x as usize) < self.width() && (y as usize) < self.height()
    }

    pub fn is_goal(&self, cell: (i32, i32)) -> bool {
        self.goal.contains(&self.address(cell))
    }

    /// The poses after each half step that a mouse can make from `pose`, until something is in its way.
    pub fn ahead_of(&self, pose: Pose) -> impl Iterator<Item = Pose> {
        let next = |pose: &Pose| Some(pose.advanced()).filter(|&next| self.is_free(next));
        std::iter::successors(next(&pose), next)
    }

    fn is_free(&self, Pose { x, y, .. }: Pose) -> bool {
        let is_wall = |cell, side| !self.has(cell) || self.maze.has_wall(self.address(cell), side);
        match (x % 2 == 1, y % 2 == 1) {
            (true, true) => true,
            (false, true) => !is_wall((x / 2, y / 2), Direction::West),
            (true, false) => !is_wall((x / 2, y / 2), Direction::South),
            // A post stands at every corner, even where no wall meets it.
            (false, false) => false,
        }
    }

    fn address(&self, (x, y): (i32, i32)) -> Point {
        Point { x: x as usize, y: self.height() - 1 - y as usize }
    }
}
