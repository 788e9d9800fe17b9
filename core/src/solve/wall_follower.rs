//! Keeping one hand on the wall.

use super::Search;
use crate::maze::{Point, Side};

pub(super) fn left(search: &mut Search) -> Option<usize> {
    follow(search, true)
}

pub(super) fn right(search: &mut Search) -> Option<usize> {
    follow(search, false)
}

/// In each cell, the hand passes its sides in turn until one is open. The left hand goes clockwise.
fn follow(search: &mut Search, is_clockwise: bool) -> Option<usize> {
    let mut cell = search.begin();
    let maze = search.maze;
    // It starts on the outer wall if it can, since any other may be an island.
    let around = || maze.tiling().around(Point::at(maze.size(), search.start));
    let outer = search.door.or_else(|| around().find(|(_, next)| next.is_none()).map(|(side, _)| side));
    let wall = outer.or_else(|| around().map(|(side, _)| side).find(|&side| !search.is_open(cell, side)));
    // The side that the hand is on, and how many sides on from it the next move may be.
    let mut touched = wall.or_else(|| Some(around().next()?.0))?;
    let mut first_turn = 0;
    let mut first_move: Option<(usize, Side)> = None;
    while !search.is_exit(cell) {
        let mut sides = maze.cells.clockwise(cell);
        if !is_clockwise {
            sides.reverse();
        }
        let first = sides.iter().position(|&side| side == touched)? + first_turn;
        let (before, after) = sides.split_at(first);
        let way = *after.iter().chain(before).find(|&&side| search.is_open(cell, side))?;
        // Each move has only one move before it, so a circuit always comes back to the first.
        if first_move == Some((cell, way)) {
            return None;
        }
        first_move.get_or_insert((cell, way));
        (cell, touched, first_turn) = (search.walk(cell, way), way.opposite(), 1);
    }
    Some(cell)
}
