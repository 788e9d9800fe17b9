//! What lies outside a maze's outer wall.

use std::sync::Arc;

use crate::key;
use crate::maze::{AnyMaze, Point, Tiling};
use crate::problem::{Problem, Result};

/// The cells of a grid that lie outside its maze.
#[derive(Clone, Debug)]
pub(crate) struct Outside {
    tiling: Tiling,
    /// By index.
    is_outside: Vec<bool>,
}

impl Outside {
    pub fn from_fn(tiling: Tiling, has: impl Fn(Point) -> bool) -> Self {
        let mut is_outside = vec![false; tiling.size().buffer_len()];
        tiling.cells().for_each(|cell| is_outside[cell.index(tiling.size())] = has(cell));
        Self { tiling, is_outside }
    }

    /// The cells that can be reached from beyond the grid, through `is_free` ones alone.
    pub fn flooded(tiling: Tiling, is_free: impl Fn(Point) -> bool) -> Self {
        let is_on_border = |cell| tiling.around(cell).any(|(_, next)| next.is_none());
        let mut waiting: Vec<_> =
            tiling.cells().filter(|&cell| is_free(cell) && is_on_border(cell)).collect();
        let mut is_outside = vec![false; tiling.size().buffer_len()];
        while let Some(cell) = waiting.pop() {
            if !std::mem::replace(&mut is_outside[cell.index(tiling.size())], true) {
                waiting
                    .extend(tiling.around(cell).filter_map(|(_, next)| next).filter(|&next| is_free(next)));
            }
        }
        Self { tiling, is_outside }
    }

    /// From [`runs`](Self::runs), as a file has them.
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
                Some([first, row, len]) if (*first + *len, *row) == (x, y) => *len += 1,
                _ => runs.push([x, y, 1]),
            }
        }
        runs
    }

    /// `cell` must be in the grid.
    pub fn has(&self, cell: Point) -> bool {
        self.is_outside[cell.index(self.tiling.size())]
    }

    /// Whether a side of `cell` faces these cells, or the border.
    pub fn touches(&self, cell: Point) -> bool {
        self.tiling.around(cell).any(|(_, next)| next.is_none_or(|next| self.has(next)))
    }
}

impl AnyMaze {
    /// Whether it has the shape of an outline, and not that of its grid.
    pub fn has_outline(&self) -> bool {
        self.annotations.outline.is_some()
    }

    /// Whether `cell` lies outside the outer wall: beyond the grid or the outline, or round an
    /// inverted mask. A picture shows that last kind as a mask, unless it has doors.
    pub fn is_outside(&self, cell: Point) -> bool {
        let outside = || {
            self.annotations
                .outline
                .as_deref()
                .or_else(|| self.surround.get_or_init(|| self.find_surround()).as_ref())
        };
        // A file may have been edited, and a cell that can be entered is inside.
        !self.tiling().has(cell)
            || self.is_solid(cell)
                && outside().is_some_and(|outside| outside.has(cell))
                && cell != self.entry
                && !self.exits.contains(&cell)
    }

    /// The solid cells round an inverted mask. In a file with no settings, they are told by an endpoint
    /// that only they part from the border.
    fn find_surround(&self) -> Option<Outside> {
        let is_inverted =
            self.annotations.origin.as_ref().map(|(origin, _)| origin.keys.contains_key(key::MASK_INVERT));
        if is_inverted == Some(false) || self.is_tile_map() {
            return None;
        }
        let surround = Outside::flooded(self.tiling(), |cell| self.is_solid(cell));
        let needs_it =
            |cell| surround.touches(cell) && self.tiling().around(cell).all(|(_, next)| next.is_some());
        (is_inverted.is_some() || needs_it(self.entry) || needs_it(self.exit())).then_some(surround)
    }
}
