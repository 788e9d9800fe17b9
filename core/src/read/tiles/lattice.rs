//! Makes a maze of a map. Either each tile becomes a cell, or the map is a lattice of 2w+1 by 2h+1 tiles.
//!
//! In a lattice, a tile is a cell if both of its coordinates are odd, a post if both are even, and otherwise
//! the wall or the passage between two cells.

use std::sync::Arc;

use super::MarkedMap;
use crate::formats::InputFormat;
use crate::maze::{Cells, Direction, FloorMap, ParsedMaze, Point, Size, SourceTiles, checked_size, tile_of};
use crate::problem::{Problem, Result};
use crate::read::marks::{Gap, Marks};

/// Whether `tile` would be a cell in a lattice.
pub(crate) fn is_cell_tile(tile: Point) -> bool {
    tile.x & tile.y & 1 == 1
}

impl MarkedMap {
    /// The first tile that keeps this from being a lattice, and why.
    pub fn lattice_misfit(&self) -> Option<(Point, String)> {
        let map = &self.map;
        let Size { width, height } = self.map.size();
        if width % 2 == 0 || height % 2 == 0 || (width / 2) * (height / 2) < 2 {
            let message =
                format!("it is {width} by {height} blocks, and a maze of w by h cells takes 2w+1 by 2h+1");
            return Some((Point { x: 0, y: height - 1 }, message));
        }
        let is_border = |Point { x, y }| x == 0 || y == 0 || x == width - 1 || y == height - 1;
        let is_off_grid = |&tile: &Point| {
            let is_open = |side| map.is_floor(tile.step(side)) || !tile.step(side).is_in(map.size());
            let [north, east, south, west] = Direction::ALL.map(is_open);
            match (tile.x % 2, tile.y % 2) {
                (1, 1) => false,
                // An open tile between two cells must lead to both.
                (1, _) => !(north && south),
                (_, 1) => !(east && west),
                // A post may be missing, unless that joins cells that nothing else does.
                _ => is_border(tile) || north == south && east == west && north != east,
            }
        };
        let mut open_walls_and_posts = (0..height).flat_map(|y| {
            (0..width)
                .map(move |x| Point { x, y })
                .filter(move |&tile| !is_cell_tile(tile) && map.row(y)[tile.x])
        });
        if let Some(tile) = open_walls_and_posts.find(is_off_grid) {
            let message = "this passage lies off the grid; \
                           cells stand at every second block, with their walls between them";
            return Some((tile, message.into()));
        }
        let between_cells = |mark: &&Point| !is_cell_tile(**mark) && !is_border(**mark);
        let shares_cell = |goal: &&Point| {
            self.starts.first().is_some_and(|&start| self.cell_of(start) == self.cell_of(**goal))
        };
        let astray = self
            .starts
            .iter()
            .chain(&self.goals)
            .find(between_cells)
            .or_else(|| self.goals.iter().find(shares_cell));
        astray.map(|&mark| (mark, "this mark stands between two cells, or shares one with the start".into()))
    }

    /// The cell that a tile of a lattice lies in or opens into.
    pub(super) fn cell_of(&self, Point { x, y }: Point) -> Point {
        Point {
            x: (x / 2).min(self.map.size().width / 2 - 1),
            y: (y / 2).min(self.map.size().height / 2 - 1),
        }
    }

    /// The cells that the map has as a lattice. A side is open if its own tile is floor.
    pub(super) fn lattice_cells(&self) -> Result<Cells, Problem> {
        let map = &self.map;
        let Size { width, height } = self.map.size();
        let mut cells = Cells::closed(checked_size(width / 2, height / 2)?);
        for y in 0..height / 2 {
            let above = map.row(2 * y);
            let here = map.row(2 * y + 1);
            let below = map.row(2 * y + 2);
            for (x, sides) in (1..).step_by(2).zip(cells.row_mut(y)) {
                for (side, is_open) in
                    Direction::ALL.into_iter().zip([above[x], here[x + 1], below[x], here[x - 1]])
                {
                    sides.set(side, is_open);
                }
            }
        }
        Ok(cells)
    }

