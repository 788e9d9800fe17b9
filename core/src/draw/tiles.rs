//! A maze at one moment, as tiles. Squares have a [lattice](super::lattice) of them, and other grids
//! [finer dots](super::dots).

use super::tile::HEAT_LEVELS;
use super::{Tile, dots};
use crate::maze::{AnyMaze, Cells, Exits, Point, Routes, Side, Size, Tiling, Walls, tile_of};

/// A maze as it is drawn at one moment. On squares, cell `x,y` is the tile at `2x+1,2y+1`,
/// but in a [tile map](AnyMaze::is_tile_map) it is the tile `x,y`.
#[derive(Clone)]
#[doc(hidden)]
pub struct Tiles {
    pub(super) size: Size,
    /// With the gaps in the border.
    pub(super) cells: Cells,
    /// The sides of each cell that the path crosses.
    pub(super) path: Cells,
    /// The colour under each cell's path and marks.
    pub(super) floors: Vec<Tile>,
    /// The sides of the outer wall that are drawn open.
    pub(super) doors: Vec<(Point, Side)>,
    pub(super) entry: usize,
    pub(super) exits: Exits,
    pub(super) head: Option<usize>,
    pub(super) layout: Layout,
}

/// How the cells of a maze become tiles.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// Each cell is a whole tile, with nothing between them.
    Map,
    /// Each cell, each wall and each post is a tile.
    Lattice,
    /// The tiles are dots of a drawing.
    Dots,
}

impl Tiles {
    /// The tiles of `maze`, with `path` laid from its entry. Only an outline has [doors](Self::with_doors).
    pub fn new(maze: &AnyMaze, path: &[Side]) -> Self {
        let mut tiles = Self::of(
            maze.cells_with_gaps().into_owned(),
            maze.entry.index(maze.size()),
            Exits::new(&maze.exits, maze.size()),
        );
        if let Some(map) = maze.tile_map() {
            tiles.layout = Layout::Map;
            for cell in maze.tiling().cells() {
                tiles.paint(cell, if map.is_floor(cell) { Tile::Floor } else { Tile::Wall });
            }
        }
        for &cell in maze.exits.iter().chain([&maze.entry]) {
            tiles.paint(cell, Tile::Floor);
        }
        if maze.has_outline() {
            tiles.clear_outside(maze);
            tiles.doors = maze.doors();
        }
        tiles.toggle_path(maze.entry, path);
        tiles
    }

    pub(super) fn of(cells: Cells, entry: usize, exits: Exits) -> Self {
        let size = cells.size();
        let floors = cells
            .all()
            .iter()
            .map(|sides| if sides.is_empty() { Tile::Solid } else { Tile::Floor })
            .collect();
        let layout = match cells.tiling().look().walls {
            Walls::Lattice => Layout::Lattice,
            Walls::RoundLines | Walls::SquareLines | Walls::Corridors(_) => Layout::Dots,
        };
        Self { size, path: cells.blank(), cells, floors, doors: Vec::new(), entry, exits, head: None, layout }
    }

    /// The same with walls between the cells, even if they are those of a tile map.
    #[must_use]
    pub fn into_lattice(mut self) -> Self {
        self.floors.iter_mut().filter(|floor| **floor == Tile::Wall).for_each(|floor| *floor = Tile::Solid);
        if self.layout == Layout::Map {
            self.layout = Layout::Lattice;
        }
        self
    }

    /// Draws `path` from `start`, or rubs it out if it is drawn. It must stay inside the maze.
    pub fn toggle_path(&mut self, start: Point, path: &[Side]) {
        for (cell, &side) in self.cells.along(start.index(self.size), path).zip(path) {
            self.path.set_wall(cell, side, !self.path[cell].has(side));
        }
    }

    /// Shades each cell by its distance from the entry of `maze`.
    pub fn heat(&mut self, maze: &AnyMaze) {
        let mut routes = Routes::from(maze.cells.clone());
        let entry = maze.entry.index(self.size);
        let farthest = routes.farthest(entry).1.max(1) as u64;
        routes.flood_all(entry, |ring, distance| {
            let shade = Tile::Heat((distance as u64 * u64::from(HEAT_LEVELS - 1) / farthest) as u8);
            for &cell in ring {
                self.floors[cell as usize] = shade;
            }
        });
    }

    /// Changes what lies under the path and the marks of `cell`, which must be inside the maze.
    pub fn paint(&mut self, cell: Point, floor: Tile) {
        self.floors[cell.index(self.size)] = floor;
    }

    /// Shows the walker at `cell`, or nowhere.
    pub fn set_head(&mut self, cell: Option<Point>) {
        self.head = cell.map(|cell| cell.index(self.size));
    }

    /// Its grid.
    #[inline]
    pub fn tiling(&self) -> Tiling {
        self.cells.tiling()
    }

    /// The tiles across and down.
    #[inline]
    pub fn extent(&self) -> (usize, usize) {
        match self.layout {
            Layout::Map => (self.size.width, self.size.height),
            Layout::Lattice => self.lattice(),
            Layout::Dots => dots::extent(self.tiling()),
        }
    }

    /// The tile at the centre of `cell`.
    pub fn centre(&self, cell: Point) -> (usize, usize) {
        match self.layout {
            Layout::Map => cell.into(),
            Layout::Lattice => tile_of(cell).into(),
            Layout::Dots => dots::centre(self.tiling(), cell),
        }
    }

    /// The tiles in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.extent().0
    }

    /// The rows of tiles.
    #[inline]
    pub fn height(&self) -> usize {
        self.extent().1
    }

    /// The tiles of one row.
    pub fn row(&self, y: usize) -> impl Iterator<Item = Tile> {
        (0..self.width()).map(move |x| self.at(x, y))
    }

    /// What shows at a place, where a path or a mark fills its whole tile.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Tile {
        let (x, y) = match self.layout {
            Layout::Map => tile_of(Point { x, y }).into(),
            Layout::Lattice => (x, y),
            Layout::Dots => return dots::at(self, x, y),
        };
        self.mark(x, y)
            .unwrap_or_else(|| if self.path_sides(x, y).is_empty() { self.ground(x, y) } else { Tile::Path })
    }

    #[inline]
    pub(super) fn mark_of(&self, cell: usize) -> Option<Tile> {
        match cell {
            _ if self.head == Some(cell) => Some(Tile::Head),
            _ if self.entry == cell => Some(Tile::Entry),
            _ => self.exits.contains(cell).then_some(Tile::Exit),
        }
    }
}
