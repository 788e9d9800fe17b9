//! A maze's items, packed for the page. `core/page/data.js` is the other side.

use serde::Serialize;

use super::grid::CellNumbers;
use crate::maze::{AnyMaze, Item, Point, Tiling};

#[derive(Serialize)]
struct PackedItem<'a> {
    kind: &'a str,
    text: &'a str,
    cell: usize,
    /// The first and the last cell of each row that it covers, if it has a size.
    rows: Vec<[usize; 2]>,
}

/// A list in JSON.
pub(super) fn pack(maze: &AnyMaze, numbers: &CellNumbers) -> Vec<u8> {
    let packed = maze.items().iter().map(|item| PackedItem {
        kind: &item.kind,
        text: item.words(),
        cell: numbers.get(item.at),
        rows: rows_of(item, maze.tiling(), numbers),
    });
    serde_json::to_vec(&packed.collect::<Vec<_>>()).expect("texts and numbers are JSON")
}

fn rows_of(item: &Item, tiling: Tiling, numbers: &CellNumbers) -> Vec<[usize; 2]> {
    let Some((width, height)) = item.size else { return Vec::new() };
    let Point { x: left, y: top } = item.at;
    let ends_of_row = |y| {
        // The inner rings of a circle are short rows.
        let end = tiling.row_len(y).min(left + width);
        (left < end).then(|| [left, end - 1].map(|x| numbers.get(Point { x, y })))
    };
    (top..top + height).filter_map(ends_of_row).collect()
}
