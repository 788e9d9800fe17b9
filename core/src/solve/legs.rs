//! Lets any solver through a maze with locks, one key at a time.
//!
//! The solver is sent to each key that the shortest walk fetches, and last to an exit. On each leg the locks
//! that it can't open yet are walls. So a solver that finds a shortest path finds the shortest walk.

use super::attempt::{Attempt, Outcome};
use crate::maze::{Annotations, AnyMaze, Keyring, Point};

/// `solve` makes an attempt at a maze with no locks, and keeps up to so many steps.
pub(super) fn solve_in_legs(
    maze: &AnyMaze,
    most_steps: usize,
    solve: impl Fn(&AnyMaze, usize) -> Attempt,
) -> Attempt {
    if maze.solution().is_none() {
        return solve(&leg(maze, &maze.all_fetchable_keys(), maze.entry(), maze.exits()), most_steps);
    }
    let mut keyring = maze.keyring(maze.entry());
    let mut whole = Attempt { outcome: Outcome::GaveUp, visited: 0, steps: Vec::new() };
    let mut path = Vec::new();
    let mut start = maze.entry();
    let last = maze.path().count() - 1;
    for (at, cell) in maze.path().enumerate() {
        if at < last && !keyring.lacks_key_in(cell) {
            continue;
        }
        let leg = solve(&leg(maze, &keyring, start, &[cell]), most_steps - whole.steps.len());
        whole.visited += leg.visited;
        whole.steps.extend(leg.steps);
        let Outcome::Solved(moves) = leg.outcome else { return whole };
        path.extend(moves);
        keyring.enter(cell);
        start = cell;
    }
    Attempt { outcome: Outcome::Solved(path), ..whole }
}

/// `maze` from `start` to one of `ends`, with walls round each lock that `keyring` can't open.
fn leg(maze: &AnyMaze, keyring: &Keyring, start: Point, ends: &[Point]) -> AnyMaze {
    let cells = maze.walled_against(keyring, start);
    AnyMaze { gaps: maze.gaps.clone(), ..AnyMaze::new(cells, start, ends.into(), Annotations::default()) }
}
