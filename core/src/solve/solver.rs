//! The list of solvers. Each method has a file of its own, and an arm in `Solver::facts`.

use std::fmt;
use std::str::FromStr;

use super::attempt::{Attempt, Outcome};
use super::legs::solve_in_legs;
use super::search::{Search, SolverLog};
use super::{astar, backtrack, bfs, dead_end_fill, tremaux, wall_follower};
use crate::maze::AnyMaze;
use crate::problem::{Problem, Result, look_up};

/// A method of finding the way through a maze. Get one from its name too: `"astar".parse::<Solver>()`.
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::{Maze, Solver};
///
/// let maze = Maze::builder().seed(1).build()?;
/// let attempt = Solver::AStar.solve(&maze);
/// assert_eq!(attempt.path().map(<[_]>::len), maze.stats().solution_length);
/// println!("it looked at {} cells", attempt.visited);
/// # Ok::<(), mazehost::Error>(())
/// ```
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

struct SolverFacts {
    name: &'static str,
    summary: &'static str,
    /// Returns the exit that it reached.
    run: fn(&mut Search) -> Option<usize>,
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

    fn facts(self) -> SolverFacts {
        match self {
            Self::Bfs => SolverFacts {
                name: "bfs",
                summary: "Breadth-first search; finds a shortest path",
                run: bfs::run,
            },
            Self::AStar => SolverFacts {
                name: "astar",
                summary: "A*, which looks towards the exit first; finds a shortest path",
                run: astar::run,
            },
            Self::DeadEndFill => SolverFacts {
                name: "dead-end-fill",
                summary: "Fills dead ends until the way is left; finds a shortest path",
                run: dead_end_fill::run,
            },
            Self::Tremaux => SolverFacts {
                name: "tremaux",
                summary: "Marks each passage, and takes none more than twice",
                run: tremaux::run,
            },
            Self::LeftWall => SolverFacts {
                name: "left-wall",
                summary: "Keeps its left hand on the wall; may give up among loops",
                run: wall_follower::left,
            },
            Self::RightWall => SolverFacts {
                name: "right-wall",
                summary: "Keeps its right hand on the wall; may give up among loops",
                run: wall_follower::right,
            },
            Self::Backtrack => SolverFacts {
                name: "backtrack",
                summary: "Tries west, south, east, north, and returns to the last turning point",
                run: backtrack::run,
            },
        }
    }

    /// The name that it is chosen by.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// How it works, in one line.
    #[doc(hidden)]
    pub fn summary(self) -> &'static str {
        self.facts().summary
    }

    /// Seeks a way from the entry of `maze` to an exit.
    pub fn solve(self, maze: &AnyMaze) -> Attempt {
        self.solve_recorded(maze, 0)
    }

    /// As [`solve`](Self::solve), and keeps up to `most_steps` of its steps.
    #[doc(hidden)]
    pub fn solve_recorded(self, maze: &AnyMaze, most_steps: usize) -> Attempt {
        if maze.has_locks() {
            return solve_in_legs(maze, most_steps, |leg, most_steps| self.solve_recorded(leg, most_steps));
        }
        let mut search = Search::new(maze, most_steps);
        let exit = (self.facts().run)(&mut search);
        let path = exit.map(|exit| search.routes.path(search.start, exit));
        let SolverLog { visited, steps, .. } = search.into_log();
        let outcome = path.map_or_else(|| why_unsolved(maze), Outcome::Solved);
        Attempt { outcome, visited, steps }
    }
}

/// Tells a maze with no way through from one that a solver gave up on, by a search that misses nothing.
fn why_unsolved(maze: &AnyMaze) -> Outcome {
    let mut search = Search::new(maze, 0);
    if bfs::run(&mut search).is_some() {
        return Outcome::GaveUp;
    }
    Outcome::Unsolvable { reachable: search.log.visited }
}

impl FromStr for Solver {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        // "A*" and "Trémaux" are accepted too.
        let plain = name.replace('*', "star").replace('é', "e");
        look_up("solver", &plain, Self::ALL, |solver| solver.name()).copied()
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
