//! Union-find over the cells of a grid.

use crate::memory::{LOOKAHEAD, prefetch};
use crate::{Cell, Grid, ShuffledWalls};

/// About as many as fit in a cache, where looking far ahead costs more than it saves.
const CACHED_LINKS: usize = 1 << 19;

/// Tracks which cells are connected. Each cell starts in a set of its own.
#[derive(Clone, Debug)]
pub struct DisjointSets {
    /// A cell's parent, or for a root, minus the size of its set.
    links: Vec<i32>,
}

impl DisjointSets {
    /// One set for each cell of `grid`. It takes four bytes a cell.
    pub fn new(grid: &Grid) -> Self {
        Self { links: grid.table(-1) }
    }

    /// The cell that stands for the whole set of `cell`.
    #[inline]
    #[track_caller]
    pub fn find(&mut self, cell: Cell) -> Cell {
        // Most cells are within two hops of their root, so those hops are taken without a branch.
        let parent = self.parent(cell.index());
        let mut root = self.parent(parent);
        while self.links[root] >= 0 {
            root = self.links[root] as usize;
            self.links[parent] = root as i32;
        }
        let own = self.links[cell.index()];
        self.links[cell.index()] = std::hint::select_unpredictable(own < 0, own, root as i32);
        Cell(root as u32)
    }

    /// Merges the sets of `a` and `b`. Returns false if they were one set already.
    #[inline]
    #[track_caller]
    pub fn join(&mut self, a: Cell, b: Cell) -> bool {
        let a = self.find(a).index();
        let b = self.find(b).index();
        if a == b {
            return false;
        }
        let a_link = self.links[a];
        let b_link = self.links[b];
        let (larger, smaller) = std::hint::select_unpredictable(a_link <= b_link, (a, b), (b, a));
        self.links[larger] = a_link + b_link;
        self.links[smaller] = larger as i32;
        true
    }

    /// Starts to fetch the sets beside the next few `walls`. It changes nothing but the speed.
    #[inline]
    pub fn prefetch(&self, walls: &ShuffledWalls) {
        let fetch = |index: usize| prefetch(self.links.as_ptr().wrapping_add(index));
        for cell in walls.upcoming(LOOKAHEAD) {
            fetch(cell.index());
        }
        // By the time a wall is nearer, its cells have arrived, and tell which parents to fetch.
        if self.links.len() > CACHED_LINKS {
            for (near, nearer) in walls.upcoming(LOOKAHEAD / 2).into_iter().zip(walls.upcoming(LOOKAHEAD / 4))
            {
                fetch(self.parent(near.index()));
                fetch(self.parent(self.parent(nearer.index())));
            }
        }
    }

    #[inline]
    #[track_caller]
    fn parent(&self, index: usize) -> usize {
        let link = self.links[index];
        std::hint::select_unpredictable(link < 0, index, link as usize)
    }
}
