//! Mazes from a program's own walls, tiles or passages.

use std::sync::Arc;

use super::{
    Annotations, AnyMaze, Cells, FloorMap, Maze, ParsedMaze, Point, Sides, Size, SourceTiles, Tiling,
    checked_size,
};
use crate::key;
use crate::problem::{Problem, Result};

impl Maze {
    /// A maze from the walls of each cell, row by row, as [`walls`](Self::walls) gives them: the sum of
    /// 1 for north, 2 for east, 4 for south and 8 for west. A missing outer wall is a gap in the border.
    ///
    /// ```
    /// # use mazehost_core as mazehost;
    /// use mazehost::Direction::{East, South, West};
    /// use mazehost::Maze;
    ///
    /// let maze = Maze::from_walls(2, 2, &[0xD, 0x3, 0xD, 0x6], (0, 0), (0, 1))?;
    /// assert_eq!(maze.solution(), Some(&[East, South, West][..]));
    /// # Ok::<(), mazehost::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no maze can have this size, there is not one number up to 15 for each cell, two neighbours disagree
    /// on the wall between them, or an endpoint lies outside.
    pub fn from_walls(
        width: usize,
        height: usize,
        walls: &[u8],
        entry: impl Into<Point>,
        exit: impl Into<Point>,
    ) -> Result<Self> {
        let size = checked_size(width, height)?;
        vet_count(size, walls.len(), "numbers")?;
        if let Some(at) = walls.iter().position(|&number| number > 0xF) {
            let cell = Point { x: at % width, y: at / width };
            let problem =
                Problem::malformed(format!("the walls of {cell} are {}, and can be at most 15", walls[at]));
            return Err(problem.remedy("add up 1 for north, 2 for east, 4 for south and 8 for west").into());
        }
        let mut parsed = ParsedMaze::of_cells(Cells::closed(size));
        for (y, row) in walls.chunks(width).enumerate() {
            for (sides, &number) in parsed.cells.row_mut(y).iter_mut().zip(row) {
                *sides = Sides::from_walls(number);
            }
        }
        if let Some((cell, side)) = parsed.one_sided_walls().next() {
            let message = format!("only one of {cell} and {} has the wall between them", cell.step(side));
            return Err(Problem::malformed(message).remedy("give it to both cells, or to neither").into());
        }
        // No passage of a maze's cells may lead into the border, so the gaps are kept apart from them.
        let gaps = parsed.gaps();
        parsed.close_walls();
        let maze = AnyMaze::assembled(parsed.cells, Annotations::default(), entry.into(), exit.into())?;
        Ok(Self(AnyMaze { gaps, ..maze }))
    }

    /// A [tile map](AnyMaze::is_tile_map): each tile is a cell, and one can step between any two floor tiles
    /// that lie side by side. `is_wall` has a value for each tile, row by row.
    ///
    /// ```
    /// # use mazehost_core as mazehost;
    /// let rows = ["..#.", "#.#.", "#..."];
    /// let is_wall: Vec<bool> = rows.concat().chars().map(|tile| tile == '#').collect();
    /// let maze = mazehost::Maze::from_tiles(4, 3, &is_wall, (0, 0), (3, 0))?;
    /// assert_eq!(maze.stats().solution_length, Some(7));
    /// # Ok::<(), mazehost::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no maze can have this size, there is not one value for each tile, or an endpoint lies outside or
    /// on a wall.
    pub fn from_tiles(
        width: usize,
        height: usize,
        is_wall: &[bool],
        entry: impl Into<Point>,
        exit: impl Into<Point>,
    ) -> Result<Self> {
        vet_count(checked_size(width, height)?, is_wall.len(), "tiles")?;
        let mut map = FloorMap::open(width, height)?;
        for (y, row) in is_wall.chunks(width).enumerate() {
            for (is_floor, is_wall) in map.row_mut(y).iter_mut().zip(row) {
                *is_floor = !is_wall;
            }
        }
        let cells = map.cells();
        let annotations =
            Annotations { source_tiles: Some(SourceTiles::Map(Arc::new(map))), ..Annotations::default() };
        AnyMaze::assembled(cells, annotations, entry.into(), exit.into()).map(Self)
    }

