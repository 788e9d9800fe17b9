//! Finding the way through a maze. Each solver is one file here, and one row of the table.

mod astar;
mod backtrack;
mod bfs;
mod dead_end_fill;
mod search;
mod tremaux;
mod wall_follower;

use std::fmt;
use std::str::FromStr;

use self::search::Search;
use crate::maze::{AnyMaze, Side, Step};
use crate::problem::{Problem, Result, look_up};

/// A way to find the way. Get one from its name too: `"astar".parse::<Solver>()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// Breadth-first search.
    #[default]
    Bfs,
    /// A*.
    AStar,
    /// Dead-end filling.
    DeadEndFill,
    /// Trémaux's method.
    Tremaux,
    /// The left hand on the wall.
    LeftWall,
    /// The right hand on the wall.
    RightWall,
    /// Backtracking in a fixed order.
    Backtrack,
}

/// A solver's name, its summary, and its search, which returns the exit that it reached.
type Row = (&'static str, &'static str, fn(&mut Search) -> Option<usize>);

/// How an [`Attempt`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A path with no detours.
    Solved(Vec<Side>),
    /// No exit is among the cells that can be reached.
    Unsolvable {
        /// How many those are.
        reachable: usize,
    },
    /// There is a way, but this solver can't find it.
    GaveUp,
}

/// What a solver made of a maze.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// How it ended.
    pub outcome: Outcome,
    /// How many cells the solver looked at.
    pub visited: usize,
    /// What it did, if that was [recorded](Solver::solve_recorded).
    pub steps: Vec<Step>,
}

impl Attempt {
    /// The path that was found, if one was.
    pub fn path(&self) -> Option<&[Side]> {
        if let Outcome::Solved(path) = &self.outcome { Some(path) } else { None }
    }
}

impl Solver {
    /// Every solver.
    pub const ALL: &[Self] = &[
        Self::Bfs,
        Self::AStar,
        Self::DeadEndFill,
        Self::Tremaux,
        Self::LeftWall,
        Self::RightWall,
        Self::Backtrack,
    ];

    #[rustfmt::skip]
    fn row(self) -> Row {
        match self {
            Self::Bfs => ("bfs", "Breadth-first search; finds a shortest path", bfs::run),
            Self::AStar => ("astar", "A*, which looks towards the exit first; finds a shortest path", astar::run),
            Self::DeadEndFill =>
                ("dead-end-fill", "Fills dead ends until the way is left; finds a shortest path", dead_end_fill::run),
            Self::Tremaux => ("tremaux", "Marks each passage, and takes none more than twice", tremaux::run),
            Self::LeftWall =>
                ("left-wall", "Keeps its left hand on the wall; may give up among loops", wall_follower::left),
            Self::RightWall =>
                ("right-wall", "Keeps its right hand on the wall; may give up among loops", wall_follower::right),
            Self::Backtrack =>
                ("backtrack", "Tries west, south, east, north, and returns to the last turning point", backtrack::run),
        }
    }

    /// The name that it is chosen by.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    /// How it works, in one line.
    pub fn summary(self) -> &'static str {
        self.row().1
    }

    /// Seeks a way from the entry of `maze` to an exit.
    pub fn solve(self, maze: &AnyMaze) -> Attempt {
        self.solve_recorded(maze, 0)
    }

    /// As [`solve`](Self::solve), and keeps up to `most_steps` of its steps.
    pub fn solve_recorded(self, maze: &AnyMaze, most_steps: usize) -> Attempt {
        let mut search = Search::new(maze, most_steps);
        let path = self.row().2(&mut search).map(|exit| search.routes.path(search.start, exit));
        let (visited, steps) = search.finish();
        let outcome = path.map_or_else(
            || {
                let mut thorough = Search::new(maze, 0);
                bfs::run(&mut thorough)
                    .map_or(Outcome::Unsolvable { reachable: thorough.finish().0 }, |_| Outcome::GaveUp)
            },
            Outcome::Solved,
        );
        Attempt { outcome, visited, steps }
    }
}

impl FromStr for Solver {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        look_up("solver", &name.replace('*', "star").replace('é', "e"), Self::ALL, |solver| solver.name())
            .copied()
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
