//! Backtracking in a fixed order.

use super::Search;
use crate::maze::Action;

pub(super) fn run(search: &mut Search) -> Option<usize> {
    let mut cell = search.begin();
    let mut is_new = true;
    while !search.is_exit(cell) {
        // On squares: west, south, east, north.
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
        match (first, second) {
            (None, _) if is_new => search.record.add(Action::DeadEnd, cell),
            (_, Some(_)) if is_new => search.record.add(Action::TurningPoint, cell),
            _ => {}
        }
        is_new = first.is_some();
        cell = match first {
            Some(side) => search.walk(cell, side),
            None => search.retreat(cell)?.0,
        };
    }
    Some(cell)
}
