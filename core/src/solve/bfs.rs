//! Breadth-first search.

use super::Search;
use crate::maze::Action;

pub(super) fn run(Search { routes, start, exits, record, .. }: &mut Search) -> Option<usize> {
    routes.flood(*start, |ring| {
        let found = exits.first_among(ring);
        let seen = &ring[..found.map_or(ring.len(), |at| at + 1)];
        record.visited += seen.len();
        if record.has_room() {
            for &cell in seen {
                record.add(Action::Visit, cell as usize);
            }
        }
        found.map(|at| ring[at] as usize)
    })
}
