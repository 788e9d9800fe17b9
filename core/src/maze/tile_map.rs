//! Mazes that are made of tiles, each of which is wall or floor.

use std::sync::Arc;

use crate::maze::{AnyMaze, Cells, Direction, Point, Routes, Side, Sides, Size, checked_size};
use crate::problem::{Problem, Result};

/// A rectangle of tiles, each of which is floor or wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FloorMap {
    size: Size,
    /// Row by row.
    is_floor: Vec<bool>,
    /// Whether its tiles are the pixels of a picture.
    pub has_pixels: bool,
}

impl FloorMap {
    /// With floor everywhere.
    pub fn open(width: usize, height: usize) -> Result<Self, Problem> {
        Ok(Self {
            size: checked_size(width, height)?,
            is_floor: vec![true; width * height],
            has_pixels: false,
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

    /// A cell for each tile, with a passage between any two of floor.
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
                let open = [above[x], east, below[x], west].into_iter().zip(0..);
                *sides = Sides::from_bits(
                    open.fold(0, |bits, (is_open, side)| bits | u8::from(is_open & here[x]) << side),
                );
            }
        }
        cells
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
        /// The gaps in the border at which the way begins and ends, where the file says so.
        way_in: Option<Point>,
        ways_out: Vec<Point>,
    },
}

/// The tile of a cell in a lattice.
pub(crate) fn tile_of(cell: Point) -> Point {
    Point { x: 2 * cell.x + 1, y: 2 * cell.y + 1 }
}

fn are_adjacent(one: Point, other: Point) -> bool {
    Direction::ALL.into_iter().any(|side| one.step(side) == other)
}

impl AnyMaze {
    /// Whether it is a map in which each cell is a tile, so that its walls are solid cells.
    pub fn is_tile_map(&self) -> bool {
        self.tile_map().is_some()
    }

    /// Whether it is a [tile map](Self::is_tile_map) of the pixels of a picture that has no square grid.
    /// Its way through means something, but its counts of dead ends and loops don't.
    #[doc(hidden)]
    pub fn is_pixel_map(&self) -> bool {
        self.tile_map().is_some_and(|map| map.has_pixels)
    }

    pub(crate) fn tile_map(&self) -> Option<&FloorMap> {
        if let Some(SourceTiles::Map(map)) = &self.annotations.source_tiles { Some(map) } else { None }
    }

    /// Whether the file that it was read from is made of tiles, be they its cells or a lattice of them.
    #[doc(hidden)]
    pub fn has_tiles(&self) -> bool {
        self.annotations.source_tiles.is_some()
    }

    /// The fewest moves from tile to tile, if it [has tiles](Self::has_tiles) and there is a way.
    #[doc(hidden)]
    pub fn tile_length(&self) -> Option<usize> {
        let SourceTiles::Lattice { map, way_in, ways_out } = self.annotations.source_tiles.as_ref()? else {
            return self.solution().map(<[_]>::len);
        };
        let gaps_at = |exit| ways_out.iter().copied().filter(move |&gap| are_adjacent(gap, tile_of(exit)));
        let ends = self.exits.iter().map(|&exit| gaps_at(exit).next().unwrap_or(tile_of(exit)));
        let mut ends: Vec<_> = ends.map(|end| end.index(map.size) as u32).collect();
        ends.sort_unstable();
        let start = way_in.unwrap_or(tile_of(self.entry)).index(map.size);
        let mut moves = 0..;
        Routes::from(map.cells()).flood(start, |ring| {
            moves.next().filter(|_| ring.iter().any(|tile| ends.binary_search(tile).is_ok()))
        })
    }

    /// The tiles that `path` covers from the entry, if the maze [has tiles](Self::has_tiles).
    #[doc(hidden)]
    pub fn tiles_along(&self, path: &[Side]) -> Vec<Point> {
        let (way_in, ways_out) = match &self.annotations.source_tiles {
            None => return Vec::new(),
            Some(SourceTiles::Map(_)) => return self.along(self.entry, path).collect(),
            Some(SourceTiles::Lattice { way_in, ways_out, .. }) => (*way_in, ways_out),
        };
        let doubled: Vec<_> = path.iter().flat_map(|side| [side.compass(); 2]).collect();
        let mut tiles: Vec<_> = way_in.into_iter().chain(tile_of(self.entry).along(&doubled)).collect();
        let last = tiles[tiles.len() - 1];
        tiles.extend(ways_out.iter().find(|&&gap| are_adjacent(gap, last)));
        tiles
    }
}
