//! A grid's cells and outlines, packed for the page. `core/page/grid.js` is the other side.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::deflated;
use crate::maze::{Edge, Point, Tiling, Walls};

/// The numbers that the page knows cells by: row by row, from 0, with none left out.
pub(super) struct CellNumbers {
    row_starts: Vec<usize>,
}

impl CellNumbers {
    pub fn of(tiling: Tiling) -> Self {
        let mut row_starts = Vec::new();
        let mut next = 0;
        for y in 0..tiling.size().height {
            row_starts.push(next);
            next += tiling.row_len(y);
        }
        Self { row_starts }
    }

    pub fn get(&self, cell: Point) -> usize {
        self.row_starts[cell.y] + cell.x
    }

    /// What must be added to the number of `from` to give that of `to`.
    pub fn between(&self, from: Point, to: Point) -> isize {
        self.get(to).wrapping_sub(self.get(from)).cast_signed()
    }
}

/// The grids of a page's mazes. Each is packed once, however many mazes have it.
#[derive(Default)]
pub(super) struct Grids(Vec<Tiling>);

impl Grids {
    /// Adds `tiling` if it is new.
    pub fn index_of(&mut self, tiling: Tiling) -> usize {
        self.0.iter().position(|&known| known == tiling).unwrap_or_else(|| {
            self.0.push(tiling);
            self.0.len() - 1
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Tiling> {
        self.0.iter().copied()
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

/// The name of each floor, and how far from the left its middle is. A single floor needs no label.
fn labels(tiling: Tiling) -> Vec<(String, f64)> {
    let count = tiling.floor_count();
    if count <= 1 {
        return Vec::new();
    }
    let width = tiling.floor_size().width;
    let across = |x| tiling.centre(Point { x, y: 0 }).0;
    let middle = |floor| f64::midpoint(across(floor * width), across((floor + 1) * width - 1));
    (0..count).map(|floor| (format!("Floor {}", floor + 1), middle(floor))).collect()
}

/// Two lists, as JSON. The first has each different outline of a cell. The second has, for each cell, the
/// number of its outline and how far its centre is from that of the cell before.
///
/// Most grids repeat a few outlines at a few distances, which deflates to next to nothing.
fn layout(tiling: Tiling) -> Vec<u8> {
    let numbers = CellNumbers::of(tiling);
    let mut outline_numbers = HashMap::new();
    let mut cells = Vec::new();
    let mut last_x = 0;
    let mut last_y = 0;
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
        let outline: Vec<_> = tiling.edges(cell).map(packed).collect();
        let next_number = outline_numbers.len().cast_signed();
        let number = *outline_numbers.entry(outline).or_insert(next_number);
        let centre_x = thousandths(x);
        let centre_y = thousandths(y);
        cells.extend([number, centre_x - last_x, centre_y - last_y]);
        last_x = centre_x;
        last_y = centre_y;
    }
    let mut outlines: Vec<_> = outline_numbers.iter().collect();
    outlines.sort_unstable_by_key(|&(_, number)| number);
    let outlines: Vec<_> = outlines.into_iter().map(|(outline, _)| outline).collect();
    serde_json::to_vec(&(outlines, cells)).expect("lists of numbers are JSON")
}

fn thousandths(measure: f64) -> isize {
    (measure * 1000.0).round() as isize
}
