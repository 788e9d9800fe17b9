//! Breadth-first search.

use super::Search;
use crate::maze::Action;

pub(super) fn run(search: &mut Search) -> Option<usize> {
    let Search { routes, start, exits, log, .. } = search;
    // A ring holds all the cells that are equally far from the start.
    routes.flood(*start, |ring| {
        let found = exits.first_among(ring);
        let seen = &ring[..found.map_or(ring.len(), |at| at + 1)];
        log.visited += seen.len();
        if log.has_room() {
            for &cell in seen {
                log.add(Action::Visit, cell as usize);
            }
        }
        found.map(|at| ring[at] as usize)
    })
}
