//! A maze that is not square, as a lattice of dots that are fine enough for a terminal to show its walls.

use super::{Tile, Tiles};
use crate::maze::{Edge, Feature, Point, Side, Tiling, Xy, distance_to_line};

/// The dots to a unit of length.
fn fineness(tiling: Tiling) -> f64 {
    tiling.look().terminal_dots
}

/// The dots across and down.
pub(super) fn extent(tiling: Tiling) -> (usize, usize) {
    let (width, height) = tiling.extent();
    ((width * fineness(tiling)).round() as usize + 1, (height * fineness(tiling)).round() as usize + 1)
}

/// The dot at the centre of `cell`.
pub(super) fn centre(tiling: Tiling, cell: Point) -> (usize, usize) {
    let (x, y) = tiling.centre(cell);
    ((x * fineness(tiling)).round() as usize, (y * fineness(tiling)).round() as usize)
}

/// What shows at one dot.
pub(super) fn at(tiles: &Tiles, x: usize, y: usize) -> Tile {
    let tiling = tiles.tiling();
    let size = tiles.size;
    let dot = 1.0 / fineness(tiling);
    // The place is off centre by a hair, so that a line halfway between two dots takes one of them.
    let place = ((x as f64 + 0.01) * dot, (y as f64 + 0.02) * dot);
    let mut home = None;
    for cell in tiling.cells_near(place) {
        if walls(tiles, cell, place).any(|distance| distance < dot / 2.0) {
            return Tile::Wall;
        }
        home = home.or_else(|| tiling.holds(cell, place).then_some(cell));
    }
    let Some(cell) = home else { return Tile::Floor };
    let index = cell.index(size);
    if let Some(mark) = tiles.mark_of(index).or_else(|| stairs_in(tiles, index))
        && centre(tiling, cell) == (x, y)
    {
        return mark;
    }
    if is_near_path(tiles, cell, place, dot * 0.6) { Tile::Path } else { tiles.grounds[index] }
}

/// The mark of the open stairs in the cell at `index`. A cell that has both kinds shows those that lead up.
fn stairs_in(tiles: &Tiles, index: usize) -> Option<Tile> {
    let is_open = |side| tiles.tiling().stairs().contains(&side) && tiles.cells[index].has(side);
    if is_open(Side::UP) {
        Some(Tile::StairsUp)
    } else if is_open(Side::DOWN) {
        Some(Tile::StairsDown)
    } else {
        None
    }
}

/// Whether `place` is within `reach` of the path, on its way from the centre of `cell` to a neighbour
/// or a door.
fn is_near_path(tiles: &Tiles, cell: Point, place: Xy, reach: f64) -> bool {
    let tiling = tiles.tiling();
    let crossed = tiles.path[cell.index(tiles.size)];
    if crossed.is_empty() {
        return false;
    }
    let middle = tiling.centre(cell);
    let is_near_line_to = |end| distance_to_line(place, middle, end) < reach;
    let mut neighbours =
        tiling.around(cell).filter(|&(side, _)| crossed.has(side)).filter_map(|(_, next)| next);
    if neighbours.any(|next| is_near_line_to(tiling.centre(next))) {
        return true;
    }
    let mut doors = tiling.edges(cell).filter(|edge| tiles.has_door(cell, edge.side));
    doors.any(|Edge { from, to, .. }| is_near_line_to((from.0.midpoint(to.0), from.1.midpoint(to.1))))
}

/// How far `place` is from each wall of `cell`.
fn walls(tiles: &Tiles, cell: Point, place: Xy) -> impl Iterator<Item = f64> {
    let tiling = tiles.tiling();
    let index = cell.index(tiles.size);
    let is_solid = |cell: Point| tiles.grounds[cell.index(tiles.size)] == Tile::Solid;
    let is_outside = |cell: Point| tiles.grounds[cell.index(tiles.size)] == Tile::Outside;
    let bridge = tiles.cells.feature(index).filter(|&feature| feature != Feature::Stairs);
    tiling.edges(cell).filter_map(move |edge| {
        // The outer wall belongs to the cells inside it.
        if is_outside(cell) || tiles.has_door(cell, edge.side) {
            return None;
        }
        let is_open = tiles.cells[index].has(edge.side);
        let Some(next) = edge.neighbour else { return Some(edge.distance(place)) };
        let passes_under = tiles.cells[next.index(tiles.size)].has(edge.side.opposite());
        if bridge.is_some() && !is_open && passes_under {
            // The rails of a bridge stand inside its cell, which tells them from a dead end.
            let (x, y) = tiling.centre(cell);
            let runs_east_to_west = edge.side.number().is_multiple_of(2);
            let inwards = |(end_x, end_y): Xy| {
                if runs_east_to_west {
                    (end_x, y + (end_y - y) * 2.0 / 3.0)
                } else {
                    (x + (end_x - x) * 2.0 / 3.0, end_y)
                }
            };
            return Some(distance_to_line(place, inwards(edge.from), inwards(edge.to)));
        }
        if is_open || (is_solid(cell) && is_solid(next)) {
            return None;
        }
        Some(edge.distance(place))
    })
}
