//! Quick answers for the usual part of a large picture of squares: bare floor, walls and posts.
//!
//! Each gives the same answer as [`Tiles::ground_at`], which a test checks. The loops are tuned.

use crate::draw::{Tile, Tiles};
use crate::maze::Direction::{East, North, South, West};

impl Tiles {
    /// The [number](Tile::number) of the ground at each place of row `y` of the lattice.
    pub(super) fn ground_row(&self, y: usize, numbers: &mut Vec<u8>) {
        let (width, height) = self.lattice();
        let general = |x| self.ground_at(x, y).number();
        let is_bare = |row| self.grounds[self.size.row(row)].iter().all(|&ground| ground == Tile::Floor);
        numbers.clear();
        let is_border = y == 0 || y + 1 == height;
        if is_border || !self.doors.is_empty() || !is_bare((y - 1) / 2) || !is_bare(y / 2) {
            numbers.extend((0..width).map(general));
            return;
        }
        let floor = Tile::Floor.number();
        let wall = Tile::Wall.number();
        let number = |is_open: bool| if is_open { floor } else { wall };
        let row = self.cells.row(y / 2);
        let above = self.cells.row((y - 1) / 2);
        numbers.resize(width, floor);
        // After the west border, each cell has two tiles: itself and its east wall in a row of cells, or its
        // north wall and the post east of that in a row of walls.
        let pairs = numbers[1..].as_chunks_mut().0.iter_mut();
        if y % 2 == 1 {
            pairs.zip(row).for_each(|([_, east], cell)| *east = number(cell.has(East)));
        } else {
            // The last cell has no next one. Any will do, as its post is the border, which is set below.
            let cells = row.iter().zip(above).zip(row[1..].iter().chain(&row[..1]));
            for ([north, post], ((cell, over), next)) in pairs.zip(cells) {
                *north = number(cell.has(North));
                *post = number(next.has(North) & next.has(West) & over.has(South) & over.has(East));
            }
        }
        numbers[0] = general(0);
        numbers[width - 1] = general(width - 1);
    }

    /// Whether the ground between two posts is a wall.
    #[inline]
    pub(super) fn has_wall(&self, x: usize, y: usize) -> bool {
        let cell = self.size.index(x / 2, y / 2);
        if self.is_border(x, y) || !self.doors.is_empty() || self.grounds[cell] != Tile::Floor {
            return self.ground_at(x, y) == Tile::Wall;
        }
        !self.cells[cell].has(if x % 2 == 1 { North } else { West })
    }
}

#[cfg(all(test, feature = "bundled"))]
mod tests {
    use crate::draw::Style;
    use crate::mask::Outline;
    use crate::maze::Maze;

    #[test]
    fn the_quick_answers_are_the_general_ones() {
        let builder = Maze::builder().size(21, 17).seed(1);
        let builders = [
            builder.clone().loops(0.7),
            builder.clone().algorithm("dungeon"),
            builder.outline(Outline::Heart),
        ];
        let gaps = Maze::read("+  +--+\n S    |\n+--+  +\n|   E  \n+--+  +\n".as_bytes()).unwrap();
        let map = Maze::read("S...\n....\n.##.\n...E\n".as_bytes()).unwrap();
        for maze in builders.map(|builder| builder.build().unwrap()).into_iter().chain([gaps, map]) {
            let tiles = Style::default().tiles(&maze);
            let mut row = Vec::new();
            for y in 0..tiles.lattice().1 {
                tiles.ground_row(y, &mut row);
                for (x, &number) in row.iter().enumerate() {
                    assert_eq!(number, tiles.ground_at(x, y).number(), "{x},{y}");
                    assert!(
                        (x + y) % 2 == 0
                            || tiles.has_wall(x, y) == (tiles.ground_at(x, y) == super::Tile::Wall)
                    );
                }
            }
        }
    }
}
