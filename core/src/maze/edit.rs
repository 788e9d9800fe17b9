//! Changes to a finished maze.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::{AnyMaze, Direction, Item, Maze, Point, Side, SourceTiles, vet_items};
use crate::key;
use crate::problem::{Problem, Result};

/// # Changing a maze
///
/// After a change, the [solution](Self::solution), the [stats](Self::stats) and every picture are those of
/// the changed maze. It has no [seed](Self::seed) and no [history](Self::history) any more, as those would
/// give the maze as it was. Its [notices](Self::notices) stay, and still tell of how it was made or read.
/// A call that fails, or that has nothing to change, leaves all as it is.
impl AnyMaze {
    /// Removes the wall on that `side` of `cell`. On squares, a side is a [`Direction`].
    ///
    /// The passage leads to the [neighbour](Self::neighbour) on that side. So on a weave it may pass under a
    /// bridge, and [`Side::UP`] opens only stairs that are there. No bridge or stairs are ever added.
    ///
    /// # Errors
    ///
    /// If `cell` is outside the grid or has no neighbour on that side, or the maze is a tile map.
    pub fn open_wall(&mut self, cell: impl Into<Point>, side: impl Into<Side>) -> Result<()> {
        self.set_wall(cell.into(), side.into(), true)
    }

    /// Builds the wall on that `side` of `cell`. That may leave the maze with no solution.
    ///
    /// # Errors
    ///
    /// If `cell` is outside the grid, or the maze is a tile map.
    pub fn close_wall(&mut self, cell: impl Into<Point>, side: impl Into<Side>) -> Result<()> {
        self.set_wall(cell.into(), side.into(), false)
    }

    /// Moves the entry.
    ///
    /// # Errors
    ///
    /// If `entry` is outside the grid, or is a wall of a tile map.
    pub fn set_entry(&mut self, entry: impl Into<Point>) -> Result<()> {
        let entry = entry.into();
        self.vet_endpoint(key::ENTRY, entry)?;
        if entry != self.entry {
            self.entry = entry;
            if let Some(SourceTiles::Lattice { way_in, .. }) = &mut self.annotations.source_tiles {
                *way_in = None;
            }
            self.note_change();
        }
        Ok(())
    }

    /// Puts one exit or several in place of those that it has. The solution leads to the nearest.
    ///
    /// # Errors
    ///
    /// If there are none, or one is outside the grid or is a wall of a tile map.
    pub fn set_exits(&mut self, exits: impl IntoIterator<Item: Into<Point>>) -> Result<()> {
        let mut seen = HashSet::new();
        let exits: Vec<Point> = exits.into_iter().map(Into::into).filter(|&exit| seen.insert(exit)).collect();
        if exits.is_empty() {
            return Err(Problem::malformed("a maze needs an exit").remedy("give at least one").into());
        }
        for &exit in &exits {
            self.vet_endpoint(key::EXIT, exit)?;
        }
        if exits != self.exits {
            self.exits = exits;
            if let Some(SourceTiles::Lattice { ways_out, .. }) = &mut self.annotations.source_tiles {
                ways_out.clear();
            }
            self.note_change();
        }
        Ok(())
    }

    /// Puts these items in place of those that it has.
    ///
    /// # Errors
    ///
    /// If one lies outside the grid or has more than a line of text, or there are locks of over 16 texts, or
    /// over 100 keys and locks.
    pub fn set_items(&mut self, items: impl IntoIterator<Item = Item>) -> Result<()> {
        let items: Vec<_> = items.into_iter().collect();
        vet_items(&items, self.tiling())?;
        if items != self.annotations.items {
            self.annotations.items = items;
            self.note_change();
        }
        Ok(())
    }

    fn set_wall(&mut self, cell: Point, side: Side, is_open: bool) -> Result<()> {
        self.tiling().vet_cell("cell", cell)?;
        if self.is_tile_map() {
            let problem =
                Problem::conflict("the walls of a tile map are whole tiles, and not sides of cells");
            return Err(problem.remedy("use `Maze::set_tile`").into());
        }
        let is_inner = self.neighbour(cell, side).is_some();
        let gap = self.gaps.iter().position(|&(at, way)| at == cell && Side::from(way) == side);
        let was_open = if is_inner { self.cells.at(cell).has(side) } else { gap.is_some() };
        if is_open == was_open {
            return Ok(());
        }
        if is_inner {
            self.cells.set_wall(cell.index(self.size()), side, is_open);
        } else if let Some(gap) = gap {
            self.gaps.remove(gap);
        } else {
            let problem = Problem::conflict(format!("{cell} has no neighbour on that side"));
            let remedy = "choose an inner wall; `Style::doors` opens the outer one in a picture";
            return Err(problem.remedy(remedy).into());
        }
        // Tiles that it was read from would show the wall as it was.
        self.annotations.source_tiles = None;
        self.note_change();
        Ok(())
    }

