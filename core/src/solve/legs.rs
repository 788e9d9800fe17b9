//! Lets any solver through a maze with locks, one key at a time.
//!
//! The solver is sent to each key that the shortest walk fetches, and last to an exit. On each leg the locks
//! that it can't open yet are walls. So a solver that finds a shortest path finds the shortest walk.

use super::Search;
use super::attempt::{Attempt, Outcome};
use crate::maze::{AnyMaze, Keyring, Point};

/// `solve` makes an attempt at a maze with no locks, and keeps up to so many steps.
pub(super) fn solve_in_legs(
    maze: &AnyMaze,
    most_steps: usize,
    solve: impl Fn(&AnyMaze, usize) -> Attempt,
) -> Attempt {
    if maze.solution().is_none() {
        return locked_out(maze, most_steps, solve);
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
        let leg = solve(&leg(maze, &keyring, start, cell), most_steps - whole.steps.len());
        whole.visited += leg.visited;
        whole.steps.extend(leg.steps);
        let Outcome::Solved(moves) = leg.outcome else { return whole };
        path.extend(moves);
        keyring.enter(cell);
        start = cell;
    }
    Attempt { outcome: Outcome::Solved(path), ..whole }
}

/// The attempt at a maze that has no way through, even with every key that can be fetched.
fn locked_out(maze: &AnyMaze, most_steps: usize, solve: impl Fn(&AnyMaze, usize) -> Attempt) -> Attempt {
    let mut keyring = maze.keyring(maze.entry());
    loop {
        let mut open_part = leg(maze, &keyring, maze.entry(), maze.exit());
        open_part.exits.clone_from(&maze.exits);
        let mut routes = Search::new(&open_part, 0).routes;
        routes.farthest(maze.entry().index(maze.size()));
        let is_new_key =
            |&cell: &Point| keyring.lacks_key_in(cell) && routes.is_reached(cell.index(maze.size()));
        match maze.items().iter().map(|item| item.at).find(is_new_key) {
            Some(key) if keyring.enter(key) => {}
            _ => return solve(&open_part, most_steps),
        }
    }
}

/// `maze` from `start` to `end`, with walls round each lock that `keyring` can't open.
fn leg(maze: &AnyMaze, keyring: &Keyring, start: Point, end: Point) -> AnyMaze {
    let mut leg = maze.without_items();
    leg.entry = start;
    leg.exits = vec![end];
    // Whoever sets out from a lock is already inside it.
    for cell in keyring.shut_cells().filter(|&cell| cell != start.index(maze.size())) {
        maze.cells[cell].iter().for_each(|side| leg.cells.set_wall(cell, side, false));
    }
    leg
}
