//! A maze with a pixel for each cell, wall and post.

use crate::maze::{Direction, Maze, Point, Size};

const WALL: [u8; 3] = [0, 0, 0];
const OPEN: [u8; 3] = [255, 255, 255];
const START: [u8; 3] = [0, 255, 0];
const END: [u8; 3] = [255, 0, 0];
const PATH: [u8; 3] = [0, 0, 255];

/// How much [`Pixels`] show. Each adds to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    /// Black walls, and white cells. A solid cell is white too, with walls all round, unless it is a wall of a
    /// tile map.
    Walls,
    /// A green entry and a red exit.
    Endpoints,
    /// A blue path.
    Solution,
}

/// Pictures of one size, one after another.
#[derive(Clone, Debug)]
pub struct Pixels {
    frame: Size,
    /// Red, green and blue, in row order.
    pub rgb: Vec<[u8; 3]>,
}

impl Pixels {
    /// No pictures yet, for mazes that fit in `frame`. A smaller one lies at the top left, with wall round it.
    pub fn new(frame: Size) -> Self {
        Self { frame, rgb: Vec::new() }
    }

    /// The columns and the rows of pixels in each picture.
    pub fn size(&self) -> Size {
        Size { width: 2 * self.frame.width + 1, height: 2 * self.frame.height + 1 }
    }

    /// Adds the picture of `maze`.
    ///
    /// # Panics
    ///
    /// If it is larger than the frame.
    pub fn push(&mut self, maze: &Maze, shown: Shown) {
        assert!(
            maze.width() <= self.frame.width && maze.height() <= self.frame.height,
            "it must fit the frame"
        );
        let Size { width, height } = self.size();
        let start = self.rgb.len();
        self.rgb.resize(start + width * height, WALL);
        let picture = &mut self.rgb[start..];
        let place = |cell: Point| (2 * cell.y + 1) * width + 2 * cell.x + 1;
        for (y, row) in maze.cells.rows().enumerate() {
            for (x, cell) in row.iter().enumerate() {
                let at = place(Point { x, y });
                picture[at] = OPEN;
                picture[at + 1] = [WALL, OPEN][usize::from(cell.has(Direction::East))];
                picture[at + width] = [WALL, OPEN][usize::from(cell.has(Direction::South))];
            }
        }
        if let Some(map) = maze.tile_map() {
            for cell in maze.tiling().cells() {
                let at = place(cell);
                picture[at] = if map.is_floor(cell) { OPEN } else { WALL };
                // A tile map has no posts, so one amid four tiles of floor would be a wall that isn't there.
                let opposite = cell.step(Direction::East).step(Direction::South);
                if picture[at + 1] == OPEN && picture[at + width] == OPEN && map.is_floor(opposite) {
                    picture[at + width + 1] = OPEN;
                }
            }
        }
        if shown == Shown::Solution {
            let mut last = place(maze.entry());
            for at in maze.path().map(place) {
                // The pixel between two cells is the open wall that joins them.
                picture[last.midpoint(at)] = PATH;
                picture[at] = PATH;
                last = at;
            }
        }
        if shown >= Shown::Endpoints {
            picture[place(maze.entry())] = START;
            picture[place(maze.exit())] = END;
        }
    }

    /// Shows or clears a walker at `cell` of the first picture. It has the colour of the entry.
    pub fn show_walker(&mut self, cell: Point, is_there: bool) {
        let at = (2 * cell.y + 1) * self.size().width + 2 * cell.x + 1;
        self.rgb[at] = if is_there { START } else { OPEN };
    }
}
