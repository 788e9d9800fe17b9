//! Which cells of a grid are open.

use std::ops::Range;
use std::sync::Arc;

use super::{Links, Malformed, Size, StepLog};
use crate::exchange::Exchange;
use crate::extras::LinkTables;
use crate::grid::Linked;
use crate::job::{Extras, Job};
use crate::layout::{self, PASSAGES, SOLID};
use crate::memory::prefer_huge_pages;
use crate::{Dir, Grid};

/// A grid with its mask, before any carving.
///
/// Its size fits a [`Job`], its open cells lie inside the border, and its links are of the same size.
/// Plugins rely on all that in place of bounds checks, so it is checked when a board is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    runs: Vec<Range<u32>>,
    cell_count: usize,
    /// `None` on squares.
    links: Option<Arc<Links>>,
}

impl Board {
    /// A board whose open cells are `runs`: ranges of the buffer, in order, each within one row.
    ///
    /// # Panics
    ///
    /// Where [`try_from_runs`](Self::try_from_runs) fails.
    pub fn from_runs(size: Size, runs: impl IntoIterator<Item = Range<usize>>) -> Self {
        Self::try_from_runs(size, runs).unwrap_or_else(|error| panic!("{error}"))
    }

    /// As [`from_runs`](Self::from_runs), for runs that come from outside the program.
    ///
    /// # Errors
    ///
    /// If the size is too large, or a run is out of order or leaves its row.
    pub fn try_from_runs(
        size: Size,
        runs: impl IntoIterator<Item = Range<usize>>,
    ) -> Result<Self, Malformed> {
        size.checked_buffer_len()?;
        let mut board = Self { size, runs: Vec::new(), cell_count: 0, links: None };
        let mut rows = (0..size.height).map(|y| size.row(y));
        // The part of the current row that lies after the last run.
        let mut rest_of_row = 0..0;
        for run in runs.into_iter().filter(|run| !run.is_empty()) {
            while run.end > rest_of_row.end {
                rest_of_row = rows.next().ok_or(Malformed::MisplacedRun)?;
            }
            if run.start < rest_of_row.start {
                return Err(Malformed::MisplacedRun);
            }
            rest_of_row.start = run.end;
            board.cell_count += run.len();
            board.runs.push(run.start as u32..run.end as u32);
        }
        Ok(board)
    }

    /// A board whose open cells are those that `is_open` accepts, given the column and the row.
    ///
    /// # Panics
    ///
    /// If the size is too large.
    pub fn from_fn(size: Size, mut is_open: impl FnMut(usize, usize) -> bool) -> Self {
        size.checked_buffer_len().unwrap_or_else(|error| panic!("{error}"));
        let mut runs: Vec<Range<usize>> = Vec::new();
        for y in 0..size.height {
            let mut start = 0;
            for end in (0..size.width).filter(|&x| !is_open(x, y)).chain([size.width]) {
                if start < end {
                    runs.push(size.index(start, y)..size.index(end, y));
                }
                start = end + 1;
            }
        }
        Self::from_runs(size, runs)
    }

    /// The same open cells, as neighbours by these links, or as squares if there are none.
    ///
    /// # Panics
    ///
    /// If the links were made for another size.
    #[must_use]
    pub fn with_links(self, links: Option<Arc<Links>>) -> Self {
        let is_same_size = links.as_ref().is_none_or(|links| links.size() == self.size);
        assert!(is_same_size, "{}", Malformed::OtherSize);
        Self { links, ..self }
    }

    /// Which cells are neighbours, unless they are squares.
    pub fn links(&self) -> Option<&Arc<Links>> {
        self.links.as_ref()
    }

    /// The bytes of the buffer that a plugin is given.
    pub fn buffer_len(&self) -> usize {
        let bytes_per_cell = if self.links.is_some() { 2 } else { 1 };
        bytes_per_cell * self.size.buffer_len()
    }

    /// The direction that has this number in a log.
    pub fn dir(&self, number: u8) -> Dir {
        if self.links.is_some() { Dir::from_slot(number) } else { Dir::from_bits(number.into()) }
    }

    /// The index that lies in the direction of this number from the cell at `index`.
    #[inline]
    pub fn beyond(&self, index: usize, number: u8) -> usize {
        match &self.links {
            Some(links) => links.beyond(index, number),
            None => index.wrapping_add_signed(self.size.offsets()[usize::from(number % 4)]),
        }
    }

    /// The passages in a buffer of this board, as a bit for each direction of each index.
    pub fn passages(&self, cells: &[u8]) -> impl Iterator<Item = u8> {
        let bits = if self.links.is_some() { u8::MAX } else { PASSAGES };
        cells[cells.len() - self.size.buffer_len()..].iter().map(move |cell| cell & bits)
    }

