//! Version 2 of our own JSON, which holds the grids that are not square.

use std::sync::Arc;

use serde::Deserialize;

use crate::key;
use crate::maze::{
    Annotations, Cells, Dimensions, GridKind, Item, Origin, Outside, ParsedMaze, Point, Tiling, vet_items,
};
use crate::problem::{Problem, Result};

/// A file of version 2. Fields that aren't known are ignored, and so is `centres`, which follows from the
/// grid.
#[derive(Deserialize)]
pub(super) struct GridDocument {
    grid: GridKind,
    width: Option<usize>,
    height: Option<usize>,
    rings: Option<usize>,
    floors: Option<usize>,
    cells: Vec<Point>,
    /// Each passage joins two of `cells`, which it names by their indexes.
    passages: Vec<(usize, usize)>,
    entry: Option<Point>,
    exit: Option<Point>,
    #[serde(default)]
    more_exits: Vec<Point>,
    path: Option<Vec<Point>>,
    #[serde(default)]
    rooms: bool,
    /// The runs of cells that lie outside an outline.
    outside: Option<Vec<[usize; 3]>>,
    #[serde(default)]
    items: Vec<Item>,
    seed: Option<u64>,
    settings: Option<Arc<Origin>>,
}

impl GridDocument {
    pub fn into_parsed(self) -> Result<ParsedMaze, Problem> {
        let tiling = self.tiling()?;
        self.cells.iter().try_for_each(|&cell| tiling.vet_cell("cell", cell))?;
        let passages = self.passages.iter().map(|&(one, other)| {
            let cell = |at: usize| self.cells.get(at).copied();
            cell(one).zip(cell(other)).ok_or_else(|| {
                let count = self.cells.len();
                Problem::malformed(format!(
                    "the passage [{one},{other}] names a cell past the {count} in `cells`"
                ))
                .remedy("count them from 0")
            })
        });
        let cells = Cells::with_passages(tiling, &passages.collect::<Result<Vec<_>, _>>()?)?;
        vet_items(&self.items, tiling)?;
        Ok(ParsedMaze {
            isolated: self.cells.into_iter().filter(|&cell| cells.at(cell).is_empty()).collect(),
            entry: self.entry,
            exits: self.exit.into_iter().chain(self.more_exits).collect(),
            path_cells: self.path.filter(|path| !path.is_empty()),
            annotations: Annotations {
                origin: self.settings.zip(self.seed),
                outline: self.outside.map(|runs| Outside::from_runs(tiling, &runs)).transpose()?,
                has_rooms: self.rooms,
                source_tiles: None,
                items: self.items,
                excerpt: None,
            },
            ..ParsedMaze::of_cells(cells)
        })
    }

    fn tiling(&self) -> Result<Tiling, Problem> {
        let grid = self.grid;
        let needed = |key: &str, value: Option<usize>| match value {
            None if grid.takes(key) => Err(Problem::malformed(format!("a {grid} grid needs `{key}`"))),
            _ => Ok(value.unwrap_or_default()),
        };
        if grid == GridKind::Square {
            return Err(Problem::malformed("squares are stored as version 1, with `walls`"));
        }
        let dimensions = Dimensions {
            floors: needed(key::FLOORS, self.floors)?,
            rings: needed(key::RINGS, self.rings)?,
            width: needed(key::WIDTH, self.width)?,
            height: needed(key::HEIGHT, self.height)?,
        };
        Tiling::of(grid, dimensions).checked()
    }
}
