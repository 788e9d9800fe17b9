//! Trémaux's method.

use super::Search;
use crate::maze::{Direction, Side};

pub(super) fn run(search: &mut Search) -> Option<usize> {
    // The passages of each cell that have been walked. Those back to the start have been walked once.
    let mut marked = search.maze.cells.blank();
    let mut cell = search.begin();
    let mut heading = search.door.map_or(Direction::East.into(), Side::opposite);
    while !search.is_exit(cell) {
        let sides = search.maze.cells.clockwise(cell);
        let behind = sides.iter().position(|&side| side == heading.opposite()).unwrap_or(0);
        // Straight on, and then ever sharper turns, right before left.
        let turn = |at: usize| {
            (2 * ((at + sides.len() - behind) % sides.len())).cast_signed() - sides.len().cast_signed()
        };
        let unmarked = (0..sides.len())
            .filter(|&at| search.is_open(cell, sides[at]) && !marked[cell].has(sides[at]))
            .min_by_key(|&at| (turn(at).abs(), turn(at) < 0))
            .map(|at| sides[at]);
        let Some(side) = unmarked else {
            (cell, heading) = search.retreat(cell)?;
            continue;
        };
        let is_new = search.leads_to_new(cell, side);
        let next = search.walk(cell, side);
        marked.set_wall(cell, side, true);
        // A new passage into a known place closes a loop, so it is walked straight back.
        (cell, heading) =
            if is_new { (next, side) } else { (search.walk(next, side.opposite()), side.opposite()) };
    }
    Some(cell)
}
