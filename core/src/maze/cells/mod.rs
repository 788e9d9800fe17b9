//! The one owner of a maze's bytes. A byte is a cell, laid out as plugins see it: row by row, inside
//! a solid border, so that nothing tests for an edge. A cell is named by its index.

mod regions;
mod routes;
mod sides;

use std::ops::{Index, IndexMut, Range};

pub(crate) use self::regions::Region;
pub(crate) use self::routes::Routes;
pub(crate) use self::sides::Sides;
use crate::maze::{Direction, Point, Size};

/// The open sides of each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    size: Size,
    /// The high four bits are clear.
    bytes: Vec<u8>,
}

impl Cells {
    /// With every wall standing.
    pub fn closed(size: Size) -> Self {
        Self { size, bytes: vec![0; size.buffer_len()] }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every index, those of the border too, which has no open side.
    pub fn indexes(&self) -> Range<usize> {
        0..self.bytes.len()
    }

    /// The open sides of `cell`, or none if it lies outside.
    #[inline]
    pub fn at(&self, cell: Point) -> Sides {
        if cell.is_in(self.size) { self[cell.index(self.size)] } else { Sides::NONE }
    }

    /// Opens or closes a wall from both sides.
    #[inline]
    pub fn set_wall(&mut self, cell: usize, side: Direction, is_open: bool) {
        let other = side.beyond(cell, self.size);
        self[cell].set(side, is_open);
        self[other].set(side.opposite(), is_open);
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[Sides] {
        &self.all()[self.size.row(y)]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [Sides] {
        let row = self.size.row(y);
        &mut self.all_mut()[row]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Sides]> {
        (0..self.size.height).map(|y| self.row(y))
    }

    /// The cell at each index.
    #[inline]
    pub fn all(&self) -> &[Sides] {
        // SAFETY: `Sides` is a transparent byte.
        unsafe { std::slice::from_raw_parts(self.bytes.as_ptr().cast(), self.bytes.len()) }
    }

    #[inline]
    fn all_mut(&mut self) -> &mut [Sides] {
        // SAFETY: `Sides` is a transparent byte.
        unsafe { std::slice::from_raw_parts_mut(self.bytes.as_mut_ptr().cast(), self.bytes.len()) }
    }

    /// Stands for the size and the walls. Frozen, as it decides how a data set is split.
    pub fn fingerprint(&self) -> u128 {
        xxhash_rust::xxh3::xxh3_128_with_seed(&self.bytes, self.size.width as u64)
    }

    /// The cells within `reach` of `focus` as text, with any wall that only one side has marked.
    pub fn draw_around(&self, focus: Point, reach: usize) -> String {
        mazehost_plugin_api::harness::draw_around(self.size, &self.bytes, focus.into(), reach)
    }
}

impl Index<usize> for Cells {
    type Output = Sides;

    #[inline]
    fn index(&self, cell: usize) -> &Sides {
        &self.all()[cell]
    }
}

impl IndexMut<usize> for Cells {
    #[inline]
    fn index_mut(&mut self, cell: usize) -> &mut Sides {
        &mut self.all_mut()[cell]
    }
}
