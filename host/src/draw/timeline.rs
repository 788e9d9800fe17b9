//! The making and the solving of a maze as one list of beats, which every animation plays.

use std::ops::Range;

use mazehost_plugin_api::harness::{Step, StepLog};
use mazehost_plugin_api::layout::{PASSAGES, step};

use super::{Tile, Tiles};
use crate::solve::{Event, Solver};
use crate::{Direction, Maze};

/// The most steps that an animation keeps of a plugin, or of a solver.
pub(crate) const STEP_CAP: usize = 1 << 22;

/// The web page reads these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Act {
    Carve,
    Build,
    OpenAll,
    Cursor,
    Frontier,
    Visit,
    Discard,
    /// The path grows by one move.
    Walk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Beat {
    pub act: Act,
    pub side: Direction,
    pub cell: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Carving,
    Loops,
    Search,
    Path,
}

impl Phase {
    pub const ALL: [Self; 4] = [Self::Carving, Self::Loops, Self::Search, Self::Path];
}

pub(crate) struct Timeline {
    pub beats: Vec<Beat>,
    /// Where each phase ends.
    pub ends: [usize; 4],
    /// What the solver found, which need not be a shortest path.
    pub path: Option<Vec<Direction>>,
}

impl Timeline {
    /// A maze with no story starts at the search.
    pub fn new(maze: &Maze, solver: &Solver) -> Self {
        let (mut beats, mut loops) = (Vec::new(), Vec::new());
        if let Some(history) = &maze.history {
            let mut tiles = Tiles::at_start(maze);
            let sound = |log: &StepLog| log.steps.iter().filter_map(|&step| tiles.beat_of(step)).collect();
            (beats, loops) = (sound(&history.carving), sound(&history.loops));
            beats.iter().chain(&loops).for_each(|&beat| tiles.apply(beat));
            beats.extend(tiles.corrections(maze));
        }
        let carved = beats.len();
        beats.append(&mut loops);
        let looped = beats.len();

        let attempt = solver.solve(maze, STEP_CAP);
        beats.extend(attempt.moves.iter().filter_map(|&(event, cell)| match event {
            Event::Visit => Some(Beat { act: Act::Visit, side: Direction::North, cell }),
            Event::Discard => Some(Beat { act: Act::Discard, side: Direction::North, cell }),
            Event::TurningPoint | Event::DeadEnd => None,
        }));
        let searched = beats.len();
        let path = attempt.path().unwrap_or_default();
        let walk = |(cell, &side): (crate::Point, _)| Beat {
            act: Act::Walk,
            side,
            cell: cell.index(maze.size) as u32,
        };
        beats.extend(maze.entry.along(path).zip(path).map(walk));
        Self { ends: [carved, looped, searched, beats.len()], beats, path: attempt.path().map(Vec::from) }
    }

    pub fn span(&self, phase: Phase) -> Range<usize> {
        let at = phase as usize;
        at.checked_sub(1).map_or(0, |earlier| self.ends[earlier])..self.ends[at]
    }

    /// The phase of the beat at `position`, or `None` at the end.
    pub fn phase_at(&self, position: usize) -> Option<Phase> {
        Phase::ALL.into_iter().find(|&phase| position < self.ends[phase as usize])
    }

    /// Seconds a beat, such that the whole takes a few seconds at most.
    pub fn auto_delay(&self, phase: Phase) -> f64 {
        const SLOWEST: f64 = 0.03;
        let seconds = [3.0, 0.7, 1.2, 0.7][phase as usize];
        SLOWEST.min(seconds / self.span(phase).len().max(1) as f64)
    }
}

impl Tiles {
    /// The tiles before the first beat of the timeline of `maze`.
    pub fn at_start(maze: &Maze) -> Self {
        let mut tiles = Self::new(maze, &[]);
        if maze.history.is_some() {
            tiles.sides.fill(0);
            for floor in tiles.floors.iter_mut().filter(|floor| **floor == Tile::Floor) {
                *floor = Tile::Uncarved;
            }
        }
        tiles
    }

    pub fn apply(&mut self, Beat { act, side, cell }: Beat) {
        let (cell, beyond) = (cell as usize, side.beyond(cell as usize, self.size));
        let mut head = cell;
        match act {
            Act::Carve => {
                self.set_wall(cell, side, true);
                head = beyond;
            }
            Act::Build => self.set_wall(cell, side, false),
            Act::OpenAll => {
                let walls: Vec<_> = self.inner_walls().collect();
                return walls.into_iter().for_each(|(cell, side)| self.set_wall(cell, side, true));
            }
            Act::Frontier if self.floors[cell] == Tile::Uncarved => return self.paint(cell, Tile::Searched),
            Act::Frontier => return,
            Act::Cursor => {}
            Act::Visit => self.paint(cell, Tile::Searched),
            Act::Discard => self.paint(cell, Tile::Discarded),
            Act::Walk => {
                self.toggle_path(cell, &[side]);
                head = beyond;
            }
        }
        self.head = Some(head);
    }

    fn set_wall(&mut self, cell: usize, side: Direction, is_open: bool) {
        for (cell, side) in [(cell, side), (side.beyond(cell, self.size), side.opposite())] {
            self.sides[cell] = self.sides[cell] & !side.bit() | if is_open { side.bit() } else { 0 };
            self.floors[cell] = Tile::Floor;
        }
    }

    fn is_open_cell(&self, cell: usize) -> bool {
        self.floors.get(cell).is_some_and(|&floor| floor != Tile::Solid)
    }

    /// Each place for a wall between two open cells.
    fn inner_walls(&self) -> impl Iterator<Item = (usize, Direction)> {
        let cells = (0..self.floors.len()).filter(|&cell| self.is_open_cell(cell));
        let walls = cells.flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
        walls.filter(|&(cell, side)| self.is_open_cell(side.beyond(cell, self.size)))
    }

    /// A log is a plugin's own word, so steps that make no sense are skipped.
    fn beat_of(&self, Step { kind, dir, cell }: Step) -> Option<Beat> {
        let (index, side) = (cell as usize, Direction::ALL[usize::from(dir % 4)]);
        let act = match kind {
            step::OPEN_ALL => {
                return Some(Beat { act: Act::OpenAll, side, cell: self.size.index(0, 0) as u32 });
            }
            _ if !self.is_open_cell(index) => return None,
            step::CURSOR => Act::Cursor,
            step::FRONTIER => Act::Frontier,
            _ if !self.is_open_cell(side.beyond(index, self.size)) => return None,
            step::CARVE => Act::Carve,
            step::BUILD => Act::Build,
            _ => return None,
        };
        Some(Beat { act, side, cell })
    }

    /// The beats that turn these walls into those of `maze`, if a log was cut short or left some out.
    fn corrections(&self, maze: &Maze) -> impl Iterator<Item = Beat> {
        let wrong = self
            .inner_walls()
            .filter(|&(cell, side)| (self.sides[cell] ^ maze.cells[cell]) & PASSAGES & side.bit() != 0);
        wrong.map(|(cell, side)| {
            let act = if maze.cells[cell] & side.bit() == 0 { Act::Build } else { Act::Carve };
            Beat { act, side, cell: cell as u32 }
        })
    }
}
