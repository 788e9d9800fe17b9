//! What a maze that was made from tiles can tell of them.

use super::floor_map::{FloorMap, SourceTiles, tile_of};
use crate::maze::{AnyMaze, Direction, Point, Routes, Side};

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
        self.tile_map().is_some_and(|map| map.pixel_gaps.is_some())
    }

    pub(crate) fn tile_map(&self) -> Option<&FloorMap> {
        if let Some(SourceTiles::Map(map)) = &self.annotations.source_tiles { Some(map) } else { None }
    }

    /// The floor tiles of a tile map that have no floor beside them, in reading order.
    pub(crate) fn lone_floor(&self) -> impl Iterator<Item = Point> {
        self.tile_map().into_iter().flat_map(|map| {
            self.tiling().cells().filter(|&tile| map.is_floor(tile) && self.cells.at(tile).is_empty())
        })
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
        // The way ends in the gap beside an exit, or in the exit's own tile if it has no gap.
        let end_at = |&exit: &Point| {
            let gap = ways_out.iter().copied().find(|&gap| are_adjacent(gap, tile_of(exit)));
            gap.unwrap_or(tile_of(exit)).index(map.size()) as u32
        };
        let mut ends: Vec<_> = self.exits.iter().map(end_at).collect();
        ends.sort_unstable();
        let start = way_in.unwrap_or(tile_of(self.entry)).index(map.size());
        let mut moves = 0;
        Routes::from(map.cells()).flood(start, |ring| {
            if ring.iter().any(|tile| ends.binary_search(tile).is_ok()) {
                return Some(moves);
            }
            moves += 1;
            None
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
        // A move from cell to cell is two moves from tile to tile.
        let doubled: Vec<_> = path.iter().flat_map(|side| [side.compass(); 2]).collect();
        let mut tiles: Vec<_> = way_in.into_iter().chain(tile_of(self.entry).along(&doubled)).collect();
        let last = tiles[tiles.len() - 1];
        if let Some(&gap) = ways_out.iter().find(|&&gap| are_adjacent(gap, last)) {
            tiles.push(gap);
        }
        tiles
    }
}
