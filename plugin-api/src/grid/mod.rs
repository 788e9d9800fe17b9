//! The grid that an algorithm carves.

mod bits;
pub(crate) mod captions;
mod cell;
mod ends;
mod floor;
mod hints;
mod items;
mod linked;
mod marks;
mod rows;
mod scan;
mod walk;
mod walls;

use std::cell::Cell as Shared;
use std::ffi::c_void;

pub use cell::Cell;
pub(crate) use linked::Linked;
pub use rows::Row;
pub use walls::ShuffledWalls;

use crate::exchange::Exchange;
use crate::job::{Job, RecordFn};
use crate::layout::{self, PASSAGES, SOLID, VISITED, step};
use crate::memory::prefer_huge_pages;
use crate::stop::cell_is_outside;
use crate::{Dir, Dirs};

/// Open and solid cells, with every wall standing at first unless it is for an [add-on](crate::AddOn). The
/// open cells are all connected.
///
/// The border and the mask are both solid, and no query returns a solid cell, so an algorithm
/// tests for neither. When the host is animating, each change is recorded in its step log.
///
/// The cells may be squares, hexagons or any other shape, with up to eight neighbours. An algorithm
/// that names a direction or carves by rows is declined on any but [squares](Self::is_square).
///
/// Methods panic, at the line that called them, when given a cell that lies outside the grid.
#[derive(Debug)]
pub struct Grid<'a> {
    bytes: &'a [Shared<u8>],
    stride: usize,
    /// How many bytes lie between the solid top and bottom rows.
    inner_len: usize,
    /// `inner_len` on squares, and 0 on other grids. So the one comparison in [`square`](Self::square)
    /// fails both for a cell outside the grid and for every cell of another grid.
    square_len: usize,
    linked: &'a Linked<'a>,
    /// From a square cell to its neighbour, for each direction.
    offsets: [isize; 4],
    height: usize,
    entry: Cell,
    /// A host of ABI 1.0 doesn't say where the exit is.
    knows_exits: bool,
    exchange: &'a mut Exchange,
    cell_count: usize,
    log: Option<(RecordFn, *mut c_void)>,
}

impl<'a> Grid<'a> {
    /// # Safety
    ///
    /// `job` must keep the promises on its fields for as long as the grid lives.
    #[inline]
    pub(crate) unsafe fn new(
        job: &Job,
        knows_exits: bool,
        linked: &'a Linked<'a>,
        exchange: &'a mut Exchange,
    ) -> Self {
        let stride = job.width as usize + 1;
        let height = job.height as usize;
        let len = (height + 2) * stride + 1;
        Self {
            // SAFETY: the job lends this many bytes, and `Shared<u8>` has the layout of `u8`.
            bytes: unsafe { std::slice::from_raw_parts(job.cells.cast(), len) },
            stride,
            inner_len: height * stride,
            square_len: if job.layout == layout::NUMBER { height * stride } else { 0 },
            linked,
            offsets: [-stride.cast_signed(), 1, stride.cast_signed(), -1],
            height,
            entry: Cell(job.entry),
            knows_exits,
            exchange,
            cell_count: job.cell_count as usize,
            log: job.record.map(|record| (record, job.log)),
        }
    }

    /// Whether the cells are plain squares in rows, so that the compass directions mean something.
    #[inline]
    pub fn is_square(&self) -> bool {
        self.square_len != 0
    }

    /// As [`Generator::decline`](crate::Generator::decline), for an algorithm that finds out only while it
    /// carves that this maze can't be made. It should then return.
    pub fn decline(&mut self, reason: impl Into<String>) {
        self.exchange.declined = Some(reason.into());
    }

    /// How many open cells there are. A spanning tree has one passage fewer.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// A table with room for one `value` for each cell, to be indexed by [`Cell::index`].
    pub fn table<T: Clone>(&self, value: T) -> Vec<T> {
        let mut table = Vec::with_capacity(self.table_len());
        prefer_huge_pages(&mut table);
        table.resize(self.table_len(), value);
        table
    }

    /// How many items a [`table`](Self::table) has.
    pub(crate) fn table_len(&self) -> usize {
        self.bytes.len()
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
        match self.square(cell) {
            Some(square) => Dirs::of_compass(square.byte().get() & PASSAGES),
            None => self.linked.passages(cell),
        }
    }

    /// The open cell next to `cell`, if there is one that way.
    #[inline]
    #[track_caller]
    pub fn neighbour(&self, cell: Cell, dir: Dir) -> Option<Cell> {
        let Some(square) = self.square(cell) else { return self.linked.neighbour(cell, dir) };
        if square.beside(dir).get() & SOLID != 0 {
            // This keeps the test a branch. The processor predicts it, and so can take a walk's next step
            // before this byte has loaded.
            std::hint::cold_path();
            return None;
        }
        Some(self.step(cell, dir))
    }