    /// The passages of one index in a buffer of this board.
    pub(super) fn passages_at(&self, cells: &[u8], index: usize) -> u8 {
        if self.links.is_some() { cells[self.size.buffer_len() + index] } else { cells[index] & PASSAGES }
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

    /// [`is_open`](Self::is_open) for each index, which is quicker where many are asked for.
    pub fn open_table(&self) -> Vec<bool> {
        let mut table = vec![false; self.size.buffer_len()];
        self.runs().for_each(|run| table[run].fill(true));
        table
    }

    /// Replaces the contents of `cells` with an uncarved grid.
    pub fn reset(&self, cells: &mut Vec<u8>) {
        cells.clear();
        cells.reserve_exact(self.buffer_len());
        prefer_huge_pages(cells);
        for run in self.runs() {
            cells.resize(run.start, SOLID);
            cells.resize(run.end, 0);
        }
        cells.resize(self.size.buffer_len(), SOLID);
        cells.resize(self.buffer_len(), 0);
    }

    /// Lends `cells` to `edit` as a [`Grid`], so that the host changes a maze as a plugin does.
    ///
    /// The buffer may hold anything. Its border is first marked [`SOLID`], and stays so, because
    /// [`verify`](super::verify) and plugins in C overwrite that bit.
    ///
    /// # Panics
    ///
    /// Unless `cells` has the [length](Self::buffer_len) of this board's buffer.
    pub fn edit<T>(
        &self,
        cells: &mut [u8],
        entry: usize,
        log: Option<&mut StepLog>,
        edit: impl FnOnce(&mut Grid) -> T,
    ) -> T {
        self.lend(cells, entry, log, &mut Exchange::default(), edit)
    }

    /// As [`edit`](Self::edit), and the grid has the exits, the items and the solution of `exchange`.
    pub(super) fn lend<T>(
        &self,
        cells: &mut [u8],
        entry: usize,
        log: Option<&mut StepLog>,
        exchange: &mut Exchange,
        edit: impl FnOnce(&mut Grid) -> T,
    ) -> T {
        self.assert_fits(cells);
        self.seal_border(cells);
        let job = self.job(cells, entry, log);
        let tables = self
            .links()
            .map(|links| LinkTables { shapes: links.shapes().as_ptr(), offsets: links.offsets() });
        // SAFETY: the buffer has the right length and a solid border, the links were checked when they
        // were made, and all that the job and the tables point to stays borrowed for this whole call.
        let linked = unsafe { Linked::of(&job, tables) };
        // SAFETY: the same.
        edit(&mut unsafe { Grid::new(&job, true, &linked, exchange) })
    }

    pub(super) fn assert_fits(&self, cells: &[u8]) {
        assert_eq!(cells.len(), self.buffer_len(), "the buffer must fit the board");
    }

    /// Marks the border solid, which is all that keeps a random walk inside the buffer.
    fn seal_border(&self, cells: &mut [u8]) {
        let stride = self.size.stride();
        let (top, rest) = cells[..self.size.buffer_len()].split_at_mut(stride);
        let (rows, bottom) = rest.split_at_mut(self.size.height * stride);
        let seal = |byte: &mut u8| *byte |= SOLID;
        top.iter_mut().for_each(seal);
        rows.iter_mut().step_by(stride).for_each(seal);
        bottom.iter_mut().for_each(seal);
    }

    /// Extras with the links and nothing else. They are valid while the board stays borrowed.
    pub(super) fn extras(&self) -> Extras {
        let links = self.links.as_deref();
        Extras {
            shapes: links.map_or(std::ptr::null(), |links| links.shapes().as_ptr()),
            offsets: links.map_or(std::ptr::null(), |links| links.offsets().as_ptr()),
            offset_count: links.map_or(0, |links| links.offsets().len() as u32),
            ..Extras::default()
        }
    }

    /// A job with no options and no randomness. It is valid while its arguments stay borrowed, if the
    /// border of `cells` is solid.
    pub(super) fn job(&self, cells: &mut [u8], entry: usize, log: Option<&mut StepLog>) -> Job {
        self.assert_fits(cells);
        Job {
            layout: if self.links.is_some() { layout::LINKED } else { layout::NUMBER },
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn scans_find_the_cells_that_asking_each_would() {
        let mut rng = Rng::new(1);
        for round in 0..200 {
            let size = Size { width: 3 + rng.below(20), height: 1 + rng.below(4) };
            let rings = |x: usize, y| {
                std::array::from_fn(|slot| match slot {
                    5 => Some(((x + 1) % size.width, y)),
                    7 => Some(((x + size.width - 1) % size.width, y)),
                    _ => None,
                })
            };
            let links = (round % 2 == 1).then(|| Arc::new(Links::from_fn(size, rings)));
            let board = Board::from_fn(size, |x, y| (x, y) != (1, 1)).with_links(links);
            let mut buffer = vec![];
            board.reset(&mut buffer);
            board.edit(&mut buffer, size.index(0, 0), None, |grid| {
                for (cell, dir) in grid.shuffled_walls(&mut rng).take(rng.below(size.width * size.height)) {
                    grid.carve(cell, dir);
                }
                assert!(grid.dead_ends().eq(grid.cells().filter(|&cell| grid.passages(cell).len() == 1)));
                assert!(grid.unvisited_cells().eq(grid.cells().filter(|&cell| !grid.is_visited(cell))));
            });
        }
    }
}
