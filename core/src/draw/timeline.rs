//! The making and the solving of a maze as one list of steps, which every animation plays.

use std::collections::HashSet;
use std::ops::Range;

use super::tiles::TileLayout;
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
    /// The host opens loops, and add-ons change walls.
    Loops,
    /// A solver looks for the exit.
    Search,
    /// Its path is traced.
    Path,
}

impl Phase {
    /// Every phase, in order.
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
    /// The timeline of `maze`. If that has no [history](AnyMaze::history), it starts at the search.
    pub fn new(maze: &AnyMaze, solver: Solver) -> Self {
        let mut steps = Vec::new();
        let mut carving_end = 0;
        if let Some(history) = maze.history() {
            steps.clone_from(&history.carving);
            if maze.is_tile_map() {
                mend_lone_tiles(maze, &mut steps, &history.loops);
            }
            carving_end = steps.len();
            steps.extend(&history.loops);
        }
        let loops_end = steps.len();

        let attempt = solver.solve_recorded(maze, MOST_STEPS);
        let is_shown = |step: &&Step| matches!(step.action, Action::Visit | Action::Discard);
        steps.extend(attempt.steps.iter().filter(is_shown));
        let search_end = steps.len();

        let path = attempt.path().unwrap_or_default();
        let moves = maze.along(maze.entry, path).zip(path);
        steps.extend(moves.map(|(cell, &side)| Step::new(Action::Walk(side), cell)));
        let path_end = steps.len();

        Self {
            steps,
            ends: [carving_end, loops_end, search_end, path_end],
            path: attempt.path().map(Vec::from),
        }
    }

    /// Where the steps of `phase` lie.
    pub fn span(&self, phase: Phase) -> Range<usize> {
        let at = phase as usize;
        let start = if at == 0 { 0 } else { self.ends[at - 1] };
        start..self.ends[at]
    }

    /// The phase of the step at `position`, or `None` at the end.
    pub fn phase_at(&self, position: usize) -> Option<Phase> {
        Phase::ALL.into_iter().find(|&phase| position < self.ends[phase as usize])
    }

    /// The seconds that each step of `phase` should take, so that the whole takes a few seconds at most.
    pub fn auto_delay(&self, phase: Phase) -> f64 {
        const SLOWEST: f64 = 0.03;
        let seconds = match phase {
            Phase::Carving => 3.0,
            Phase::Search => 1.2,
            Phase::Loops | Phase::Path => 0.7,
        };
        SLOWEST.min(seconds / self.span(phase).len().max(1) as f64)
    }
}

/// Makes the `carving` of a tile map, with the `later` steps, show each tile as it ends up. A log tells of
/// passages, so it says nothing when a tile that has none turns from floor to wall.
fn mend_lone_tiles(maze: &AnyMaze, carving: &mut Vec<Step>, later: &[Step]) {
    let mut played = Tiles::at_start(maze);
    for &step in carving.iter().chain(later) {
        played.apply(step);
    }
    let finished = Tiles::new(maze, &[]);
    let wrong = || maze.tiling().cells().filter(|&tile| played.ground_of(tile) != finished.ground_of(tile));
    // There is no telling when a speck of floor was filled in, so that is done after the last step in it.
    let mut specks: HashSet<_> = wrong().filter(|&tile| finished.ground_of(tile) == Tile::Wall).collect();
    let mut backwards = Vec::with_capacity(carving.len() + specks.len());
    for &step in carving.iter().rev() {
        let beyond = match step.action {
            Action::Carve(side) | Action::Build(side) => finished.beyond(step.cell(), side),
            _ => step.cell(),
        };
        let filled = [step.cell(), beyond].into_iter().filter(|tile| specks.remove(tile));
        backwards.extend(filled.map(|tile| Step::new(Action::Fill, tile)));
        backwards.push(step);
    }
    backwards.reverse();
    let floor = wrong().filter(|&tile| finished.ground_of(tile) == Tile::Floor);
    backwards.extend(floor.map(|tile| Step::new(Action::Reach, tile)));
    *carving = backwards;
}