    /// The cell next to `cell`, for a direction that the grid itself gave.
    #[inline]
    #[track_caller]
    pub fn step(&self, cell: Cell, dir: Dir) -> Cell {
        if !self.is_square() {
            std::hint::cold_path();
            return self.linked.step(cell, dir);
        }
        Cell(cell.0.wrapping_add(self.offsets[dir.index()] as u32))
    }

    /// Removes the wall between `cell` and its neighbour, visits both, and returns the neighbour.
    #[inline]
    #[track_caller]
    pub fn carve(&mut self, cell: Cell, dir: Dir) -> Cell {
        const OPENED: [u8; 4] = [VISITED | 1, VISITED | 2, VISITED | 4, VISITED | 8];
        let next = match self.square(cell) {
            Some(square) => {
                square.byte().update(|byte| byte | OPENED[dir.index()]);
                square.beside(dir).update(|byte| byte | OPENED[dir.opposite().index()]);
                self.step(cell, dir)
            }
            None => self.linked.set_wall(cell, dir, true),
        };
        self.record(step::CARVE, cell, dir);
        next
    }

    /// Builds the wall between `cell` and its neighbour.
    #[inline]
    #[track_caller]
    pub fn build(&mut self, cell: Cell, dir: Dir) {
        match self.square(cell) {
            Some(square) => {
                square.byte().update(|byte| byte & !dir.bit());
                square.beside(dir).update(|byte| byte & !dir.opposite().bit());
            }
            None => _ = self.linked.set_wall(cell, dir, false),
        }
        self.record(step::BUILD, cell, dir);
    }

    /// Removes every wall between two open cells, for algorithms that then [`build`](Self::build).
    pub fn open_all(&mut self) {
        for cell in self.cells() {
            match self.square(cell) {
                Some(square) => square.byte().update(|byte| byte | self.neighbours(cell).compass_bits()),
                None => self.linked.open_around(cell),
            }
        }
        self.record(step::OPEN_ALL, self.entry, Dir::NORTH);
    }

    #[inline]
    fn record(&self, kind: u8, cell: Cell, dir: Dir) {
        self.record_numbers(kind, cell.0, dir.number());
    }

    /// Records a step whose numbers need not be a cell and a direction.
    #[inline]
    fn record_numbers(&self, kind: u8, cell: u32, dir: u8) {
        if let Some((record, log)) = self.log {
            std::hint::cold_path();
            // SAFETY: the job promises that `record` may be called with `log`.
            unsafe { record(log, kind, cell, dir) };
        }
    }

    /// The directions whose neighbour has `wanted` in the bits of `mask`.
    #[inline]
    #[track_caller]
    fn neighbours_where(&self, cell: Cell, mask: u8, wanted: u8) -> Dirs {
        let Some(square) = self.square(cell) else { return self.linked.neighbours_where(cell, mask, wanted) };
        let stride = self.stride.cast_signed();
        let matches = |offset| u8::from(square.near(offset).get() & mask == wanted);
        let north_and_east = matches(-stride) + 2 * matches(1);
        let south_and_west = matches(stride) + 2 * matches(-1);
        Dirs::of_compass(north_and_east + 4 * south_and_west)
    }

    /// The flags of `cell`, which on squares hold its passages too.
    #[inline]
    #[track_caller]
    fn byte(&self, cell: Cell) -> &Shared<u8> {
        match self.square(cell) {
            Some(square) => square.byte(),
            None => self.linked.flags(cell),
        }
    }

    /// `cell` as a square, or `None` on other grids. Panics if it lies outside a square grid.
    #[inline]
    #[track_caller]
    fn square(&self, cell: Cell) -> Option<Square<'_>> {
        if cell.index().wrapping_sub(self.stride) < self.square_len {
            Some(Square { grid: self, index: cell.index() })
        } else {
            std::hint::cold_path();
            if self.is_square() { cell_is_outside() } else { None }
        }
    }
}

/// A cell of a square grid. One bounds check has covered it and its four neighbours.
#[derive(Clone, Copy)]
struct Square<'g> {
    grid: &'g Grid<'g>,
    index: usize,
}

impl<'g> Square<'g> {
    #[inline]
    fn byte(self) -> &'g Shared<u8> {
        self.near(0)
    }

    #[inline]
    fn beside(self, dir: Dir) -> &'g Shared<u8> {
        self.near(self.grid.offsets[dir.index()])
    }

    /// `offset` is at most one stride either way.
    #[inline]
    fn near(self, offset: isize) -> &'g Shared<u8> {
        // SAFETY: the cell is at least one stride from both ends of the buffer.
        unsafe { &*self.grid.bytes.as_ptr().add(self.index).offset(offset) }
    }
}
