//! A set of cells that lie outside a maze's outer wall.

use std::sync::Arc;

use crate::maze::{Point, Tiling};
use crate::problem::{Problem, Result};

/// The cells of a grid that lie outside its maze.
#[derive(Clone, Debug)]
pub(crate) struct Outside {
    tiling: Tiling,
    /// Whether the cell at each index is one of them.
    is_outside: Vec<bool>,
}

impl Outside {
    pub fn from_fn(tiling: Tiling, has: impl Fn(Point) -> bool) -> Self {
        let mut is_outside = vec![false; tiling.size().buffer_len()];
        for cell in tiling.cells() {
            is_outside[cell.index(tiling.size())] = has(cell);
        }
        Self { tiling, is_outside }
    }

    /// The cells that can be reached from beyond the grid, through `is_free` ones alone.
    pub fn flooded(tiling: Tiling, is_free: impl Fn(Point) -> bool) -> Self {
        let is_on_border = |cell| tiling.around(cell).any(|(_, next)| next.is_none());
        let mut waiting: Vec<_> =
            tiling.cells().filter(|&cell| is_free(cell) && is_on_border(cell)).collect();
        let mut is_outside = vec![false; tiling.size().buffer_len()];
        while let Some(cell) = waiting.pop() {
            let index = cell.index(tiling.size());
            if !is_outside[index] {
                is_outside[index] = true;
                let neighbours = tiling.around(cell).filter_map(|(_, next)| next);
                waiting.extend(neighbours.filter(|&next| is_free(next)));
            }
        }
        Self { tiling, is_outside }
    }

    /// Reads the [`runs`](Self::runs) that a file has.
    pub fn from_runs(tiling: Tiling, runs: &[[usize; 3]]) -> Result<Arc<Self>, Problem> {
        let mut is_outside = vec![false; tiling.size().buffer_len()];
        for &[x, y, len] in runs {
            if len == 0 || !tiling.has(Point { x: x.saturating_add(len - 1), y }) {
                let message =
                    format!("[{x},{y},{len}] in `outside` is no run of cells of this grid ({tiling})");
                return Err(
                    Problem::malformed(message).remedy("write the first cell's x and y, and the count")
                );
            }
            is_outside[tiling.size().index(x, y)..][..len].fill(true);
        }
        Ok(Arc::new(Self { tiling, is_outside }))
    }

    /// Each run of cells in a row: the `x` and `y` of the first, and their count.
    #[cfg(feature = "formats")]
    pub fn runs(&self) -> Vec<[usize; 3]> {
        let mut runs: Vec<[usize; 3]> = Vec::new();
        for Point { x, y } in self.tiling.cells().filter(|&cell| self.has(cell)) {
            match runs.last_mut() {
                Some([first, row, len]) if *row == y && *first + *len == x => *len += 1,
                _ => runs.push([x, y, 1]),
            }
        }
        runs
    }

    /// Whether `cell`, which must be in the grid, is one of these.
    pub fn has(&self, cell: Point) -> bool {
        self.is_outside[cell.index(self.tiling.size())]
    }

    /// Whether a side of `cell` faces these cells, or the border.
    pub fn touches(&self, cell: Point) -> bool {
        self.tiling.around(cell).any(|(_, next)| next.is_none_or(|next| self.has(next)))
    }
}
