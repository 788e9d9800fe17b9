//! Where a micromouse starts, and where its goal is. Both follow from the size of the maze alone.

use super::{AnyMaze, ParsedMaze, Point, Size};

/// The start and the goal of a micromouse contest.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct MouseEnds {
    /// The bottom left cell.
    pub start: Point,
    /// The cells of the centre, row by row. There are four if the width and the height are even.
    pub goal: Vec<Point>,
}

impl MouseEnds {
    /// Those of a maze of squares of this size.
    pub fn of(Size { width, height }: Size) -> Self {
        let middle = |length: usize| (length - 1) / 2..=length / 2;
        let goal = middle(height).flat_map(|y| middle(width).map(move |x| Point { x, y }));
        Self { start: Point { x: 0, y: height - 1 }, goal: goal.collect() }
    }

    /// Whether they are the entry and the exits of `maze`.
    pub fn are_those_of(&self, maze: &AnyMaze) -> bool {
        self.agree_with(Some(maze.entry()), maze.exits())
    }

    /// Whether they include these endpoints. A file may mark no start, and only some cells of the goal.
    pub(crate) fn agree_with(&self, entry: Option<Point>, exits: &[Point]) -> bool {
        entry.is_none_or(|entry| entry == self.start) && exits.iter().all(|exit| self.goal.contains(exit))
    }
}

impl ParsedMaze {
    /// Puts a missing entry at the start of a contest, and missing exits in its goal. The grid must be square.
    #[doc(hidden)]
    pub fn assume_mouse_ends(&mut self) {
        let MouseEnds { start, goal } = MouseEnds::of(self.size());
        self.entry.get_or_insert(start);
        if self.exits.is_empty() {
            self.exits = goal;
        }
    }
}
