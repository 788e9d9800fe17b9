//! Trémaux's method.

use super::Search;
use crate::maze::{Cells, Direction};

pub(super) fn run(search: &mut Search) -> Option<usize> {
    // The passages of each cell that have been walked. Those back to the start have been walked once.
    let mut marked = Cells::closed(search.maze.size());
    let (mut cell, mut heading) = (search.begin(), search.door.map_or(Direction::East, Direction::opposite));
    while !search.is_exit(cell) {
        let unmarked = [0, 1, 3, 2]
            .map(|turn| heading.turned(turn))
            .into_iter()
            .find(|&side| search.is_open(cell, side) && !marked[cell].has(side));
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
