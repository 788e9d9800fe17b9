//! Trémaux's method.

use super::Search;
use crate::maze::{Direction, Side};

pub(super) fn run(search: &mut Search) -> Option<usize> {
    // A passage is open in `marked` if it has been walked. The second mark of the method needs no storing:
    // the passages with only one are those that lead back to the start, which the search already knows.
    let mut marked = search.maze.cells.blank();
    let mut cell = search.begin();
    let mut heading = search.door.map_or(Direction::East.into(), Side::opposite);
    while !search.is_exit(cell) {
        let sides = search.maze.cells.clockwise(cell);
        let behind = sides.iter().position(|&side| side == heading.opposite()).unwrap_or(0);
        // How sharp the turn into a side is: 0 for straight on, positive to the right, negative to the left.
        let turn = |at: usize| {
            let clockwise_from_behind = (at + sides.len() - behind) % sides.len();
            (2 * clockwise_from_behind).cast_signed() - sides.len().cast_signed()
        };
        // The gentlest turn is preferred, and right before left.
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
        if is_new {
            cell = next;
            heading = side;
        } else {
            // A new passage into a known place closes a loop, so it is walked straight back.
            heading = side.opposite();
            cell = search.walk(next, heading);
        }
    }
    Some(cell)
}
