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
    // Off centre by a hair, so that a line halfway between two dots takes one of them.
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
    let middle = tiling.centre(cell);
    let stairs = [(Side::UP, Tile::StairsUp), (Side::DOWN, Tile::StairsDown)];
    let stairs =
        stairs.into_iter().find(|&(side, _)| tiling.stairs().contains(&side) && tiles.cells[index].has(side));
    if let Some(mark) =
        tiles.mark_of(index).or(stairs.map(|(_, tile)| tile)).filter(|_| centre(tiling, cell) == (x, y))
    {
        return mark;
    }
    let mut ways =
        tiling.around(cell).filter(|&(side, _)| tiles.path[index].has(side)).filter_map(|(_, next)| next);
    let is_on_path = ways.any(|next| distance_to_line(place, middle, tiling.centre(next)) < dot * 0.6);
    let is_on_way_out = !tiles.path[index].is_empty()
        && tiling.edges(cell).filter(|edge| tiles.has_door(cell, edge.side)).any(
            |Edge { from, to, .. }| {
                distance_to_line(place, middle, (from.0.midpoint(to.0), from.1.midpoint(to.1))) < dot * 0.6
            },
        );
    if is_on_path || is_on_way_out { Tile::Path } else { tiles.floors[index] }
}

/// How far `place` is from each wall of `cell`.
fn walls(tiles: &Tiles, cell: Point, place: Xy) -> impl Iterator<Item = f64> {
    let tiling = tiles.tiling();
    let index = cell.index(tiles.size);
    let is_solid = |cell: Point| tiles.floors[cell.index(tiles.size)] == Tile::Solid;
    let is_outside = |cell: Point| tiles.floors[cell.index(tiles.size)] == Tile::Outside;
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
            let inwards = |(along, across): Xy| match edge.side.number() % 2 {
                0 => (along, y + (across - y) * 2.0 / 3.0),
                _ => (x + (along - x) * 2.0 / 3.0, across),
            };
            return Some(distance_to_line(place, inwards(edge.from), inwards(edge.to)));
        }
        (!(is_open || is_solid(cell) && is_solid(next))).then(|| edge.distance(place))
    })
}
