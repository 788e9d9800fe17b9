//! Union-find over the cells of a grid.

use crate::memory::{CAN_PREFETCH, LOOKAHEAD};
use crate::union_find::UnionFind;
use crate::{Cell, Grid, ShuffledWalls};

/// Up to about this many cells, the sets fit in a cache, and fetching parents costs more than it saves.
const MOST_CACHED_CELLS: usize = 1 << 19;

/// Tracks which cells are connected. Each cell starts in a set of its own.
#[derive(Clone, Debug)]
pub struct DisjointSets {
    sets: UnionFind,
}

impl DisjointSets {
    /// One set for each cell of `grid`. It takes four bytes a cell.
    pub fn new(grid: &Grid) -> Self {
        Self { sets: UnionFind::new(grid.table_len()) }
    }

    /// The cell that stands for the whole set of `cell`.
    #[inline]
    #[track_caller]
    pub fn find(&mut self, cell: Cell) -> Cell {
        Cell(self.sets.find(cell.index()) as u32)
    }

    /// Merges the sets of `a` and `b`. Returns false if they were one set already.
    #[inline]
    #[track_caller]
    pub fn join(&mut self, a: Cell, b: Cell) -> bool {
        self.sets.join(a.index(), b.index())
    }

    /// Starts to fetch the sets beside the next few `walls`. It changes nothing but the speed.
    #[inline]
    pub fn prefetch(&self, walls: &ShuffledWalls) {
        let sets = &self.sets;
        for cell in walls.upcoming(LOOKAHEAD) {
            sets.prefetch(cell.index());
        }
        // The links of nearer walls were fetched by earlier calls, so they now tell which parents to fetch.
        if CAN_PREFETCH && sets.count() > MOST_CACHED_CELLS {
            let near_cells = walls.upcoming(LOOKAHEAD / 2);
            let nearer_cells = walls.upcoming(LOOKAHEAD / 4);
            for (near, nearer) in near_cells.into_iter().zip(nearer_cells) {
                sets.prefetch(sets.parent(near.index()));
                sets.prefetch(sets.parent(sets.parent(nearer.index())));
            }
        }
    }
}
