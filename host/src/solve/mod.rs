//! Finding the way through a maze. Each solver is one file here, and one row of the table.

mod astar;
mod backtrack;
mod bfs;
mod dead_end_fill;
pub(crate) mod flood;
mod search;
mod tremaux;
mod wall_follower;

use self::search::Search;
pub(crate) use self::search::{Event, Move};
use crate::text::look_up;
use crate::{Direction, Maze, Point};

#[derive(Debug)]
pub(crate) struct Solver {
    pub name: &'static str,
    pub summary: &'static str,
    /// Returns the exit that it reached.
    run: fn(&mut Search) -> Option<usize>,
}

/// The first is the default.
pub(crate) static SOLVERS: [Solver; 7] = [
    Solver { name: "bfs", summary: "Breadth-first search; finds a shortest path", run: bfs::run },
    Solver {
        name: "astar",
        summary: "A*, which looks towards the exit first; finds a shortest path",
        run: astar::run,
    },
    Solver {
        name: "dead-end-fill",
        summary: "Fills dead ends until the way is left; finds a shortest path",
        run: dead_end_fill::run,
    },
    Solver {
        name: "tremaux",
        summary: "Marks each passage, and takes none more than twice",
        run: tremaux::run,
    },
    Solver {
        name: "left-wall",
        summary: "Keeps its left hand on the wall; may give up among loops",
        run: wall_follower::left,
    },
    Solver {
        name: "right-wall",
        summary: "Keeps its right hand on the wall; may give up among loops",
        run: wall_follower::right,
    },
    Solver {
        name: "backtrack",
        summary: "Tries west, south, east, north, and returns to the last turning point",
        run: backtrack::run,
    },
];

pub(crate) enum Outcome {
    /// A path with no detours.
    Solved(Vec<Direction>),
    /// No exit is among the cells that can be reached.
    Unsolvable { reachable: usize },
    /// There is a way, but this solver can't find it.
    GaveUp,
}

pub(crate) struct Attempt {
    pub outcome: Outcome,
    /// How many cells the solver looked at.
    pub visited: usize,
    pub moves: Vec<Move>,
}

impl Attempt {
    pub fn path(&self) -> Option<&[Direction]> {
        if let Outcome::Solved(path) = &self.outcome { Some(path) } else { None }
    }
}

impl Solver {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        look_up("solver", &name.replace('*', "star").replace('é', "e"), &SOLVERS, |solver| solver.name)
    }

    /// Solves `maze`, and records up to `move_cap` of its moves.
    pub fn solve(&self, maze: &Maze, move_cap: usize) -> Attempt {
        let mut search = Search::new(maze, maze.cells.clone(), move_cap);
        let outcome = if let Some(exit) = (self.run)(&mut search) {
            Outcome::Solved(search.path_to(exit))
        } else {
            let mut cells = std::mem::take(&mut search.cells);
            cells.copy_from_slice(&maze.cells);
            let mut thorough = Search::new(maze, cells, 0);
            bfs::run(&mut thorough)
                .map_or(Outcome::Unsolvable { reachable: thorough.visited }, |_| Outcome::GaveUp)
        };
        Attempt { outcome, visited: search.visited, moves: search.moves }
    }
}

impl PartialEq for Solver {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Default for &Solver {
    fn default() -> Self {
        &SOLVERS[0]
    }
}

impl Maze {
    /// A shortest path from `cell` to the nearest exit.
    pub(crate) fn way_out_from(&self, cell: Point) -> Option<Vec<Direction>> {
        let mut search = Search::new(self, self.cells.clone(), 0);
        search.start = cell.index(self.size);
        bfs::run(&mut search).map(|exit| search.path_to(exit))
    }

    /// This maze with its shortest path, if it has one.
    pub(crate) fn solved(mut self) -> Self {
        let cells = std::mem::take(&mut self.cells);
        let mut search = Search::new(&self, cells, 0);
        self.solution = bfs::run(&mut search).map(|exit| search.path_to(exit));
        self.cells = search.cells;
        flood::clear(&mut self.cells);
        self
    }
}
