//! Version 2 of our own JSON, which holds the grids that are not square.

use std::sync::Arc;

use serde::Deserialize;

use crate::maze::{Cells, Feature, GridKind, Origin, Outside, ParsedMaze, Point, Tiling};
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
        let needed = |name: &str, value: Option<usize>| {
            value.ok_or_else(|| Problem::malformed(format!("a {} grid needs `{name}`", self.grid)))
        };
        let floors = if self.grid == GridKind::Floors { needed("floors", self.floors)? } else { 1 };
        match self.grid {
            GridKind::Square => Err(Problem::malformed("squares are stored as version 1, with `walls`")),
            GridKind::Circle => Tiling::circle(needed("rings", self.rings)?),
            grid => Tiling::of(grid, needed("width", self.width)?, needed("height", self.height)?, 0, floors)
                .checked(),
        }
    }
}

fn carved(tiling: Tiling, passages: &[(Point, Point)]) -> Result<Cells, Problem> {
    let size = tiling.size();
    let mut features = vec![None; size.buffer_len()];
    for (cell, feature) in passages.iter().filter_map(|&(one, other)| feature_for(tiling, one, other)) {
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

/// The crossing or the stairs that a passage between these cells would need, and where.
fn feature_for(tiling: Tiling, one: Point, other: Point) -> Option<(Point, Feature)> {
    let first = Point { x: one.x.min(other.x), y: one.y.min(other.y) };
    match (tiling.kind(), one.x.abs_diff(other.x), one.y.abs_diff(other.y)) {
        (GridKind::Weave, 0, 2) => Some((Point { y: first.y + 1, ..first }, Feature::BridgeAcross)),
        (GridKind::Weave, 2, 0) => Some((Point { x: first.x + 1, ..first }, Feature::BridgeDown)),
        (GridKind::Floors, across, 0) if across == tiling.floor_size().width => {
            Some((first, Feature::Stairs))
        }
        _ => None,
    }
}
