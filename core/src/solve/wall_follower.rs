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
    // The hand starts on the outer wall if it can, since any other may be an island. Failing that it starts
    // on any wall, and in a cell with no wall on the first side.
    let around = || maze.tiling().around(Point::at(maze.size(), search.start));
    let own_sides = || around().map(|(side, _)| side);
    let outer = search.door.or_else(|| around().find(|(_, next)| next.is_none()).map(|(side, _)| side));
    let wall = outer.or_else(|| own_sides().find(|&side| !search.is_open(cell, side)));
    // This is the side that the hand is on. After a move it is the side that was just come through, which
    // is skipped so that it is tried last.
    let mut touched = wall.or_else(|| own_sides().next())?;
    let mut skipped = 0;
    let mut first_move: Option<(usize, Side)> = None;
    while !search.is_exit(cell) {
        let mut sides = maze.cells.clockwise(cell);
        if !is_clockwise {
            sides.reverse();
        }
        let first = sides.iter().position(|&side| side == touched)? + skipped;
        let (before, after) = sides.split_at(first);
        let way = *after.iter().chain(before).find(|&&side| search.is_open(cell, side))?;
        // Only one move can lead to any given move, so a walk that never ends must repeat its first move.
        if first_move == Some((cell, way)) {
            return None;
        }
        first_move.get_or_insert((cell, way));
        cell = search.walk(cell, way);
        touched = way.opposite();
        skipped = 1;
    }
    Some(cell)
}