    /// Makes a maze of cells with walls between them. The map must have no [misfit](Self::lattice_misfit).
    pub fn into_lattice(self, mut marks: Marks) -> Result<ParsedMaze, Problem> {
        let mut parsed = ParsedMaze::of_cells(self.lattice_cells()?);
        marks.starts.extend(self.starts.iter().map(|&tile| self.cell_of(tile)));
        marks.goals.extend(self.goals.iter().map(|&tile| self.cell_of(tile)));
        marks.assign_endpoints(&mut parsed);

        // A path is drawn from the tile where each endpoint was marked, or else from a gap beside its cell.
        // Each gap serves only one endpoint.
        let mut gaps: Vec<_> =
            parsed.gaps().into_iter().map(|(cell, side)| (cell, tile_of(cell).step(side))).collect();
        let mut gap_of = |endpoint: Point, marks: &[Point]| {
            let fits = |&(cell, gap): &(Point, Point)| {
                cell == endpoint && (marks.is_empty() || marks.contains(&gap))
            };
            let at = gaps.iter().position(fits)?;
            let (_, gap) = gaps.remove(at);
            Some(gap)
        };
        let way_in = parsed.entry.and_then(|entry| gap_of(entry, &self.starts));
        let ways_out = parsed.exits.iter().filter_map(|&exit| gap_of(exit, &self.goals)).collect();
        let source_tiles = Some(SourceTiles::Lattice { map: Arc::new(self.map), way_in, ways_out });
        parsed.annotations.source_tiles = source_tiles;
        Ok(ParsedMaze { format: InputFormat::Blocks, ..parsed })
    }

    /// Makes a maze with a cell for each tile.
    pub fn into_tiles(self, mut marks: Marks) -> ParsedMaze {
        let mut parsed = ParsedMaze::of_cells(self.map.cells());
        let is_marked = |tile: &Point| {
            self.starts
                .iter()
                .chain(self.goals.first())
                .any(|mark| mark.x.abs_diff(tile.x) + mark.y.abs_diff(tile.y) <= 1)
        };
        // A gap may be several tiles wide, and its middle tile stands for it.
        let gaps: Vec<_> = gaps_in(&self.map)
            .into_iter()
            .filter(|tiles| !tiles.iter().any(is_marked))
            .map(|tiles| tiles[tiles.len() / 2])
            .map(|cell| Gap { cell, place: cell.into() })
            .collect();
        marks.starts = self.starts;
        marks.goals = self.goals;
        marks.assign_endpoints_among(&gaps, &mut parsed);
        parsed.annotations.source_tiles = Some(SourceTiles::Map(Arc::new(self.map)));
        ParsedMaze { format: InputFormat::Tiles, ..parsed }
    }
}

/// Each run of floor in the border, by the reading order of its first tile. A border that is more
/// floor than wall has none, as nothing then stands out as a way in.
fn gaps_in(map: &FloorMap) -> Vec<Vec<Point>> {
    let right = map.size().width - 1;
    let bottom = map.size().height - 1;
    let north = (0..right).map(|x| (x, 0));
    let east = (0..bottom).map(|y| (right, y));
    let south = (1..=right).rev().map(|x| (x, bottom));
    let west = (1..=bottom).rev().map(|y| (0, y));
    let mut border: Vec<_> = north.chain(east).chain(south).chain(west).map(Point::from).collect();
    if 2 * border.iter().filter(|&&tile| map.is_floor(tile)).count() > border.len() {
        return Vec::new();
    }
    // The ring of border tiles is made to start at a wall, so that its two ends don't cut a gap in two.
    let first_wall = border.iter().position(|&tile| !map.is_floor(tile)).unwrap_or(0);
    border.rotate_left(first_wall);
    let leads_in = |gap: &&[Point]| {
        let is_inner = |Point { x, y }| (1..right).contains(&x) && (1..bottom).contains(&y);
        gap.iter()
            .flat_map(|tile| Direction::ALL.map(|side| tile.step(side)))
            .any(|tile| is_inner(tile) && map.is_floor(tile))
    };
    let mut gaps: Vec<Vec<_>> =
        border.split(|&tile| !map.is_floor(tile)).filter(leads_in).map(Vec::from).collect();
    gaps.sort_by_key(|gap| gap.iter().map(|tile| (tile.y, tile.x)).min());
    gaps
}
