//! The steps of carving a maze and of solving it.

use mazehost_plugin_api::harness::{LogEntry, StepLog};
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

/// How a maze was made. [`Factory::make_recorded`](crate::Factory::make_recorded) keeps it.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct History {
    /// The algorithm's name.
    pub algorithm: String,
    /// The plugin's own account of its algorithm, in a line.
    pub summary: String,
    /// The same in a paragraph.
    pub description: String,
    /// The algorithm's steps, from a grid with every wall standing. With `loops`, they give the maze.
    pub carving: Vec<Step>,
    /// The steps that opened loops afterwards.
    pub loops: Vec<Step>,
    /// How many steps the algorithm took, those too many to keep included.
    pub steps_taken: u64,
}

/// The steps of a plugin's log of `carving`, and those of the host's log of `loops`. If playing both would
/// not end in `cells`, the steps that are missing are added to the first.
pub(crate) fn steps_of(carving: &StepLog, loops: &StepLog, cells: &Cells) -> (Vec<Step>, Vec<Step>) {
    let sensible_steps =
        |log: &StepLog| log.steps.iter().filter_map(|&entry| step_of(entry, cells)).collect::<Vec<_>>();
    let mut carving = sensible_steps(carving);
    let loops = sensible_steps(loops);
    let size = cells.size();
    let mut replayed = cells.blank();
    for step in carving.iter().chain(&loops) {
        match step.action {
            Action::Carve(side) => replayed.set_wall(step.cell().index(size), side, true),
            Action::Build(side) => replayed.set_wall(step.cell().index(size), side, false),
            Action::OpenAll => {
                cells.inner_sides().for_each(|(cell, side)| replayed.set_wall(cell, side, true));
            }
            _ => {}
        }
    }
    // A log may be cut short, or leave steps out.
    let wrong = cells.inner_sides().filter(|&(cell, side)| replayed[cell].has(side) != cells[cell].has(side));
    carving.extend(wrong.map(|(cell, side)| {
        let action = if cells[cell].has(side) { Action::Carve(side) } else { Action::Build(side) };
        Step::new(action, Point::at(size, cell))
    }));
    (carving, loops)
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
        step::REJECTED if is_between_open_cells() => Action::Reject(side),
        step::CARVE if is_between_open_cells() => Action::Carve(side),
        step::BUILD if is_between_open_cells() => Action::Build(side),
        _ => return None,
    };
    Some(Step::new(action, Point::at(size, cell)))
}
