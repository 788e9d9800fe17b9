//! The making and the solving of a maze as one list of steps, which every animation plays.

use std::ops::Range;

use super::{Tile, Tiles};
use crate::generate::{MOST_STEPS, Replay};
use crate::maze::{Action, AnyMaze, Exits, Point, Side, Step};
use crate::solve::Solver;

/// A part of a [`Timeline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Phase {
    /// The algorithm's own steps.
    Carving,
    /// The host opens loops.
    Loops,
    /// A solver looks for the exit.
    Search,
    /// Its path is traced.
    Path,
}

impl Phase {
    /// Each, in order.
    pub const ALL: [Self; 4] = [Self::Carving, Self::Loops, Self::Search, Self::Path];
}

/// The steps of an animation. [`Tiles::at_start`] and [`Tiles::apply`] turn them into pictures.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Timeline {
    /// Every phase, one after the other.
    pub steps: Vec<Step>,
    /// Where each phase ends.
    pub ends: [usize; 4],
    /// What the solver found, which need not be a shortest path.
    pub path: Option<Vec<Side>>,
}

impl Timeline {
    /// A maze with no [history](AnyMaze::history) starts at the search.
    pub fn new(maze: &AnyMaze, solver: Solver) -> Self {
        let (carving, loops) =
            maze.history().map_or((&[][..], &[][..]), |history| (&history.carving, &history.loops));
        let mut steps = [carving, loops].concat();
        let attempt = solver.solve_recorded(maze, MOST_STEPS);
        let looped = steps.len();
        steps.extend(
            attempt.steps.iter().filter(|step| matches!(step.action, Action::Visit | Action::Discard)),
        );
        let searched = steps.len();
        let path = attempt.path().unwrap_or_default();
        steps.extend(
            maze.along(maze.entry, path).zip(path).map(|(cell, &side)| Step::new(Action::Walk(side), cell)),
        );
        Self {
            ends: [carving.len(), looped, searched, steps.len()],
            steps,
            path: attempt.path().map(Vec::from),
        }
    }

    /// Where the steps of `phase` lie.
    pub fn span(&self, phase: Phase) -> Range<usize> {
        let at = phase as usize;
        at.checked_sub(1).map_or(0, |earlier| self.ends[earlier])..self.ends[at]
    }

    /// The phase of the step at `position`, or `None` at the end.
    pub fn phase_at(&self, position: usize) -> Option<Phase> {
        Phase::ALL.into_iter().find(|&phase| position < self.ends[phase as usize])
    }

    /// Seconds a step, such that the whole takes a few seconds at most.
    pub fn auto_delay(&self, phase: Phase) -> f64 {
        const SLOWEST: f64 = 0.03;
        let seconds = [3.0, 0.7, 1.2, 0.7][phase as usize];
        SLOWEST.min(seconds / self.span(phase).len().max(1) as f64)
    }
}

impl Tiles {
    /// The tiles before the first step of the timeline of `maze`.
    pub fn at_start(maze: &AnyMaze) -> Self {
        let mut tiles = Self::new(maze, &[]);
        if maze.history.is_some() {
            tiles.uncarve();
        }
        tiles
    }

    /// The tiles before the first step of `replay`.
    pub fn before(replay: &Replay) -> Self {
        let mut tiles = Self::of(replay.open_grid.clone(), replay.entry, Exits::default());
        tiles.uncarve();
        tiles
    }

    fn uncarve(&mut self) {
        self.cells = self.cells.blank();
        for floor in self.floors.iter_mut().filter(|floor| **floor == Tile::Floor) {
            *floor = Tile::Uncarved;
        }
    }

    /// Shows one more step of the same maze's timeline.
    pub fn apply(&mut self, step: Step) {
        let cell = step.cell();
        let mut head = step.cell();
        match step.action {
            Action::Carve(side) => {
                self.set_wall(cell, side, true);
                head = self.beyond(cell, side);
            }
            Action::Build(side) => self.set_wall(cell, side, false),
            Action::OpenAll => return self.open_all(),
            Action::Frontier if self.floor(cell) == Tile::Uncarved => {
                return self.paint(cell, Tile::Searched);
            }
            Action::Frontier => return,
            Action::Trail => self.paint(cell, Tile::Trail),
            Action::Erase | Action::Pop => {
                let is_carved = !self.cells.at(cell).is_empty();
                self.paint(cell, if is_carved { Tile::Floor } else { Tile::Uncarved });
            }
            Action::Cursor | Action::Reject(_) | Action::Scan | Action::TurningPoint | Action::DeadEnd => {}
            Action::Visit => self.paint(cell, Tile::Searched),
            Action::Discard => self.paint(cell, Tile::Discarded),
            Action::Walk(side) => {
                self.toggle_path(cell, &[side]);
                head = self.beyond(cell, side);
            }
        }
        self.set_head(Some(head));
    }

    fn beyond(&self, cell: Point, side: Side) -> Point {
        Point::at(self.size, self.cells.beyond(cell.index(self.size), side))
    }

    fn floor(&self, cell: Point) -> Tile {
        if cell.is_in(self.size) { self.floors[cell.index(self.size)] } else { Tile::Solid }
    }

    fn set_wall(&mut self, cell: Point, side: Side, is_open: bool) {
        self.cells.set_wall(cell.index(self.size), side, is_open);
        for cell in [cell, self.beyond(cell, side)] {
            if self.floor(cell) != Tile::Trail {
                self.paint(cell, Tile::Floor);
            }
        }
    }

    fn open_all(&mut self) {
        let is_open = |cell: &usize| !matches!(self.floors[*cell], Tile::Solid | Tile::Outside);
        let sides = self.cells.indexes().filter(is_open).flat_map(|cell| {
            self.cells.neighbours(cell).filter(|(_, next)| is_open(next)).map(move |(side, _)| (cell, side))
        });
        for (cell, side) in sides.collect::<Vec<_>>() {
            self.set_wall(Point::at(self.size, cell), side, true);
        }
    }
}
