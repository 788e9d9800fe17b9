//! A lattice whose passages or walls are several tiles across, as in a game level.

use super::MarkedMap;
use crate::maze::{FloorMap, Point, Size, points};

/// How a lattice is widened, across and down.
pub(super) struct Stretch {
    across: Widths,
    down: Widths,
}

/// How many tiles a wall and a passage take, in one direction.
#[derive(Clone, Copy)]
struct Widths {
    wall: usize,
    passage: usize,
}

impl Widths {
    /// Measures the thinnest wall and the narrowest passage in `lines`, which are all `len` tiles long.
    /// Returns `None` if a line can't be made of those.
    fn of(lines: impl Iterator<Item = Vec<bool>>, len: usize) -> Option<Self> {
        let mut wall = len;
        let mut passage = len;
        for line in lines {
            let mut end = 0;
            for run in line.chunk_by(PartialEq::eq) {
                let is_between_walls = end > 0 && end + run.len() < len;
                end += run.len();
                if !run[0] {
                    wall = wall.min(run.len());
                } else if is_between_walls {
                    passage = passage.min(run.len());
                }
            }
        }
        (len > wall && (len - wall).is_multiple_of(wall + passage)).then_some(Self { wall, passage })
    }

    /// The row or the column of the lattice that one of the widened map comes from.
    fn source(self, place: usize) -> usize {
        let period = self.wall + self.passage;
        place / period * 2 + usize::from(place % period >= self.wall)
    }

    /// The first of the rows or the columns that one of the lattice is widened to.
    fn start(self, source: usize) -> usize {
        source / 2 * self.passage + source.div_ceil(2) * self.wall
    }
}

impl Stretch {
    /// The widths that `map` would have if it were a widened lattice.
    pub fn of(map: &FloorMap) -> Option<Self> {
        let Size { width, height } = map.size();
        let across = Widths::of((0..height).map(|y| map.row(y).to_vec()), width)?;
        let down = Widths::of((0..width).map(|x| (0..height).map(|y| map.row(y)[x]).collect()), height)?;
        Some(Self { across, down })
    }

    fn source(&self, tile: Point) -> Point {
        Point { x: self.across.source(tile.x), y: self.down.source(tile.y) }
    }

    /// The lattice that `wide` was made from, or `None` if one of its blocks is part wall and part floor.
    pub fn shrink(&self, wide: &MarkedMap) -> Option<MarkedMap> {
        let size = wide.map.size();
        let last = self.source(Point { x: size.width - 1, y: size.height - 1 });
        let mut map = FloorMap::open(last.x + 1, last.y + 1).ok()?;
        for Point { x, y } in points(map.size()) {
            map.row_mut(y)[x] = wide.map.row(self.down.start(y))[self.across.start(x)];
        }
        let is_exact = points(size).all(|tile| wide.map.is_floor(tile) == map.is_floor(self.source(tile)));
        let sources = |marks: &[Point]| marks.iter().map(|&mark| self.source(mark)).collect();
        is_exact.then(|| MarkedMap { map, starts: sources(&wide.starts), goals: sources(&wide.goals) })
    }

    /// `lattice`, widened to the size of `wide`.
    pub fn widen(&self, lattice: &FloorMap, wide: &FloorMap) -> FloorMap {
        let mut map = wide.clone();
        for tile in points(map.size()) {
            map.row_mut(tile.y)[tile.x] = lattice.is_floor(self.source(tile));
        }
        map
    }
}
