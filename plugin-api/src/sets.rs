//! Union-find over the cells of a grid.

use crate::grid::prefetch;
use crate::{Cell, Grid};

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
    pub fn join(&mut self, a: Cell, b: Cell) -> bool {
        let (a, b) = (self.find(a).index(), self.find(b).index());
        if a == b {
            return false;
        }
        let (a_link, b_link) = (self.links[a], self.links[b]);
        let (larger, smaller) = std::hint::select_unpredictable(a_link <= b_link, (a, b), (b, a));
        self.links[larger] = a_link + b_link;
        self.links[smaller] = larger as i32;
        true
    }

    /// Starts to fetch the set of a cell that will be needed soon. It changes nothing.
    #[inline]
    pub fn prefetch(&self, cell: Cell) {
        prefetch(self.links.as_ptr().wrapping_add(cell.index()));
    }

    #[inline]
    fn parent(&self, index: usize) -> usize {
        let link = self.links[index];
        std::hint::select_unpredictable(link < 0, index, link as usize)
    }
}
