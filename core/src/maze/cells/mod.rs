//! The one owner of a maze's bytes. A byte is a cell, laid out as plugins see it: row by row, inside
//! a solid border, so that nothing tests for an edge. A cell is named by its index.

mod flood;
mod passages;
mod regions;
mod routes;
mod sides;

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use arrayvec::ArrayVec;
use mazehost_plugin_api::harness::{Board, Links};

pub(crate) use self::regions::Region;
pub(crate) use self::routes::Routes;
pub(crate) use self::sides::Sides;
use crate::maze::{Direction, Feature, Point, Side, Size, Tiling};

/// The open sides of each cell.
#[derive(Debug)]
pub(crate) struct Cells {
    tiling: Tiling,
    /// Which cells are neighbours. Plain squares need no table for that, and have `None`.
    links: Option<Arc<Links>>,
    /// A [`Sides`] for each index. On squares, the high four bits are clear.
    bytes: Vec<u8>,
}

/// The links are not compared. Those that are in use follow from the open sides, and a crossing or stairs
/// that are closed make no difference to the maze.
impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.tiling == other.tiling && self.bytes == other.bytes
    }
}

impl Cells {
    /// Squares, with every wall standing.
    pub fn closed(size: Size) -> Self {
        Self::with_features(size.into(), &[])
    }

    /// Any grid, with every wall standing. `features` is empty, or has an entry for each index.
    pub fn with_features(tiling: Tiling, features: &[Option<Feature>]) -> Self {
        Self { tiling, links: tiling.links(features), bytes: vec![0; tiling.size().buffer_len()] }
    }

    /// `board` with no inner wall, so that only its mask is solid.
    pub fn open_grid(tiling: Tiling, board: &Board, entry: usize) -> Self {
        let mut buffer = Vec::new();
        board.reset(&mut buffer);
        board.edit(&mut buffer, entry, None, |grid| {
            grid.open_all();
        });
        Routes::of_plugin(tiling, board, buffer).into_cells()
    }

    /// The same grid, with every wall standing.
    pub fn blank(&self) -> Self {
        Self { tiling: self.tiling, links: self.links.clone(), bytes: vec![0; self.bytes.len()] }
    }

    #[inline]
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.tiling.size()
    }

    /// The index of the cell on that `side`, which is in the border if there is none.
    #[inline]
    pub fn beyond(&self, cell: usize, side: Side) -> usize {
        match &self.links {
            None => side.compass().beyond(cell, self.size()),
            Some(links) => links.beyond(cell, side.number()),
        }
    }

    /// Every side that a cell of this grid may have, each with the index beyond it.
    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl DoubleEndedIterator<Item = (Side, usize)> + Clone {
        (0..self.tiling.slot_count()).map(Side::new).map(move |side| (side, self.beyond(cell, side)))
    }

    /// The sides of `cell`, clockwise, and then any stairs.
    #[inline]
    pub fn clockwise(&self, cell: usize) -> ArrayVec<Side, 8> {
        if self.links.is_none() {
            return Direction::ALL.into_iter().map(Side::from).collect();
        }
        let outline = self.tiling.around(Point::at(self.size(), cell)).map(|(side, _)| side);
        outline.chain(self.tiling.stairs().iter().copied()).collect()
    }

    /// `start`, and then each cell that `path` leads to.
    pub fn along(&self, start: usize, path: &[Side]) -> impl Iterator<Item = usize> {
        let rest = path.iter().scan(start, |at, &side| {
            *at = self.beyond(*at, side);
            Some(*at)
        });
        std::iter::once(start).chain(rest)
    }

    /// Each side between two cells that are not solid, once, whether or not it is open.
    pub fn inner_sides(&self) -> impl Iterator<Item = (usize, Side)> {
        self.indexes().filter(|&cell| !self[cell].is_empty()).flat_map(move |cell| {
            let onward =
                self.neighbours(cell).filter(move |&(_, next)| next > cell && !self[next].is_empty());
            onward.map(move |(side, _)| (cell, side))
        })
    }

    /// Each passage from a cell of row `y` to a later one, as the indexes of the two.
    pub fn onward_passages(&self, y: usize) -> Vec<[usize; 2]> {
        let mut passages = Vec::with_capacity(2 * self.size().width);
        for cell in self.size().row(y) {
            for (side, next) in self.neighbours(cell).filter(|&(_, next)| next > cell) {
                // It is taken off again if it is closed, as no processor can foresee which sides are.
                passages.push([cell, next]);
                passages.truncate(passages.len() - usize::from(!self[cell].has(side)));
            }
        }
        passages
    }

    /// The crossing in `cell`, or the stairs that lead up from it, whether or not they are open.
    pub fn feature(&self, cell: usize) -> Option<Feature> {
        let beyond = |cell, side| self.beyond(cell, side);
        self.tiling.overpasses()?.feature_at(self.tiling.bounds(), &beyond, cell)
    }

    /// Every index, including those of the border, whose cells have no open side.
    pub fn indexes(&self) -> Range<usize> {
        0..self.bytes.len()
    }

    /// The open sides of `cell`, or none if it lies outside.
    #[inline]
    pub fn at(&self, cell: Point) -> Sides {
        if cell.is_in(self.size()) { self[cell.index(self.size())] } else { Sides::NONE }
    }

    /// Opens or closes a wall from both sides.
    #[inline]
    pub fn set_wall(&mut self, cell: usize, side: impl Into<Side>, is_open: bool) {
        let side = side.into();
        let other = self.beyond(cell, side);
        self[cell].set(side, is_open);
        self[other].set(side.opposite(), is_open);
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[Sides] {
        &self.all()[self.size().row(y)]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [Sides] {
        let row = self.size().row(y);
        &mut self.all_mut()[row]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Sides]> {
        (0..self.size().height).map(|y| self.row(y))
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

    /// A hash of the size and the walls. It must never change, as it decides how a data set is split.
    pub fn fingerprint(&self) -> u128 {
        xxhash_rust::xxh3::xxh3_128_with_seed(&self.bytes, self.size().width as u64)
    }

    /// The cells within `reach` of `focus` as text. A wall that only one of its two cells has is marked.
    pub fn draw_around(&self, focus: Point, reach: usize) -> String {
        mazehost_plugin_api::harness::draw_around(self.size(), &self.bytes, focus.into(), reach)
    }
}

/// A copy asks for huge pages. It is usually made for a flood, which jumps to another row, and so to
/// another small page, with nearly every cell.
impl Clone for Cells {
    fn clone(&self) -> Self {
        let mut bytes = Vec::with_capacity(self.bytes.len());
        mazehost_plugin_api::harness::prefer_huge_pages(&mut bytes);
        bytes.extend_from_slice(&self.bytes);
        Self { tiling: self.tiling, links: self.links.clone(), bytes }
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
