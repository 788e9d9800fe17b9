//! What every solver works on.

use mazehost_plugin_api::layout::PASSAGES;

use super::flood;
use crate::geometry::Size;
use crate::{Direction, Maze};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The solver is at the cell.
    Visit,
    /// It has found that the cell leads nowhere.
    Discard,
    /// The cell offers more than one way on.
    TurningPoint,
    /// The cell offers none.
    DeadEnd,
}

/// One thing that a solver did, and the index of the cell.
pub(crate) type Move = (Event, u32);

pub(super) struct Search {
    pub size: Size,
    /// The passages. The high four bits of a cell hold the way by which it was first entered, so
    /// following them back gives a path with no detours.
    pub cells: Vec<u8>,
    pub start: usize,
    /// The side on which the start is entered from outside, if it is.
    pub door: Option<Direction>,
    /// In order.
    pub exits: Vec<u32>,
    pub visited: usize,
    pub moves: Vec<Move>,
    move_cap: usize,
}

impl Search {
    pub fn new(maze: &Maze, cells: Vec<u8>, move_cap: usize) -> Self {
        let mut exits: Vec<_> = maze.exits.iter().map(|exit| exit.index(maze.size) as u32).collect();
        exits.sort_unstable();
        let door = maze.gaps.iter().find(|(cell, _)| *cell == maze.entry).map(|&(_, side)| side);
        Self {
            size: maze.size,
            cells,
            start: maze.entry.index(maze.size),
            door,
            exits,
            visited: 0,
            moves: Vec::new(),
            move_cap,
        }
    }

    pub fn is_exit(&self, cell: usize) -> bool {
        self.exits.binary_search(&(cell as u32)).is_ok()
    }

    pub fn is_open(&self, cell: usize, side: Direction) -> bool {
        self.cells[cell] & side.bit() != 0
    }

    /// Whether there is a passage that way, to a cell that has not been entered.
    pub fn leads_to_new(&self, cell: usize, side: Direction) -> bool {
        self.is_open(cell, side) && self.cells[side.beyond(cell, self.size)] <= PASSAGES
    }

    /// Stands on the start, and returns it.
    pub fn begin(&mut self) -> usize {
        self.cells[self.start] |= !PASSAGES;
        self.visited += 1;
        self.record(Event::Visit, self.start);
        self.start
    }

    /// Moves out of `cell`, and returns where to.
    pub fn walk(&mut self, cell: usize, side: Direction) -> usize {
        let next = side.beyond(cell, self.size);
        if self.cells[next] <= PASSAGES {
            self.cells[next] |= side.opposite().bit() << 4;
            self.visited += 1;
        }
        self.record(Event::Visit, next);
        next
    }

    /// Leaves `cell` for good, the way it was entered. There is no way back from the start.
    pub fn retreat(&mut self, cell: usize) -> Option<(usize, Direction)> {
        self.record(Event::Discard, cell);
        let back = Direction::from_bit(self.cells[cell] >> 4);
        (cell != self.start).then(|| (back.beyond(cell, self.size), back))
    }

    pub fn is_recording(&self) -> bool {
        self.moves.len() < self.move_cap
    }

    pub fn record(&mut self, event: Event, cell: usize) {
        if self.is_recording() {
            self.moves.push((event, cell as u32));
        }
    }

    pub fn path_to(&self, exit: usize) -> Vec<Direction> {
        flood::path(&self.cells, self.size, self.start, exit)
    }
}
