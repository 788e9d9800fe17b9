//! The tiles that a maze may be made from, each of which is wall or floor.

use std::sync::Arc;

use crate::maze::{Cells, PixelGaps, Point, Sides, Size, checked_size};
use crate::problem::{Problem, Result};

/// A rectangle of tiles, each of which is floor or wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FloorMap {
    size: Size,
    /// Whether each tile is floor, row by row.
    is_floor: Vec<bool>,
    /// If its tiles are the pixels of a picture, the gaps in the outer wall of the maze there.
    pub pixel_gaps: Option<PixelGaps>,
}

impl FloorMap {
    /// A map with floor everywhere.
    pub fn open(width: usize, height: usize) -> Result<Self, Problem> {
        Ok(Self {
            size: checked_size(width, height)?,
            is_floor: vec![true; width * height],
            pixel_gaps: None,
        })
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `tile` is floor. What lies outside is not.
    #[inline]
    pub fn is_floor(&self, tile: Point) -> bool {
        tile.is_in(self.size) && self.is_floor[tile.y * self.size.width + tile.x]
    }

    /// Whether each tile of row `y` is floor.
    pub fn row(&self, y: usize) -> &[bool] {
        &self.is_floor[y * self.size.width..][..self.size.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [bool] {
        &mut self.is_floor[y * self.size.width..][..self.size.width]
    }

    /// A cell for each tile, with a passage between any two floor tiles that lie side by side.
    pub fn cells(&self) -> Cells {
        let mut cells = Cells::closed(self.size);
        let Size { width, height } = self.size;
        let outside = vec![false; width];
        for y in 0..height {
            let here = self.row(y);
            let beside = |y| if y < height { self.row(y) } else { &outside };
            let above = beside(y.wrapping_sub(1));
            let below = beside(y + 1);
            for (x, sides) in cells.row_mut(y).iter_mut().enumerate() {
                let [east, west] = [x + 1, x.wrapping_sub(1)].map(|x| here.get(x) == Some(&true));
                let mut bits = 0;
                for (side, is_floor) in [above[x], east, below[x], west].into_iter().enumerate() {
                    bits |= u8::from(is_floor & here[x]) << side;
                }
                *sides = Sides::from_bits(bits);
            }
        }
        cells
    }
}

impl Cells {
    /// These squares as a tile map. Its floor is each cell that has a passage, and those at these indexes.
    pub fn as_tile_map(&self, lone_floor: &[usize]) -> SourceTiles {
        let size = self.size();
        let is_floor = self.rows().flatten().map(|sides| !sides.is_empty()).collect();
        let mut map = FloorMap { size, is_floor, pixel_gaps: None };
        for tile in lone_floor.iter().map(|&index| Point::at(size, index)) {
            map.row_mut(tile.y)[tile.x] = true;
        }
        SourceTiles::Map(map.into())
    }
}

/// The tiles that a maze was made from, and how they became its cells.
#[derive(Clone, Debug)]
pub(crate) enum SourceTiles {
    /// Each tile is a cell.
    Map(Arc<FloorMap>),
    /// Cell `x,y` is the tile `2x+1,2y+1`, and the tiles between are its walls.
    Lattice {
        map: Arc<FloorMap>,
        /// The tile of the border by which the entry is reached, if the file has a gap there.
        way_in: Option<Point>,
        /// The same for those exits that have a gap.
        ways_out: Vec<Point>,
    },
}

/// The tile of a cell in a lattice.
pub(crate) fn tile_of(cell: Point) -> Point {
    Point { x: 2 * cell.x + 1, y: 2 * cell.y + 1 }
}