    /// Refuses a cell that can't be an endpoint of this maze. `role` is "entry" or "exit".
    pub(super) fn vet_endpoint(&self, role: &'static str, cell: Point) -> Result<(), Problem> {
        self.tiling().vet_cell(role, cell)?;
        if self.tile_map().is_some_and(|map| !map.is_floor(cell)) {
            let problem = Problem::malformed(format!("the {role} {cell} is a wall"));
            return Err(problem.remedy("choose a tile of floor; the column comes first, from 0"));
        }
        Ok(())
    }

    /// Drops what was worked out from the maze before a change, and the settings and steps that made it.
    fn note_change(&mut self) {
        self.solution = OnceLock::new();
        self.surround = OnceLock::new();
        self.history = None;
        self.annotations.origin = None;
    }
}

/// # Changing a maze
///
/// ```
/// # use mazehost_core as mazehost;
/// use mazehost::Maze;
///
/// let mut maze = Maze::builder().seed(1).build()?;
/// let first_move = maze.solution().expect("a generated maze has one")[0];
///
/// maze.close_wall(maze.entry(), first_move)?;
/// assert_eq!(maze.solution(), None);
///
/// maze.open_wall(maze.entry(), first_move)?;
/// maze.set_exits([maze.entry().step(first_move)])?;
/// assert_eq!(maze.stats().solution_length, Some(1));
/// # Ok::<(), mazehost::Error>(())
/// ```
impl Maze {
    /// As [`AnyMaze::open_wall`].
    ///
    /// # Errors
    ///
    /// The same.
    pub fn open_wall(&mut self, cell: impl Into<Point>, side: Direction) -> Result<()> {
        self.0.open_wall(cell, side)
    }

    /// As [`AnyMaze::close_wall`].
    ///
    /// # Errors
    ///
    /// The same.
    pub fn close_wall(&mut self, cell: impl Into<Point>, side: Direction) -> Result<()> {
        self.0.close_wall(cell, side)
    }

    /// As [`AnyMaze::set_entry`].
    ///
    /// # Errors
    ///
    /// The same.
    pub fn set_entry(&mut self, entry: impl Into<Point>) -> Result<()> {
        self.0.set_entry(entry)
    }

    /// As [`AnyMaze::set_exits`].
    ///
    /// # Errors
    ///
    /// The same.
    pub fn set_exits(&mut self, exits: impl IntoIterator<Item: Into<Point>>) -> Result<()> {
        self.0.set_exits(exits)
    }

    /// As [`AnyMaze::set_items`].
    ///
    /// # Errors
    ///
    /// The same.
    pub fn set_items(&mut self, items: impl IntoIterator<Item = Item>) -> Result<()> {
        self.0.set_items(items)
    }

    /// Makes one tile of a [tile map](AnyMaze::is_tile_map) a wall, or floor.
    ///
    /// # Errors
    ///
    /// If the maze is no tile map, `tile` is outside it, or an endpoint would be a wall.
    pub fn set_tile(&mut self, tile: impl Into<Point>, is_wall: bool) -> Result<()> {
        let tile = tile.into();
        let maze = &mut self.0;
        let size = maze.size();
        maze.tiling().vet_cell("tile", tile)?;
        let Some(SourceTiles::Map(map)) = &mut maze.annotations.source_tiles else {
            let problem = Problem::conflict("this maze has walls between its cells, and is no tile map");
            return Err(problem.remedy("use `open_wall` or `close_wall`").into());
        };
        if is_wall && (tile == maze.entry || maze.exits.contains(&tile)) {
            let problem = Problem::conflict(format!("{tile} is the entry or an exit, and can't be a wall"));
            return Err(problem.remedy("move that first").into());
        }
        let was_wall = !map.is_floor(tile);
        if is_wall == was_wall {
            return Ok(());
        }
        Arc::make_mut(map).row_mut(tile.y)[tile.x] = !is_wall;
        for way in Direction::ALL {
            let is_open = !is_wall && map.is_floor(tile.step(way));
            maze.cells.set_wall(tile.index(size), way, is_open);
        }
        maze.note_change();
        Ok(())
    }
}
