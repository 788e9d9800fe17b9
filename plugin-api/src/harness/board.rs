//! Which cells are open, and where each lies in the shared buffer.

use std::ops::Range;

use super::StepLog;
use crate::Grid;
use crate::job::Job;
use crate::layout::{self, SOLID};
use crate::memory::prefer_huge_pages;

/// The size of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "host", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

/// The arithmetic of [the buffer](crate::layout).
#[doc(hidden)]
impl Size {
    /// The bytes from one row to the next.
    #[inline]
    pub const fn stride(self) -> usize {
        self.width + 1
    }

    /// The bytes in the whole buffer.
    #[inline]
    pub const fn buffer_len(self) -> usize {
        (self.height + 2) * self.stride() + 1
    }

    /// Where the cell in column `x` of row `y` lies.
    #[inline]
    pub const fn index(self, x: usize, y: usize) -> usize {
        (y + 1) * self.stride() + x + 1
    }

    /// The column and the row of the cell at `index`. The border counts as the cell nearest to it.
    #[inline]
    pub fn position(self, index: usize) -> (usize, usize) {
        ((index % self.stride()).max(1) - 1, (index / self.stride()).clamp(1, self.height) - 1)
    }

    /// Where the cells of row `y` lie.
    #[inline]
    pub const fn row(self, y: usize) -> Range<usize> {
        self.index(0, y)..self.index(self.width, y)
    }

    /// From a cell to its neighbour, clockwise from north.
    #[inline]
    pub const fn offsets(self) -> [isize; 4] {
        let stride = self.stride().cast_signed();
        [-stride, 1, stride, -1]
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A grid with its mask, before any carving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    runs: Vec<Range<u32>>,
    cell_count: usize,
}

impl Board {
    /// A board whose open cells are `runs`: ranges of the buffer, in order, each within one row.
    pub fn from_runs(size: Size, runs: impl IntoIterator<Item = Range<usize>>) -> Self {
        let runs: Vec<_> = runs
            .into_iter()
            .filter(|run| !run.is_empty())
            .map(|run| run.start as u32..run.end as u32)
            .collect();
        Self { size, cell_count: runs.iter().map(ExactSizeIterator::len).sum(), runs }
    }

    /// A board whose open cells are those that `is_open` accepts, given the column and the row.
    pub fn from_fn(size: Size, mut is_open: impl FnMut(usize, usize) -> bool) -> Self {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for y in 0..size.height {
            for index in (0..size.width).filter(|&x| is_open(x, y)).map(|x| size.index(x, y)) {
                match runs.last_mut() {
                    Some(run) if run.end == index => run.end += 1,
                    _ => runs.push(index..index + 1),
                }
            }
        }
        Self::from_runs(size, runs)
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many cells are open.
    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// The open cells, as ranges of the buffer.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
        self.runs.iter().map(|run| run.start as usize..run.end as usize)
    }

    /// Whether the byte at `index` is an open cell.
    pub fn is_open(&self, index: usize) -> bool {
        let after = self.runs.partition_point(|run| run.end as usize <= index);
        self.runs.get(after).is_some_and(|run| run.start as usize <= index)
    }

    /// Replaces the contents of `cells` with an uncarved grid.
    pub fn reset(&self, cells: &mut Vec<u8>) {
        cells.clear();
        cells.reserve_exact(self.size.buffer_len());
        prefer_huge_pages(cells);
        for run in self.runs() {
            cells.resize(run.start, SOLID);
            cells.resize(run.end, 0);
        }
        cells.resize(self.size.buffer_len(), SOLID);
    }

    /// Lends `cells` to `edit` as a [`Grid`], so that the host changes a maze as a plugin does.
    pub fn edit<T>(
        &self,
        cells: &mut [u8],
        entry: usize,
        log: Option<&mut StepLog>,
        edit: impl FnOnce(&mut Grid) -> T,
    ) -> T {
        let job = self.job(cells, entry, log);
        // SAFETY: the job points into borrows that last for this whole call.
        edit(&mut unsafe { Grid::new(&job, None) })
    }

    /// A job with no options and no randomness. It is valid while its arguments stay borrowed.
    pub(super) fn job(&self, cells: &mut [u8], entry: usize, log: Option<&mut StepLog>) -> Job {
        assert_eq!(cells.len(), self.size.buffer_len(), "the buffer must fit the board");
        Job {
            layout: layout::NUMBER,
            width: self.size.width as u32,
            height: self.size.height as u32,
            entry: entry as u32,
            cell_count: self.cell_count as u32,
            option_count: 0,
            cells: cells.as_mut_ptr(),
            options: std::ptr::dangling(),
            random: 0,
            record: log.is_some().then_some(StepLog::record),
            log: log.map_or(std::ptr::null_mut(), |log| std::ptr::from_mut(log).cast()),
        }
    }
}
