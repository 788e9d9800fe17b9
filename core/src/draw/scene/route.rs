//! The line of the solution. It follows the rings of a circle, and breaks under the bridges of a weave.

use std::cmp::Ordering;
use std::f64::consts::TAU;

use super::Scene;
use super::runs::Piece;
use crate::draw::metrics::WEAVE_CORRIDOR;
use crate::draw::outline::{Node, moved};
use crate::maze::{Curve, Point};

impl Scene<'_> {
    /// The part of the line that belongs to `cell`.
    pub(super) fn route(&self, cell: Point) -> Vec<Piece> {
        let index = self.index(cell);
        let crossed = self.tiles.path[self.index(cell)];
        if crossed.is_empty() {
            return Vec::new();
        }
        let centre = self.centre(cell);
        let ways = self
            .tiling
            .around(cell)
            .filter_map(|(side, next)| Some((side, next.filter(|_| crossed.has(side))?)));
        let mut pieces: Vec<_> = if self.tiling.rings().is_some() && cell.y > 0 {
            self.route_in_ring(cell, ways.map(|(_, next)| next))
        } else {
            let piece = |(side, next)| {
                let end = Node::from(self.centre(next));
                if self.tiles.cells.beyond(index, side) == self.index(next) {
                    return (self.index(next) > index).then_some((centre, end));
                }
                // It stops short of the rail, by a little more than its own round end.
                let short = 0.5 * self.metrics.wall as f64 + 0.6 * self.path_width();
                let length = self.metrics.cell as f64 * (1.0 - WEAVE_CORRIDOR / 2.0) - short;
                Some((centre, moved(centre, end.heading(centre), length.max(0.1)).into()))
            };
            ways.filter_map(piece).collect()
        };
        let doors = self.doors.iter().flatten().filter(|door| door.cell == cell);
        pieces.extend(doors.map(|door| (centre, door.middle.into())));
        pieces
    }

    /// A spoke to each of `ways` that lies farther out, and one arc between all places where the line leaves.
    fn route_in_ring(&self, cell: Point, ways: impl Iterator<Item = Point>) -> Vec<Piece> {
        let len = self.tiling.row_len(cell.y);
        let (width, height) = self.tiling.extent();
        let ring =
            Curve { centre: (width / 2.0, height / 2.0), radius: cell.y as f64 + 0.5, start: 0.0, end: 0.0 };
        // Places along the ring are counted in its cells.
        let pixel = |place: f64| self.metrics.pixel(ring.at(place * TAU / len as f64));
        let middle = cell.x as f64 + 0.5;
        let mut places = Vec::new();
        let mut pieces = Vec::new();
        for next in ways {
            places.push(match next.y.cmp(&cell.y) {
                Ordering::Greater => {
                    let place = (next.x as f64 + 0.5) * len as f64 / self.tiling.row_len(next.y) as f64;
                    pieces.push((pixel(place), self.centre(next).into()));
                    place
                }
                Ordering::Less => middle,
                Ordering::Equal if next.x == (cell.x + 1) % len => middle + 0.5,
                Ordering::Equal => middle - 0.5,
            });
        }
        places.extend((places.len() == 1).then_some(middle));
        places.sort_by(f64::total_cmp);
        let first = places[0];
        let last = places[places.len() - 1];
        let arc = Node { at: pixel(last), turn: (last - first) * TAU / len as f64 };
        pieces.extend(arc.is_arc().then(|| (pixel(first), arc)));
        pieces
    }
}
