//! The tile at each place of a drawing, whichever way its cells are laid out.

use super::tiles::TileLayout;
use super::{Tile, Tiles, dots};
use crate::maze::{Point, tile_of};

impl Tiles {
    /// How many tiles it has across and down.
    #[inline]
    pub fn extent(&self) -> (usize, usize) {
        match self.layout {
            TileLayout::Map => (self.size.width, self.size.height),
            TileLayout::Lattice => self.lattice(),
            TileLayout::Dots => dots::extent(self.tiling()),
        }
    }

    /// The tile at the centre of `cell`.
    pub fn centre(&self, cell: Point) -> (usize, usize) {
        match self.layout {
            TileLayout::Map => cell.into(),
            TileLayout::Lattice => tile_of(cell).into(),
            TileLayout::Dots => dots::centre(self.tiling(), cell),
        }
    }

    /// How many tiles a row has.
    #[inline]
    pub fn width(&self) -> usize {
        self.extent().0
    }

    /// How many rows of tiles it has.
    #[inline]
    pub fn height(&self) -> usize {
        self.extent().1
    }

    /// The tiles of one row.
    pub fn row(&self, y: usize) -> impl Iterator<Item = Tile> {
        (0..self.width()).map(move |x| self.at(x, y))
    }

    /// What shows at a place, where a path or a mark fills its whole tile.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Tile {
        let (x, y) = match self.layout {
            TileLayout::Map => tile_of(Point { x, y }).into(),
            TileLayout::Lattice => (x, y),
            TileLayout::Dots => return dots::at(self, x, y),
        };
        if let Some(mark) = self.mark(x, y) {
            mark
        } else if self.path_sides(x, y).is_empty() {
            self.ground_at(x, y)
        } else {
            Tile::Path
        }
    }
}
