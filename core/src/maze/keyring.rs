//! The keys that someone carries through a maze.

use mazehost_plugin_api::harness::{Keys, Locks, TooManyLocks};

use super::{AnyMaze, Item, Point, Side, Size};

pub(super) fn locks_among(items: &[Item], size: Size) -> Result<Locks, TooManyLocks> {
    Locks::among(items.iter().map(|item| (item.kind.as_str(), item.words(), item.at.index(size))))
}

/// The keys that a walker holds, in a game or along a path. Get one from [`AnyMaze::keyring`].
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Keyring {
    locks: Locks,
    held: Keys,
    size: Size,
}

impl Keyring {
    /// Enters `cell` and takes any key in it. Returns false if a lock is in the way, and then takes none.
    pub fn enter(&mut self, cell: Point) -> bool {
        let cell = cell.index(self.size);
        let is_admitted = self.locks.admits(cell, self.held);
        if is_admitted {
            self.held |= self.locks.keys_in(cell);
        }
        is_admitted
    }

    /// Whether there is a key in `cell` that opens some lock, and that it doesn't hold yet.
    pub(crate) fn lacks_key_in(&self, cell: Point) -> bool {
        self.locks.keys_in(cell.index(self.size)) & !self.held != 0
    }

    /// The indexes of the cells that it can't open.
    pub(crate) fn shut_cells(&self) -> impl Iterator<Item = usize> {
        self.locks.shut_to(self.held)
    }

    /// A shortest walk from `cell` to an exit of `maze`, which fetches the keys that are still needed.
    pub fn way_out(&self, maze: &AnyMaze, cell: Point) -> Option<Vec<Side>> {
        if self.locks.is_empty() {
            return maze.direct_way_from(cell);
        }
        if !cell.is_in(self.size) {
            return None;
        }
        let cells = &maze.cells;
        let ways = |cell: usize, each: &mut dyn FnMut(usize)| {
            cells[cell].iter().for_each(|side| each(cells.beyond(cell, side)));
        };
        let exits: Vec<_> = maze.exits.iter().map(|exit| exit.index(self.size)).collect();
        let len = self.size.buffer_len();
        let walk = self.locks.shortest_walk(len, &ways, cell.index(self.size), self.held, &exits)?;
        let side_of =
            |step: &[usize]| cells[step[0]].iter().find(|&side| cells.beyond(step[0], side) == step[1]);
        walk.windows(2).map(side_of).collect()
    }
}

impl AnyMaze {
    /// The keys of someone who has just set out from `cell`, which are those that lie there.
    #[doc(hidden)]
    pub fn keyring(&self, cell: Point) -> Keyring {
        let size = self.size();
        let locks = locks_among(self.items(), size).expect("the items have been vetted");
        let held = if cell.is_in(size) { locks.keys_in(cell.index(size)) } else { 0 };
        Keyring { locks, held, size }
    }

    pub(crate) fn has_locks(&self) -> bool {
        self.items().iter().any(|item| item.kind == Item::LOCK)
    }

    /// The same maze as a format with no place for items holds it. Its solution fetches no keys.
    pub(crate) fn without_items(&self) -> Self {
        let mut bare = self.clone();
        bare.annotations.items.clear();
        bare.solution.take();
        bare
    }
}
