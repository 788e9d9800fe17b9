//! A maze of squares as a lattice of (2w+1) by (2h+1) tiles: cells at odd places, walls and posts between.

use super::tiles::Layout;
use super::{Tile, Tiles};
use crate::maze::{Direction, Side, Sides};

impl Tiles {
    /// The cells, walls and posts of squares, across and down.
    #[inline]
    pub(super) fn lattice(&self) -> (usize, usize) {
        (2 * self.size.width + 1, 2 * self.size.height + 1)
    }

    /// The entry, an exit or the head, if one stands at a place.
    #[inline]
    pub(crate) fn mark(&self, x: usize, y: usize) -> Option<Tile> {
        self.mark_of(self.cell_at(x, y).filter(|_| x & y & 1 == 1)?)
    }

    /// Whether a mark or the path may lie in row `y` of the lattice.
    #[cfg(feature = "formats")]
    pub(super) fn may_have_figures(&self, y: usize) -> bool {
        let row = (y / 2).min(self.size.height - 1);
        let cells = self.size.row(row);
        !self.doors.is_empty()
            || [self.entry].into_iter().chain(self.head).any(|cell| cells.contains(&cell))
            || self.exits.has_any_in(&cells)
            || self.path.row(row).iter().fold(false, |any, sides| any | !sides.is_empty())
    }

    /// The sides of a place's tile that the path crosses.
    #[inline]
    pub(crate) fn path_sides(&self, x: usize, y: usize) -> Sides {
        let crossed = self.cell_at(x, y).map_or(Sides::NONE, |cell| self.path[cell]);
        let through = |side: Direction| {
            if crossed.has(side) { Sides::from_iter([side, side.opposite()]) } else { Sides::NONE }
        };
        let sides = match (x % 2, y % 2) {
            (1, 1) => crossed,
            (1, _) => through(Direction::North),
            (_, 1) => through(Direction::West),
            _ => Sides::NONE,
        };
        if self.doors.is_empty() {
            sides
        } else {
            sides.iter().chain(self.way_out(x, y).map(Side::from)).collect()
        }
    }

    #[inline]
    pub(crate) fn is_border(&self, x: usize, y: usize) -> bool {
        let right = 2 * self.size.width;
        let bottom = 2 * self.size.height;
        x <= right && y <= bottom && (x == 0 || y == 0 || x == right || y == bottom)
    }

    /// What lies under the path and the marks. Outside the lattice lies floor.
    #[inline]
    pub(crate) fn ground(&self, x: usize, y: usize) -> Tile {
        if x > 2 * self.size.width || y > 2 * self.size.height {
            return Tile::Floor;
        }
        // Past the last row or column, this is a cell of the border.
        let cell = self.size.index(x / 2, y / 2);
        let is_border = self.is_border(x, y);
        match (x % 2, y % 2) {
            // A map has no frame, so its edge is what lies just inside.
            _ if is_border && self.layout == Layout::Map => {
                self.ground(x.clamp(1, 2 * self.size.width - 1), y.clamp(1, 2 * self.size.height - 1))
            }
            (1, 1) => self.floors[cell],
            _ if self.is_door(x, y) => Tile::Floor,
            (1, _) => self.side(cell, Direction::North, is_border),
            (_, 1) => self.side(cell, Direction::West, is_border),
            _ if self.is_among(cell, Tile::Outside) => Tile::Outside,
            _ if is_border => Tile::Wall,
            _ => self.post(cell),
        }
    }

    #[inline]
    fn cell_at(&self, x: usize, y: usize) -> Option<usize> {
        (x / 2 < self.size.width && y / 2 < self.size.height).then(|| self.size.index(x / 2, y / 2))
    }

    #[inline]
    fn side(&self, cell: usize, side: Direction, is_border: bool) -> Tile {
        let other = side.beyond(cell, self.size);
        let is_open = self.cells[cell].has(side) | self.cells[other].has(side.opposite());
        match (is_open, self.floors[cell], self.floors[other]) {
            (true, ..) if is_border => Tile::Floor,
            (true, here @ Tile::Heat(_), _) => here,
            (true, here, there) if here == there => here,
            (true, Tile::Discarded, Tile::Searched) | (true, Tile::Searched, Tile::Discarded) => {
                Tile::Discarded
            }
            (true, ..) => Tile::Floor,
            (false, Tile::Solid, Tile::Solid) if !is_border => Tile::Solid,
            (false, Tile::Outside, Tile::Outside) => Tile::Outside,
            (false, ..) => Tile::Wall,
        }
    }

    /// Whether all four cells round the post at the top left of `cell` have this `floor`.
    #[inline]
    fn is_among(&self, cell: usize, floor: Tile) -> bool {
        let above = cell - self.size.stride();
        [cell, cell - 1, above, above - 1].iter().all(|&around| self.floors[around] == floor)
    }

    /// The post at the top left of `cell`.
    #[inline]
    fn post(&self, cell: usize) -> Tile {
        let opposite = cell - self.size.stride() - 1;
        let near = self.cells[cell];
        let far = self.cells[opposite];
        if near.has(Direction::North)
            & near.has(Direction::West)
            & far.has(Direction::South)
            & far.has(Direction::East)
        {
            self.side(cell, Direction::North, false)
        } else if self.is_among(cell, Tile::Solid) {
            Tile::Solid
        } else {
            Tile::Wall
        }
    }
}
