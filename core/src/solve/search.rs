//! What every solver works on.

use crate::maze::{Action, AnyMaze, Exits, Point, Routes, Side, Size, Step};

pub(super) struct Search<'a> {
    pub maze: &'a AnyMaze,
    /// Following them back from any cell gives a path with no detours.
    pub routes: Routes,
    pub start: usize,
    /// The side on which the start is entered from outside, if it is.
    pub door: Option<Side>,
    pub exits: Exits,
    pub record: Record,
}

/// What a solver has done so far.
pub(super) struct Record {
    size: Size,
    pub visited: usize,
    steps: Vec<Step>,
    most_steps: usize,
}

impl Record {
    pub fn has_room(&self) -> bool {
        self.steps.len() < self.most_steps
    }

    pub fn add(&mut self, action: Action, cell: usize) {
        if self.has_room() {
            self.steps.push(Step::new(action, Point::at(self.size, cell)));
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(maze: &'a AnyMaze, most_steps: usize) -> Self {
        Self {
            maze,
            routes: maze.cells.clone().into(),
            start: maze.entry.index(maze.size()),
            door: maze.gaps.iter().find(|(cell, _)| *cell == maze.entry).map(|&(_, side)| side.into()),
            exits: Exits::new(&maze.exits, maze.size()),
            record: Record { size: maze.size(), visited: 0, steps: Vec::new(), most_steps },
        }
    }

    /// How many cells were visited, and the steps.
    pub fn finish(self) -> (usize, Vec<Step>) {
        (self.record.visited, self.record.steps)
    }

    pub fn beyond(&self, cell: usize, side: Side) -> usize {
        self.maze.cells.beyond(cell, side)
    }

    pub fn is_exit(&self, cell: usize) -> bool {
        self.exits.contains(cell)
    }

    pub fn is_open(&self, cell: usize, side: Side) -> bool {
        self.routes.sides(cell).has(side)
    }

    /// Whether there is a passage that way, to a cell that has not been entered.
    pub fn leads_to_new(&self, cell: usize, side: Side) -> bool {
        self.is_open(cell, side) && !self.routes.is_reached(self.beyond(cell, side))
    }

    /// Stands on the start, and returns it.
    pub fn begin(&mut self) -> usize {
        self.routes.start_at(self.start);
        self.record.visited += 1;
        self.record.add(Action::Visit, self.start);
        self.start
    }

    /// Moves out of `cell`, and returns where to.
    pub fn walk(&mut self, cell: usize, side: Side) -> usize {
        let next = self.beyond(cell, side);
        if !self.routes.is_reached(next) {
            self.routes.reach(next, side.opposite());
            self.record.visited += 1;
        }
        self.record.add(Action::Visit, next);
        next
    }

    /// Leaves `cell` for good, the way it was entered. There is no way back from the start.
    pub fn retreat(&mut self, cell: usize) -> Option<(usize, Side)> {
        self.record.add(Action::Discard, cell);
        self.routes.way_back(cell).map(|back| (self.beyond(cell, back), back))
    }
}