impl Tiles {
    /// The tiles before the first step of the timeline of `maze`.
    pub fn at_start(maze: &AnyMaze) -> Self {
        let mut tiles = Self::new(maze, &[]);
        if let Some(history) = &maze.history {
            tiles.uncarve();
            let steps = history.carving.iter().chain(&history.loops);
            for step in steps.filter(|step| step.action == Action::Fill) {
                tiles.paint(step.cell(), tiles.uncarved());
            }
        }
        tiles
    }

    /// The tiles before the first step of `replay`.
    pub fn before(replay: &Replay) -> Self {
        let mut tiles = Self::of(replay.open_grid.clone(), Some(replay.entry), Exits::default());
        tiles.uncarve();
        tiles
    }

    /// The ground of a cell that has no passage yet. A tile map is dug out of solid wall.
    fn uncarved(&self) -> Tile {
        if self.layout == TileLayout::Map { Tile::Wall } else { Tile::Uncarved }
    }

    fn uncarve(&mut self) {
        self.cells = self.cells.blank();
        let uncarved = self.uncarved();
        for ground in self.grounds.iter_mut().filter(|ground| **ground == Tile::Floor) {
            *ground = uncarved;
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
            Action::Build(side) => {
                self.set_wall(cell, side, false);
                // A tile is made a wall by building each of its sides.
                if self.layout == TileLayout::Map && self.cells.at(cell).is_empty() {
                    self.paint(cell, Tile::Wall);
                }
            }
            // These leave the head where it is.
            Action::OpenAll => {
                self.open_all();
                return;
            }
            Action::Frontier => {
                if self.ground_of(cell) == self.uncarved() {
                    self.paint(cell, Tile::Searched);
                }
                return;
            }
            Action::Ungroup => return self.clear_hint(cell),
            Action::Fill if self.layout == TileLayout::Map => return self.paint(cell, Tile::Wall),
            Action::Fill => return self.paint(cell, Tile::Solid),
            Action::Reach => self.paint(cell, Tile::Floor),
            // Tiles have two colours to spare, which is enough to tell a group from the next.
            Action::Group(group) => {
                self.paint(cell, if group % 2 == 1 { Tile::Trail } else { Tile::Searched });
            }
            Action::Trail => self.paint(cell, Tile::Trail),
            Action::Erase | Action::Pop => self.clear_hint(cell),
            Action::Cursor | Action::Reject(_) | Action::Scan | Action::TurningPoint | Action::DeadEnd => {}
            Action::Visit => self.paint(cell, Tile::Searched),
            Action::Discard => self.paint(cell, Tile::Discarded),
            Action::Walk(side) => {
                self.set_path(cell, &[side], true);
                head = self.beyond(cell, side);
            }
        }
        self.set_head(Some(head));
    }

    fn clear_hint(&mut self, cell: Point) {
        let is_carved = !self.cells.at(cell).is_empty();
        self.paint(cell, if is_carved { Tile::Floor } else { self.uncarved() });
    }

    fn beyond(&self, cell: Point, side: Side) -> Point {
        Point::at(self.size, self.cells.beyond(cell.index(self.size), side))
    }

    fn ground_of(&self, cell: Point) -> Tile {
        if cell.is_in(self.size) { self.grounds[cell.index(self.size)] } else { Tile::Solid }
    }

    fn set_wall(&mut self, cell: Point, side: Side, is_open: bool) {
        self.cells.set_wall(cell.index(self.size), side, is_open);
        for cell in [cell, self.beyond(cell, side)] {
            if self.ground_of(cell) != Tile::Trail {
                self.paint(cell, Tile::Floor);
            }
        }
    }

    fn open_all(&mut self) {
        let is_open = |cell: &usize| !matches!(self.grounds[*cell], Tile::Solid | Tile::Outside);
        let sides = self.cells.indexes().filter(is_open).flat_map(|cell| {
            self.cells.neighbours(cell).filter(|(_, next)| is_open(next)).map(move |(side, _)| (cell, side))
        });
        for (cell, side) in sides.collect::<Vec<_>>() {
            self.set_wall(Point::at(self.size, cell), side, true);
        }
    }
}
