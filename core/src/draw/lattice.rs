//! A maze of squares as a lattice of (2w+1) by (2h+1) tiles: cells at odd places, walls and posts between.

use super::tiles::TileLayout;
use super::{Tile, Tiles};
use crate::maze::{Direction, Side, Sides};

impl Tiles {
    /// The size of the lattice: how many cells, walls and posts it has across and down.
    #[inline]
    pub(super) fn lattice(&self) -> (usize, usize) {
        (2 * self.size.width + 1, 2 * self.size.height + 1)
    }

    /// The entry, an exit or the head, if one stands at a place.
    #[inline]
    pub(crate) fn mark(&self, x: usize, y: usize) -> Option<Tile> {
        let is_cell = x % 2 == 1 && y % 2 == 1;
        if !is_cell {
            return None;
        }
        self.mark_of(self.cell_at(x, y)?)
    }

    /// Whether a mark or the path may lie in row `y` of the lattice. The path is sought with no early exit,
    /// which compiles to vector instructions.
    #[cfg(feature = "formats")]
    pub(super) fn may_have_mark_or_path(&self, y: usize) -> bool {
        let row = (y / 2).min(self.size.height - 1);
        let cells = self.size.row(row);
        !self.doors.is_empty()
            || self.entry.into_iter().chain(self.head).any(|cell| cells.contains(&cell))
            || self.exits.has_any_in(&cells)
            || self.path.row(row).iter().fold(false, |any, sides| any | !sides.is_empty())
    }

    /// The sides of a place's tile that the path crosses.
    #[inline]
    pub(crate) fn path_sides(&self, x: usize, y: usize) -> Sides {
        // Past the last row or column, this is a cell of the border. A path leads there out of a window.
        let (width, height) = self.lattice();
        let crossed =
            if x < width && y < height { self.path[self.size.index(x / 2, y / 2)] } else { Sides::NONE };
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

    /// The ground at a place: what lies under the path and the marks. Outside the lattice lies floor.
    #[inline]
    pub(crate) fn ground_at(&self, x: usize, y: usize) -> Tile {
        if x > 2 * self.size.width || y > 2 * self.size.height {
            return Tile::Floor;
        }
        // Past the last row or column, this is a cell of the border.
        let cell = self.size.index(x / 2, y / 2);
        let is_border = self.is_border(x, y);
        if is_border && self.layout == TileLayout::Map {
            // A map has no frame, so its edge is what lies just inside.
            return self.ground_at(x.clamp(1, 2 * self.size.width - 1), y.clamp(1, 2 * self.size.height - 1));
        }
        let is_in_column_of_cells = x % 2 == 1;
        let is_in_row_of_cells = y % 2 == 1;
        if is_in_column_of_cells && is_in_row_of_cells {
            self.grounds[cell]
        } else if self.is_door(x, y) {
            Tile::Floor
        } else if is_in_column_of_cells {
            self.side(cell, Direction::North, is_border)
        } else if is_in_row_of_cells {
            self.side(cell, Direction::West, is_border)
        } else if self.is_among(cell, Tile::Outside) {
            Tile::Outside
        } else if is_border {
            Tile::Wall
        } else {
            self.post(cell)
        }
    }

    /// The index of the cell at a place, or of the cell whose north wall, west wall or top left post that is.
    #[inline]
    fn cell_at(&self, x: usize, y: usize) -> Option<usize> {
        (x / 2 < self.size.width && y / 2 < self.size.height).then(|| self.size.index(x / 2, y / 2))
    }

    /// The tile between `cell` and its neighbour on that `side`. A passage takes on the ground of its cells,
    /// so that a coloured area has no stripes.
    #[inline]
    fn side(&self, cell: usize, side: Direction, is_border: bool) -> Tile {
        let other = side.beyond(cell, self.size);
        let is_open = self.cells[cell].has(side) | self.cells[other].has(side.opposite());
        match (is_open, self.grounds[cell], self.grounds[other]) {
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

    /// Whether all four cells round the post at the top left of `cell` have this `ground`.
    #[inline]
    fn is_among(&self, cell: usize, ground: Tile) -> bool {
        let above = cell - self.size.stride();
        [cell, cell - 1, above, above - 1].iter().all(|&around| self.grounds[around] == ground)
    }

    /// The post at the top left of `cell`. If no wall meets it, it is left out.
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
