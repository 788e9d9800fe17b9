//! The grid that an algorithm carves.

mod hints;
mod marks;
mod rows;
mod scan;
mod walk;
mod walls;

use std::cell::Cell as Shared;
use std::ffi::c_void;

pub use rows::Row;
pub use walls::ShuffledWalls;

use crate::job::{Extras, Job, RecordFn};
use crate::layout::{PASSAGES, SOLID, VISITED, step};
use crate::memory::prefer_huge_pages;
use crate::run::HostTooOld;
use crate::{Dir, Dirs};

/// A place in a [`Grid`]. Cells compare in the order of [`Grid::cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u32);

impl Cell {
    /// This cell's place in a [`Grid::table`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Open and solid cells, with every wall standing at first. The open cells are all connected.
///
/// The border and the mask are both solid, and no query returns a solid cell, so an algorithm
/// tests for neither. When the host is animating, each change is recorded in its step log.
///
/// Methods panic, at the line that called them, when given a cell that lies outside the grid.
#[derive(Debug)]
pub struct Grid<'a> {
    bytes: &'a [Shared<u8>],
    stride: usize,
    /// How many bytes lie between the solid top and bottom rows.
    inner_len: usize,
    /// From a cell to its neighbour, for each direction.
    offsets: [isize; 4],
    height: usize,
    entry: Cell,
    /// Its index, or 0 if it is chosen later. A host of ABI 1.0 says neither.
    exit: Option<u32>,
    cell_count: usize,
    log: Option<(RecordFn, *mut c_void)>,
}

