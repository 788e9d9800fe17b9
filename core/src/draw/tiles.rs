//! A maze at one moment, as tiles. Squares have a [lattice](super::lattice) of them, and other grids
//! [finer dots](super::dots).
//!
//! A place shows a mark if it has one, or else the path, or else its ground, such as floor or wall.

use super::Tile;
use super::tile::HEAT_LEVELS;
use crate::maze::{AnyMaze, Cells, Exits, Point, Routes, Side, Size, Tiling, Visit, Walls};

/// A maze as it is drawn at one moment: a rectangle with a [`Tile`] at each place. Its [`Tiling`] is only
/// the grid of the maze's cells, and says nothing of walls or marks.
///
/// On squares, cell `x,y` is the tile at `2x+1,2y+1`, but in a [tile map](AnyMaze::is_tile_map) it is the
/// tile `x,y`.
#[derive(Clone)]
#[doc(hidden)]
pub struct Tiles {
    pub(super) size: Size,
    /// The open sides of each cell, including any gaps in the border.
    pub(super) cells: Cells,
    /// The sides of each cell that the path crosses.
    pub(super) path: Cells,
    /// The ground of the cell at each index: what lies under its path and its marks.
    pub(super) grounds: Vec<Tile>,
    /// The sides of the outer wall that are drawn open.
    pub(super) doors: Vec<(Point, Side)>,
    pub(super) entry: Option<usize>,
    pub(super) exits: Exits,
    /// The index of the cell where an algorithm or a solver is at work.
    pub(super) head: Option<usize>,
    pub(super) layout: TileLayout,
    pub(super) shows_items: bool,
}

/// How the cells of a maze become tiles.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TileLayout {
    /// Each cell is a whole tile, with nothing between them.
    Map,
    /// Each cell, each wall and each post is a tile.
    Lattice,
    /// The tiles are dots of a drawing.
    Dots,
}

impl Tiles {
    /// The tiles of `maze`, with `path` laid from its entry. A maze with an outline gets doors, and no other
    /// does until [`with_doors`](Self::with_doors) is called.
    pub fn new(maze: &AnyMaze, path: &[Side]) -> Self {
        let mut tiles = Self::of(
            maze.cells_with_gaps().into_owned(),
            maze.marked_entry().map(|entry| entry.index(maze.size())),
            Exits::new(maze.marked_exits(), maze.size()),
        );
        if let Some(map) = maze.tile_map() {
            tiles.layout = TileLayout::Map;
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
        tiles.set_path(maze.entry, path, true);
        tiles
    }

    pub(super) fn of(cells: Cells, entry: Option<usize>, exits: Exits) -> Self {
        let size = cells.size();
        let grounds = cells
            .all()
            .iter()
            .map(|sides| if sides.is_empty() { Tile::Solid } else { Tile::Floor })
            .collect();
        let layout = match cells.tiling().look().walls {
            Walls::Lattice => TileLayout::Lattice,
            Walls::RoundLines | Walls::SquareLines | Walls::Corridors(_) => TileLayout::Dots,
        };
        Self {
            size,
            path: cells.blank(),
            cells,
            grounds,
            doors: Vec::new(),
            entry,
            exits,
            head: None,
            layout,
            shows_items: false,
        }
    }

    /// The same with walls between the cells, even if they are those of a tile map.
    #[must_use]
    pub fn into_lattice(mut self) -> Self {
        for ground in self.grounds.iter_mut().filter(|ground| **ground == Tile::Wall) {
            *ground = Tile::Solid;
        }
        if self.layout == TileLayout::Map {
            self.layout = TileLayout::Lattice;
        }
        self
    }

    /// Draws `path` from `start`, or rubs it out. It may turn back on itself, but must stay inside the maze.
    pub fn set_path(&mut self, start: Point, path: &[Side], is_drawn: bool) {
        for (cell, &side) in self.cells.along(start.index(self.size), path).zip(path) {
            self.path.set_wall(cell, side, is_drawn);
        }
    }

    /// Draws the stretches of a path that a window shows.
    pub(super) fn set_visits(&mut self, visits: &[Visit]) {
        for visit in visits {
            for side in visit.way_in.into_iter().chain(visit.way_out) {
                self.path.set_wall(visit.cell.index(self.size), side, true);
            }
        }
    }

    /// Draws each move of `path` from `start`, or rubs it out if it is drawn. It must stay inside the maze.
    pub fn toggle_path(&mut self, start: Point, path: &[Side]) {
        for (cell, &side) in self.cells.along(start.index(self.size), path).zip(path) {
            self.path.set_wall(cell, side, !self.path[cell].has(side));
        }
    }

    /// Shades each cell by its distance from the entry of `maze`.
    pub fn heat(&mut self, maze: &AnyMaze) {
        let mut routes = Routes::from(maze.cells.clone());
        let entry = maze.entry.index(self.size);
        let (_, greatest_distance) = routes.farthest(entry);
        let farthest = greatest_distance.max(1) as u64;
        routes.flood_all(entry, |ring, distance| {
            let shade = Tile::Heat((distance as u64 * u64::from(HEAT_LEVELS - 1) / farthest) as u8);
            for &cell in ring {
                self.grounds[cell as usize] = shade;
            }
        });
    }

    /// Changes what lies under the path and the marks of `cell`, which must be inside the maze.
    pub fn paint(&mut self, cell: Point, ground: Tile) {
        self.grounds[cell.index(self.size)] = ground;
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

    /// The head, the entry or an exit, if one stands in the cell at this index.
    #[inline]
    pub(super) fn mark_of(&self, cell: usize) -> Option<Tile> {
        if self.head == Some(cell) {
            Some(Tile::Head)
        } else if self.entry == Some(cell) {
            Some(Tile::Entry)
        } else {
            self.exits.contains(cell).then_some(Tile::Exit)
        }
    }
}
