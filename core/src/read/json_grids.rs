//! Version 2 of our own JSON, which holds the grids that are not square.

use std::sync::Arc;

use serde::Deserialize;

use crate::key;
use crate::maze::{Cells, Dimensions, GridKind, Origin, Outside, ParsedMaze, Point, Tiling};
use crate::problem::{Problem, Result};

/// Fields that aren't known are ignored, and so is `centres`, which follows from the grid.
#[derive(Deserialize)]
pub(super) struct Document {
    grid: GridKind,
    width: Option<usize>,
    height: Option<usize>,
    rings: Option<usize>,
    floors: Option<usize>,
    cells: Vec<Point>,
    passages: Vec<(usize, usize)>,
    entry: Option<Point>,
    exit: Option<Point>,
    #[serde(default)]
    more_exits: Vec<Point>,
    path: Option<Vec<Point>>,
    #[serde(default)]
    rooms: bool,
    outside: Option<Vec<[usize; 3]>>,
    seed: Option<u64>,
    settings: Option<Arc<Origin>>,
}

impl Document {
    pub fn into_parsed(self) -> Result<ParsedMaze, Problem> {
        let tiling = self.tiling()?;
        if let Some(cell) = self.cells.iter().find(|&&cell| !tiling.has(cell)) {
            return Err(Problem::malformed(format!(
                "the cell {cell} {}",
                tiling.explain_outside(cell.y as i64)
            )));
        }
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
        let cells = carved(tiling, &passages.collect::<Result<Vec<_>, _>>()?)?;
        Ok(ParsedMaze {
            isolated: self.cells.into_iter().filter(|&cell| cells.at(cell).is_empty()).collect(),
            entry: self.entry,
            exits: self.exit.into_iter().chain(self.more_exits).collect(),
            path_cells: self.path.filter(|path| !path.is_empty()),
            has_rooms: self.rooms,
            outline: self.outside.map(|runs| Outside::from_runs(tiling, &runs)).transpose()?,
            origin: self.settings.zip(self.seed),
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

fn carved(tiling: Tiling, passages: &[(Point, Point)]) -> Result<Cells, Problem> {
    let size = tiling.size();
    let mut features = vec![None; size.buffer_len()];
    let feature_for = |&(one, other): &_| tiling.overpasses()?.feature_between(tiling.bounds(), one, other);
    for (cell, feature) in passages.iter().filter_map(feature_for) {
        features[cell.index(size)] = Some(feature);
    }
    let mut cells = Cells::with_features(tiling, &features);
    for &(one, other) in passages {
        let from = one.index(size);
        let to = other.index(size);
        let link = cells
            .neighbours(from)
            .find(|&(side, next)| next == to && cells.beyond(to, side.opposite()) == from);
        let (side, _) = link.ok_or_else(|| {
            Problem::malformed(format!(
                "a passage joins {one} and {other}, which are not neighbours on this grid"
            ))
        })?;
        cells.set_wall(from, side, true);
    }
    Ok(cells)
}
