//! Keeping one hand on the wall.

use super::Search;
use crate::maze::{Direction, Point};

pub(super) fn left(search: &mut Search) -> Option<usize> {
    follow(search, 3)
}

pub(super) fn right(search: &mut Search) -> Option<usize> {
    follow(search, 1)
}

/// `hand` is the quarter turns clockwise from the heading to the wall.
fn follow(search: &mut Search, hand: usize) -> Option<usize> {
    let mut cell = search.begin();
    // It starts on the outer wall if it can, since any other may be an island.
    let here = Point::at(search.maze.size(), cell);
    let outer = search
        .door
        .or_else(|| Direction::ALL.into_iter().find(|&side| !here.step(side).is_in(search.maze.size())));
    let wall = outer.or_else(|| Direction::ALL.into_iter().find(|&side| !search.is_open(cell, side)));
    let mut heading = wall.unwrap_or(Direction::North).turned(4 - hand);
    let mut first_move = None;
    while !search.is_exit(cell) {
        heading = [hand, 0, 4 - hand, 2]
            .map(|turn| heading.turned(turn))
            .into_iter()
            .find(|&side| search.is_open(cell, side))?;
        // Each move has only one move before it, so a circuit always comes back to the first.
        if first_move == Some((cell, heading)) {
            return None;
        }
        first_move.get_or_insert((cell, heading));
        cell = search.walk(cell, heading);
    }
    Some(cell)
}
