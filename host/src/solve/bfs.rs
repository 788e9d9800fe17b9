//! Breadth-first search.

use super::{Event, Search, flood};

pub(super) fn run(search: &mut Search) -> Option<usize> {
    let mut cells = std::mem::take(&mut search.cells);
    let exit = flood::until(&mut cells, search.size, search.start, |ring| {
        let found = match search.exits[..] {
            [only] => ring.iter().position(|&cell| cell == only),
            _ => ring.iter().position(|&cell| search.is_exit(cell as usize)),
        };
        let seen = &ring[..found.map_or(ring.len(), |at| at + 1)];
        search.visited += seen.len();
        if search.is_recording() {
            for &cell in seen {
                search.record(Event::Visit, cell as usize);
            }
        }
        found.map(|at| ring[at] as usize)
    });
    search.cells = cells;
    exit
}
