//! The steps of carving a maze and of solving it.

use mazehost_plugin_api::harness::LogEntry;
use mazehost_plugin_api::layout::step;

use crate::maze::{Cells, Point, Side};

/// One thing that an algorithm or a solver did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Step {
    /// What it did.
    pub action: Action,
    /// The column and the row, in half the bytes of a [`Point`], as there may be millions of steps.
    cell: (u32, u32),
}

/// What a [`Step`] does at its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Action {
    /// The wall on this side is removed.
    Carve(Side),
    /// The wall on this side is built.
    Build(Side),
    /// Every wall between two open cells is removed.
    OpenAll,
    /// The algorithm's attention moves here.
    Cursor,
    /// The cell now waits for its turn.
    Frontier,
    /// The wall on this side is tried, and stays.
    Reject(Side),
    /// A scan looks at the cell.
    Scan,
    /// The algorithm's trail grows to the cell.
    Trail,
    /// The cell was part of a loop in the trail, and is as if never reached.
    Erase,
    /// The cell leaves the trail, as the algorithm is done with it.
    Pop,
    /// A solver is here.
    Visit,
    /// A solver has found that the cell leads nowhere.
    Discard,
    /// A solver finds more than one way on.
    TurningPoint,
    /// A solver finds no way on.
    DeadEnd,
    /// The path grows by one move, to this side.
    Walk(Side),
    /// The cell is part of the maze, though no passage leads to it yet.
    Reach,
    /// The cell takes the colour of this group, from 1 to 7.
    Group(u8),
    /// The cell loses the colour of its group.
    Ungroup,
    /// The cell has lost its last passage, and is solid in the finished maze.
    Fill,
}

impl Step {
    pub(crate) fn new(action: Action, cell: Point) -> Self {
        Self { action, cell: (cell.x as u32, cell.y as u32) }
    }

    /// Where it happens.
    pub fn cell(self) -> Point {
        Point { x: self.cell.0 as usize, y: self.cell.1 as usize }
    }
}

/// The step that an entry of a log stands for. A plugin is never believed, so an entry that makes no sense
/// for these `cells` gives `None`.
pub(crate) fn step_of(LogEntry { kind, dir, cell }: LogEntry, cells: &Cells) -> Option<Step> {
    let cell = cell as usize;
    let size = cells.size();
    let side = Side::new(dir % cells.tiling().slot_count());
    let is_open = |cell: usize| cells.all().get(cell).is_some_and(|sides| !sides.is_empty());
    if kind == step::OPEN_ALL {
        return Some(Step::new(Action::OpenAll, Point::default()));
    }
    if !is_open(cell) {
        return None;
    }
    let is_between_open_cells = || is_open(cells.beyond(cell, side));
    let action = match kind {
        step::CURSOR => Action::Cursor,
        step::FRONTIER => Action::Frontier,
        step::SCAN => Action::Scan,
        step::TRAIL => Action::Trail,
        step::ERASED => Action::Erase,
        step::POPPED => Action::Pop,
        step::REACHED => Action::Reach,
        step::GROUP if dir == 0 => Action::Ungroup,
        step::GROUP => Action::Group(dir),
        step::REJECTED if is_between_open_cells() => Action::Reject(side),
        step::CARVE if is_between_open_cells() => Action::Carve(side),
        step::BUILD if is_between_open_cells() => Action::Build(side),
        _ => return None,
    };
    Some(Step::new(action, Point::at(size, cell)))
}