impl Grid<'_> {
    /// # Safety
    ///
    /// `job` must keep the promises on its fields for as long as the grid lives.
    #[inline]
    pub(crate) unsafe fn new(job: &Job, extras: Option<&Extras>) -> Self {
        let (stride, height) = (job.width as usize + 1, job.height as usize);
        let len = (height + 2) * stride + 1;
        Self {
            // SAFETY: the job lends this many bytes, and `Shared<u8>` has the layout of `u8`.
            bytes: unsafe { std::slice::from_raw_parts(job.cells.cast(), len) },
            stride,
            inner_len: height * stride,
            offsets: [-stride.cast_signed(), 1, stride.cast_signed(), -1],
            height,
            entry: Cell(job.entry),
            exit: extras.map(|extras| extras.exit),
            cell_count: job.cell_count as usize,
            log: job.record.map(|record| (record, job.log)),
        }
    }

    /// The cell where the maze is entered.
    #[inline]
    pub fn entry(&self) -> Cell {
        self.entry
    }

    /// The cell where the maze is left, or `None` if that is to be the farthest cell after carving.
    pub fn exit(&self) -> Option<Cell> {
        let exit = self.exit.unwrap_or_else(|| std::panic::resume_unwind(Box::new(HostTooOld)));
        (exit != 0).then_some(Cell(exit))
    }

    /// How many open cells there are. A spanning tree has one passage fewer.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// A table with room for one `value` for each cell, to be indexed by [`Cell::index`].
    pub fn table<T: Clone>(&self, value: T) -> Vec<T> {
        let mut table = Vec::with_capacity(self.bytes.len());
        prefer_huge_pages(&mut table);
        table.resize(self.bytes.len(), value);
        table
    }

    /// The directions in which `cell` has an open neighbour.
    #[inline]
    #[track_caller]
    pub fn neighbours(&self, cell: Cell) -> Dirs {
        self.neighbours_where(cell, SOLID, 0)
    }

    /// The directions in which `cell` has a neighbour that is not yet visited.
    #[inline]
    #[track_caller]
    pub fn unvisited(&self, cell: Cell) -> Dirs {
        self.neighbours_where(cell, SOLID | VISITED, 0)
    }

    /// The directions in which `cell` has a visited neighbour.
    #[inline]
    #[track_caller]
    pub fn visited(&self, cell: Cell) -> Dirs {
        self.neighbours_where(cell, VISITED, VISITED)
    }

    /// The directions in which `cell` has no wall.
    #[inline]
    #[track_caller]
    pub fn passages(&self, cell: Cell) -> Dirs {
        Dirs(self.byte(cell).get() & PASSAGES)
    }

    /// The open cell next to `cell`, if there is one that way.
    #[inline]
    #[track_caller]
    pub fn neighbour(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        if self.beside(cell, dir).get() & SOLID != 0 {
            // As a branch, a walk doesn't wait for each load before its next step.
            std::hint::cold_path();
            return None;
        }
        Some(self.step(cell, dir))
    }

    /// The cell next to `cell`, for a direction that the grid itself gave.
    #[inline]
    pub fn step(&self, cell: Cell, dir: Dir) -> Cell {
        Cell(cell.0.wrapping_add(self.offsets[dir.index()] as u32))
    }

    /// Removes the wall between `cell` and its neighbour, visits both, and returns the neighbour.
    #[inline]
    #[track_caller]
    pub fn carve(&mut self, cell: Cell, dir: Dir) -> Cell {
        const OPENED: [u8; 4] = [VISITED | 1, VISITED | 2, VISITED | 4, VISITED | 8];
        self.byte(cell).update(|byte| byte | OPENED[dir.index()]);
        self.beside(cell, dir).update(|byte| byte | OPENED[dir.opposite().index()]);
        self.record(step::CARVE, cell, dir);
        self.step(cell, dir)
    }

    /// Builds the wall between `cell` and its neighbour.
    #[inline]
    #[track_caller]
    pub fn build(&mut self, cell: Cell, dir: Dir) {
        self.byte(cell).update(|byte| byte & !dir.bit());
        self.beside(cell, dir).update(|byte| byte & !dir.opposite().bit());
        self.record(step::BUILD, cell, dir);
    }

    /// Removes every wall between two open cells, for algorithms that then [`build`](Self::build).
    pub fn open_all(&mut self) {
        for cell in self.cells() {
            self.byte(cell).update(|byte| byte | self.neighbours(cell).0);
        }
        self.record(step::OPEN_ALL, self.entry, Dir::NORTH);
    }

    #[inline]
    fn record(&self, kind: u8, cell: Cell, dir: Dir) {
        if let Some((record, log)) = self.log {
            std::hint::cold_path();
            // SAFETY: the job promises that `record` may be called with `log`.
            unsafe { record(log, kind, cell.0, dir.index() as u8) };
        }
    }

    /// The directions whose neighbour has `wanted` in the bits of `mask`.
    #[inline]
    #[track_caller]
    fn neighbours_where(&self, cell: Cell, mask: u8, wanted: u8) -> Dirs {
        let stride = self.stride.cast_signed();
        // Outside the closure, which would hide the caller from a panic.
        let (north, east) = (self.near(cell, -stride), self.near(cell, 1));
        let (south, west) = (self.near(cell, stride), self.near(cell, -1));
        let matches = |byte: &Shared<u8>| u8::from(byte.get() & mask == wanted);
        Dirs((matches(north) + 2 * matches(east)) + 4 * (matches(south) + 2 * matches(west)))
    }

    #[inline]
    #[track_caller]
    fn byte(&self, cell: Cell) -> &Shared<u8> {
        self.near(cell, 0)
    }

    #[inline]
    #[track_caller]
    fn beside(&self, cell: Cell, dir: Dir) -> &Shared<u8> {
        self.near(cell, self.offsets[dir.index()])
    }

    /// `offset` is at most one stride either way, so one bounds check covers all five bytes.
    #[inline]
    #[track_caller]
    fn near(&self, cell: Cell, offset: isize) -> &Shared<u8> {
        assert!(
            cell.index().wrapping_sub(self.stride) < self.inner_len,
            "a cell outside the grid was used; take only directions that the grid gave, or ask `neighbour`"
        );
        // SAFETY: the cell is at least one stride from both ends of the buffer.
        unsafe { &*self.bytes.as_ptr().add(cell.index()).offset(offset) }
    }
}
