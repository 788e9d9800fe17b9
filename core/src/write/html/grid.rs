//! A grid's cells and outlines, packed for the page. `core/page/grid.js` is the other side.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::deflated;
use crate::maze::{Edge, Point, Tiling, Walls};

/// The numbers that the page knows cells by: row by row, from 0, with none left out.
pub(super) struct Numbers {
    row_starts: Vec<usize>,
}

impl Numbers {
    pub fn of(tiling: Tiling) -> Self {
        let starts = (0..tiling.size().height)
            .scan(0, |next, y| Some(std::mem::replace(next, *next + tiling.row_len(y))));
        Self { row_starts: starts.collect() }
    }

    pub fn get(&self, cell: Point) -> usize {
        self.row_starts[cell.y] + cell.x
    }

    /// What must be added to the number of `from` to give that of `to`.
    pub fn between(&self, from: Point, to: Point) -> isize {
        self.get(to).wrapping_sub(self.get(from)).cast_signed()
    }
}

pub(super) fn pack(tiling: Tiling) -> Value {
    let corridor = match tiling.look().walls {
        Walls::Corridors(share) => share,
        Walls::Lattice | Walls::RoundLines | Walls::SquareLines => 1.0,
    };
    json!({
        "size": tiling.describe_size(),
        "name": tiling.to_string(),
        "extent": tiling.extent(),
        "corridor": corridor,
        "labels": labels(tiling),
        "layout": deflated(&layout(tiling)),
    })
}

/// A name for each of several floors, and how far from the left its middle is.
fn labels(tiling: Tiling) -> Vec<(String, f64)> {
    let count = tiling.floor_count();
    let width = tiling.floor_size().width;
    let across = |x| tiling.centre(Point { x, y: 0 }).0;
    let middle = |floor| f64::midpoint(across(floor * width), across((floor + 1) * width - 1));
    (0..count).filter(|_| count > 1).map(|floor| (format!("Floor {}", floor + 1), middle(floor))).collect()
}

/// As JSON: the outlines that differ, and for each cell its outline and the way from the centre before.
/// Most grids repeat a few outlines at a few distances, which deflates to next to nothing.
fn layout(tiling: Tiling) -> Vec<u8> {
    let numbers = Numbers::of(tiling);
    let mut known = HashMap::new();
    let mut cells = Vec::new();
    let mut before = (0, 0);
    for cell in tiling.cells() {
        let (x, y) = tiling.centre(cell);
        let packed = |edge: Edge| {
            [
                isize::from(edge.side.number()),
                edge.neighbour.map_or(0, |neighbour| numbers.between(cell, neighbour)),
                thousandths(edge.from.0 - x),
                thousandths(edge.from.1 - y),
                edge.curve.map_or(0, |curve| thousandths(curve.end - curve.start)),
            ]
        };
        let count = known.len().cast_signed();
        let centre = (thousandths(x), thousandths(y));
        let outline = *known.entry(tiling.edges(cell).map(packed).collect::<Vec<_>>()).or_insert(count);
        cells.extend([outline, centre.0 - before.0, centre.1 - before.1]);
        before = centre;
    }
    let mut outlines: Vec<_> = known.iter().collect();
    outlines.sort_unstable_by_key(|&(_, number)| number);
    let outlines: Vec<_> = outlines.into_iter().map(|(outline, _)| outline).collect();
    serde_json::to_vec(&(outlines, cells)).expect("lists of numbers are JSON")
}

fn thousandths(measure: f64) -> isize {
    (measure * 1000.0).round() as isize
}
