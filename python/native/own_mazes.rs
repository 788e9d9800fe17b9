//! Mazes from a user's own arrays, and changed copies of mazes.

use mazehost::{AnyMaze, Direction, Point, Side};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::{InputError, raise, refuse};
use crate::maze::{CellTuple, Maze};
use crate::settings::Settings;

/// The columns, the rows and the values of `array`, row by row.
fn rows_of<T: numpy::Element + Copy>(array: &PyReadonlyArray2<T>) -> (usize, usize, Vec<T>) {
    (array.shape()[1], array.shape()[0], array.as_array().iter().copied().collect())
}

#[pyfunction]
pub fn from_tiles(is_wall: PyReadonlyArray2<bool>, entry: CellTuple, exit: CellTuple) -> PyResult<Maze> {
    let (width, height, is_wall) = rows_of(&is_wall);
    let maze = mazehost::Maze::from_tiles(width, height, &is_wall, entry, exit).map_err(raise)?;
    Ok(AnyMaze::from(maze).into())
}

#[pyfunction]
pub fn from_walls(walls: PyReadonlyArray2<u8>, entry: CellTuple, exit: CellTuple) -> PyResult<Maze> {
    let (width, height, walls) = rows_of(&walls);
    let maze = mazehost::Maze::from_walls(width, height, &walls, entry, exit).map_err(raise)?;
    Ok(AnyMaze::from(maze).into())
}

/// A maze on the grid of `settings`, with that grid's usual entry and exit.
#[pyfunction]
pub fn from_passages(settings: &Settings, passages: Vec<(CellTuple, CellTuple)>) -> PyResult<Maze> {
    let tiling = settings.merged.maze.spec.tiling().map_err(raise)?;
    let [entry, exit] = tiling.corners();
    Ok(AnyMaze::from_passages(tiling, passages, entry, exit).map_err(raise)?.into())
}

/// What says which wall of a cell is meant.
#[derive(FromPyObject)]
enum Beyond {
    Direction(String),
    Neighbour(CellTuple),
}

fn side_towards(maze: &AnyMaze, cell: Point, beyond: Beyond) -> PyResult<Side> {
    match beyond {
        Beyond::Direction(_) if !maze.tiling().has_compass() => {
            Err(refuse("other", "this grid has no compass; name the cell beyond the wall"))
        }
        Beyond::Direction(name) => {
            let place =
                ["north", "east", "south", "west"].iter().position(|known| known.eq_ignore_ascii_case(&name));
            let unknown =
                || refuse("other", format!("{name:?} is unknown; choose from: north, east, south, west"));
            Ok(Direction::ALL[place.ok_or_else(unknown)?].into())
        }
        Beyond::Neighbour(other) => {
            let other = Point::from(other);
            let mut sides = maze.tiling().around(cell).map(|(side, _)| side).chain([Side::UP, Side::DOWN]);
            sides.find(|&side| maze.neighbour(cell, side) == Some(other)).ok_or_else(|| {
                InputError::new_err(format!(
                    "{cell} and {other} are no neighbours; a cell is `(x, y)`, from 0"
                ))
            })
        }
    }
}

impl Maze {
    fn changed(&self, change: impl FnOnce(&mut AnyMaze) -> mazehost::Result<()>) -> PyResult<Self> {
        let mut maze = AnyMaze::clone(&self.maze);
        change(&mut maze).map_err(raise)?;
        Ok(maze.into())
    }

    fn with_tile(&self, tile: Point, is_wall: bool) -> PyResult<Self> {
        let mut maze = self.squares()?.clone();
        maze.set_tile(tile, is_wall).map_err(raise)?;
        Ok(AnyMaze::from(maze).into())
    }
}

#[pymethods]
impl Maze {
    /// A copy with or without the wall between `cell` and `other`. In a tile map, `cell` itself is the wall.
    fn with_wall(&self, cell: CellTuple, other: Option<Beyond>, is_wall: bool) -> PyResult<Self> {
        let cell = Point::from(cell);
        if !self.maze.tiling().has(cell) {
            let message =
                format!("{cell} is outside this maze of {}; a cell is `(x, y)`, from 0", self.maze.size());
            return Err(InputError::new_err(message));
        }
        match (other, self.maze.is_tile_map()) {
            (None, true) => self.with_tile(cell, is_wall),
            (Some(_), true) => {
                Err(refuse("other", "the walls of a tile map are whole tiles; name only the tile"))
            }
            (None, false) => {
                Err(refuse("other", "a wall stands between two cells; name the one beyond it too"))
            }
            (Some(other), false) => {
                let side = side_towards(&self.maze, cell, other)?;
                if !is_wall && self.maze.neighbour(cell, side).is_none() {
                    return Err(refuse(
                        "other",
                        format!("{cell} has no neighbour there; choose an inner wall"),
                    ));
                }
                self.changed(
                    |maze| if is_wall { maze.close_wall(cell, side) } else { maze.open_wall(cell, side) },
                )
            }
        }
    }

    /// A copy with this entry, if there is one, and these exits, if there are any.
    fn with_endpoints(&self, entry: Option<CellTuple>, exits: Vec<CellTuple>) -> PyResult<Self> {
        self.changed(|maze| {
            entry.map_or(Ok(()), |entry| maze.set_entry(entry))?;
            if exits.is_empty() { Ok(()) } else { maze.set_exits(exits) }
        })
    }
}
