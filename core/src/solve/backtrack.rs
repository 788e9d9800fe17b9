//! Backtracking in a fixed order.

use super::Search;
use crate::maze::Action;
use crate::maze::Direction::{East, North, South, West};

pub(super) fn run(search: &mut Search) -> Option<usize> {
    let (mut cell, mut is_new) = (search.begin(), true);
    while !search.is_exit(cell) {
        let mut ways = [West, South, East, North].into_iter().filter(|&side| search.leads_to_new(cell, side));
        let (first, second) = (ways.next(), ways.next());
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
