//! The cells of one block, which a plugin sees as a grid with a mask.

use mazehost_plugin_api::harness::Board;

use super::seam::{Post, Seam};
use crate::maze::{Area, Direction, Point, Size};

pub(super) struct Shape {
    /// The smallest rectangle round it.
    pub area: Area,
    /// That rectangle, with all that belongs to other blocks masked.
    pub board: Board,
    /// For each direction, its own cell at the place where that seam may have a door.
    doors: [Point; 4],
}

impl Shape {
    /// The cells that these seams enclose. They are listed clockwise, from the north.
    pub fn within([north, east, south, west]: [Seam; 4]) -> Self {
        let in_eastward = |post: Post| Point { x: post.along, y: post.across };
        let in_southward = |post: Post| Point { x: post.across, y: post.along };
        let mut upright_walls = Vec::new();
        for seam in [&west, &east] {
            upright_walls.extend(seam.walls_along().map(in_southward));
        }
        for seam in [&north, &south] {
            upright_walls.extend(seam.walls_across().map(in_eastward));
        }
        let area = between(&upright_walls);

        // Along each row, the walls take turns to start a run of its cells and to end one.
        let index = |wall: &Point| area.size.index(wall.x - area.corner.x, wall.y - area.corner.y);
        let mut ends: Vec<_> = upright_walls.iter().map(index).collect();
        ends.sort_unstable();
        let runs = ends.as_chunks().0.iter().map(|&[start, end]| start..end);

        // A post is at the top left of the cell that has its address, so two of these lie beyond their seam.
        let doors = [
            in_eastward(north.door()),
            in_southward(east.door()).step(Direction::West),
            in_eastward(south.door()).step(Direction::North),
            in_southward(west.door()),
        ];
        Self { area, board: Board::from_runs(area.size, runs), doors }
    }

    pub fn door(&self, side: Direction) -> Point {
        self.doors[side as usize]
    }

    /// Where a cell of the maze lies on the board, if it is in this block.
    pub fn index_of(&self, cell: Point) -> Option<usize> {
        let index = self.area.local(cell)?.index(self.area.size);
        self.board.is_open(index).then_some(index)
    }

    /// The cell of the maze that lies at `index` on the board.
    pub fn cell_at(&self, index: usize) -> Point {
        self.area.global(Point::at(self.area.size, index))
    }
}

/// The cells between the outermost of some upright walls, each of which is given by its upper post.
fn between(walls: &[Point]) -> Area {
    let mut least = walls[0];
    let mut most = walls[0];
    for wall in walls {
        least = Point { x: least.x.min(wall.x), y: least.y.min(wall.y) };
        most = Point { x: most.x.max(wall.x), y: most.y.max(wall.y) };
    }
    Area { corner: least, size: Size { width: most.x - least.x, height: most.y - least.y + 1 } }
}