    /// A maze in which every wall stands but those between these pairs of cells. For other grids, see
    /// [`AnyMaze::from_passages`].
    ///
    /// ```
    /// # use mazehost_core as mazehost;
    /// let passages = [((0, 0), (1, 0)), ((1, 0), (1, 1))];
    /// let maze = mazehost::Maze::from_passages(2, 2, passages, (0, 0), (1, 1))?;
    /// assert!(maze.solution().is_some() && maze.is_solid((0, 1)));
    /// # Ok::<(), mazehost::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no maze can have this size, a cell or an endpoint lies outside, or a pair are not neighbours.
    pub fn from_passages<P: Into<Point>>(
        width: usize,
        height: usize,
        passages: impl IntoIterator<Item = (P, P)>,
        entry: impl Into<Point>,
        exit: impl Into<Point>,
    ) -> Result<Self> {
        AnyMaze::from_passages(Size { width, height }, passages, entry, exit).map(Self)
    }
}

impl AnyMaze {
    /// A maze on any grid, in which every wall stands but those between these pairs of cells, as
    /// [`passages`](Self::passages) gives them. A weave gets a bridge wherever a passage skips a cell, and
    /// floors get stairs wherever one leads to the same cell of the next floor. Nobody can turn on a bridge,
    /// so it is no neighbour of the two cells that are joined underneath it.
    ///
    /// ```
    /// # use mazehost_core as mazehost;
    /// use mazehost::{AnyMaze, GridKind, Maze};
    ///
    /// let hexagons = Maze::builder().grid(GridKind::Hexagon).size(2, 2).spec.tiling()?;
    /// let passages = [((0, 0), (1, 0)), ((1, 0), (0, 1)), ((0, 1), (1, 1))];
    /// let maze = AnyMaze::from_passages(hexagons, passages, (0, 0), (1, 1))?;
    /// assert_eq!(maze.path().count(), 4);
    /// # Ok::<(), mazehost::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no maze can have this grid, a cell or an endpoint lies outside it, or a pair are not neighbours.
    pub fn from_passages<P: Into<Point>>(
        grid: impl Into<Tiling>,
        passages: impl IntoIterator<Item = (P, P)>,
        entry: impl Into<Point>,
        exit: impl Into<Point>,
    ) -> Result<Self> {
        let tiling = grid.into().checked()?;
        let passages: Vec<_> = passages.into_iter().map(|(one, other)| (one.into(), other.into())).collect();
        for &(one, other) in &passages {
            tiling.vet_cell("cell", one)?;
            tiling.vet_cell("cell", other)?;
        }
        let cells = Cells::with_passages(tiling, &passages)?;
        Self::assembled(cells, Annotations::default(), entry.into(), exit.into())
    }

    /// As [`new`](Self::new), for endpoints that have not been checked.
    fn assembled(cells: Cells, annotations: Annotations, entry: Point, exit: Point) -> Result<Self> {
        let maze = Self::new(cells, entry, vec![exit], annotations);
        maze.vet_endpoint(key::ENTRY, entry)?;
        maze.vet_endpoint(key::EXIT, exit)?;
        Ok(maze)
    }
}

/// Refuses `count` values unless that is one for each cell. The message calls the values `what`.
fn vet_count(size: Size, count: usize, what: &str) -> Result<(), Problem> {
    let needed = size.width * size.height;
    if count != needed {
        let problem = Problem::malformed(format!("a maze of {size} needs {needed} {what}, and not {count}"));
        return Err(problem.remedy("give one for each cell, row by row"));
    }
    Ok(())
}
