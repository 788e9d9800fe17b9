//! Checks, in the picture's own colours, that no wall lies between two tiles of floor.
//!
//! The shades can't tell that. They know only two colours, and a thin wall may be of a third.

use super::axis::Axis;
use super::colours::{Colour, distance};
use super::ink::{dot, towards};
use super::plane::{Plane, quantile};
use crate::maze::Point;

/// Tiles of fewer pixels than this have no room for a line between them.
const SMALLEST_TILE: f64 = 3.0;
/// A seam is crossed at these places, as shares of a tile from its middle. The clearest counts, since a
/// solution or a mark may be drawn over the others.
const CROSSINGS: [f64; 3] = [-0.2, 0.0, 0.2];
/// The faintest seams are this share of them all.
const FAINTEST_SEAMS: f64 = 0.25;
/// Scaling may make a seam twice as bold as those. It is a wall if it is this much bolder still.
const BOLDER_SEAM: u32 = 70;
/// Where two colours meet, compression leaves a fringe of up to this share of their difference.
const FRINGE: f32 = 0.3;

/// Whether some tiles of floor have a line between them and others don't. Lines between all are only the
/// ruling of graph paper, but lines between some are walls, which tiles don't explain.
pub(super) fn have_walls(picture: &Plane<Colour>, [across, down]: [Axis; 2], floor: &Plane<bool>) -> bool {
    if across.wall.min(down.wall) < SMALLEST_TILE {
        return false;
    }
    let pixel = |axis: Axis, band: usize, aside: f64, len: usize| {
        ((axis.middle(band) + aside * axis.wall) as usize).min(len - 1)
    };
    let column = |band, aside| pixel(across, band, aside, picture.width);
    let row = |band, aside| pixel(down, band, aside, picture.height);
    let mut seams = Vec::new();
    for Point { x, y } in floor.whole().points().filter(|tile| floor.at(tile.x, tile.y)) {
        if x > 0 && floor.at(x - 1, y) {
            let crossing =
                |aside| (column(x - 1, 0.0)..=column(x, 0.0)).map(move |x| picture.at(x, row(y, aside)));
            seams.extend(CROSSINGS.map(crossing).map(boldest_line).into_iter().min());
        }
        if y > 0 && floor.at(x, y - 1) {
            let crossing =
                |aside| (row(y - 1, 0.0)..=row(y, 0.0)).map(move |y| picture.at(column(x, aside), y));
            seams.extend(CROSSINGS.map(crossing).map(boldest_line).into_iter().min());
        }
    }
    let faintest = quantile(&mut seams, FAINTEST_SEAMS).unwrap_or(0);
    seams.iter().any(|&seam| seam > 2 * faintest + BOLDER_SEAM)
}

/// How far the colours of `crossing` stray from the blends of its first and its last, beyond a fringe.
fn boldest_line(crossing: impl DoubleEndedIterator<Item = Colour> + Clone) -> u32 {
    let (Some(first), Some(last)) = (crossing.clone().next(), crossing.clone().next_back()) else { return 0 };
    let way = towards(first, last);
    let from_blends = |colour: Colour| {
        let along = (dot(towards(first, colour), way) / dot(way, way).max(1.0)).clamp(0.0, 1.0);
        let blend = std::array::from_fn(|at| (f32::from(first[at]) + along * way[at]) as u8);
        (distance(colour, blend) - FRINGE * distance(first, last)) as u32
    };
    crossing.map(from_blends).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn have_walls_in(row: &str) -> bool {
        let picture = Plane::sketch(&[row; 4], |glyph| match glyph {
            'b' => [0, 0, 255],
            'n' => [0, 0, 165],
            'y' => [255, 255, 0],
            _ => [255; 3],
        });
        let axis = |count| Axis { start: 0.0, period: 8.0, wall: 4.0, count };
        have_walls(&picture, [axis(4), axis(1)], &Plane::filled(4, 1, true))
    }

    #[test]
    fn lines_between_all_tiles_are_no_walls_but_lines_between_some_are() {
        assert!(!have_walls_in("b...b...b...b..."));
        assert!(have_walls_in("........b......."));
    }

    #[test]
    fn a_change_of_colour_is_no_wall() {
        assert!(!have_walls_in("....yyyy........"));
        assert!(!have_walls_in("...nbbbbn......."));
    }
}
