//! Backtracking in a fixed order.

use super::Search;
use crate::maze::Action;

pub(super) fn run(search: &mut Search) -> Option<usize> {
    let mut cell = search.begin();
    // A cell is logged as a dead end or a turning point only on the first visit, and not on a retreat.
    let mut is_new = true;
    while !search.is_exit(cell) {
        // The ways are tried anticlockwise, which on squares is west, south, east, north.
        let mut ways = search
            .maze
            .cells
            .clockwise(cell)
            .into_iter()
            .rev()
            .filter(|&side| search.leads_to_new(cell, side));
        let first = ways.next();
        let second = ways.next();
        drop(ways);
        if is_new && first.is_none() {
            search.log.add(Action::DeadEnd, cell);
        } else if is_new && second.is_some() {
            search.log.add(Action::TurningPoint, cell);
        }
        is_new = first.is_some();
        cell = if let Some(side) = first {
            search.walk(cell, side)
        } else {
            let (previous, _) = search.retreat(cell)?;
            previous
        };
    }
    Some(cell)
}
