//! The keys that someone carries through a maze.

use mazehost_plugin_api::harness::{Keys, Locks, TooManyLocks};

use super::{AnyMaze, Cells, Item, Point, Routes, Side, Size};
use crate::text::quoted;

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

    /// Whether it has the key to any lock in `cell`.
    pub fn opens(&self, cell: Point) -> bool {
        self.locks.admits(cell.index(self.size), self.held)
    }

    /// Whether there is a key in `cell` that opens some lock, and that it doesn't hold yet.
    pub fn lacks_key_in(&self, cell: Point) -> bool {
        self.locks.keys_in(cell.index(self.size)) & !self.held != 0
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

    /// The keys that someone can fetch from the entry, however long the walk.
    pub(crate) fn all_fetchable_keys(&self) -> Keyring {
        let mut keyring = self.keyring(self.entry);
        loop {
            let mut routes = Routes::from(self.walled_against(&keyring, self.entry));
            routes.farthest(self.entry.index(self.size()));
            let is_new_key =
                |&cell: &Point| keyring.lacks_key_in(cell) && routes.is_reached(cell.index(self.size()));
            match self.items().iter().map(|item| item.at).find(is_new_key) {
                Some(key) if keyring.enter(key) => {}
                _ => return keyring,
            }
        }
    }

    /// Its cells, with walls round each lock that `keyring` can't open. Whoever sets out from `start` is inside
    /// any lock there.
    pub(crate) fn walled_against(&self, keyring: &Keyring, start: Point) -> Cells {
        let mut cells = self.cells.clone();
        for cell in keyring.locks.shut_to(keyring.held).filter(|&cell| cell != start.index(self.size())) {
            self.cells[cell].iter().for_each(|side| cells.set_wall(cell, side, false));
        }
        cells
    }

    /// If only locks keep it from having a solution, a sentence on the first that bars the direct way.
    #[doc(hidden)]
    pub fn explain_lockout(&self) -> Option<String> {
        if !self.has_locks() || self.solution().is_some() {
            return None;
        }
        let mut keyring = self.all_fetchable_keys();
        let direct = self.direct_way_from(self.entry)?;
        let barred = self.along(self.entry, &direct).skip(1).find(|&cell| !keyring.enter(cell))?;
        let lock = self.items().iter().find(|item| item.kind == Item::LOCK && item.at == barred)?;
        Some(format!(
            "the lock at {barred} needs a key with the text {}, and none can be fetched",
            quoted(lock.words())
        ))
    }

    /// Whether any of its items is a lock.
    #[doc(hidden)]
    pub fn has_locks(&self) -> bool {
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
