//! What every solver works on.

use crate::maze::{Action, AnyMaze, Exits, Point, Routes, Side, Size, Step};

/// The state of one attempt at a maze. A cell is named by its index in the maze's buffer.
pub(super) struct Search<'a> {
    pub maze: &'a AnyMaze,
    /// The side by which each cell was first entered. Following those back from any cell gives a path with
    /// no detours.
    pub routes: Routes,
    pub start: usize,
    /// The side on which the start is entered from outside, if it is.
    pub door: Option<Side>,
    pub exits: Exits,
    pub log: SolverLog,
}

/// What a solver has done so far.
pub(super) struct SolverLog {
    size: Size,
    /// How many cells it has looked at.
    pub visited: usize,
    /// Its first steps, up to `most_steps` of them.
    pub steps: Vec<Step>,
    most_steps: usize,
}

impl SolverLog {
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
            log: SolverLog { size: maze.size(), visited: 0, steps: Vec::new(), most_steps },
        }
    }

    /// Ends the search, which frees its copy of the maze.
    pub fn into_log(self) -> SolverLog {
        self.log
    }

    /// The cell on that `side` of `cell`, whether or not a wall is between them.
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

    /// Visits the start, and returns it.
    pub fn begin(&mut self) -> usize {
        self.routes.start_at(self.start);
        self.log.visited += 1;
        self.log.add(Action::Visit, self.start);
        self.start
    }

    /// Moves out of `cell` by that `side`, and returns the cell that it arrives in.
    pub fn walk(&mut self, cell: usize, side: Side) -> usize {
        let next = self.beyond(cell, side);
        if !self.routes.is_reached(next) {
            self.routes.reach(next, side.opposite());
            self.log.visited += 1;
        }
        self.log.add(Action::Visit, next);
        next
    }

    /// Leaves `cell` for good, by the side on which it was first entered. Returns the cell that it arrives
    /// in and that side, or `None` in the start, which has no way back.
    pub fn retreat(&mut self, cell: usize) -> Option<(usize, Side)> {
        self.log.add(Action::Discard, cell);
        self.routes.way_back(cell).map(|back| (self.beyond(cell, back), back))
    }
}
