//! Rings round a centre. A cell's `y` is its ring, and its `x` counts clockwise from the top.

use std::f64::consts::TAU;

use arrayvec::ArrayVec;

use super::{Around, Curve, Geometry, Tiling, Xy};
use crate::maze::{Point, Side};

const CLOCKWISE: Side = Side::new(1);
const ANTICLOCKWISE: Side = Side::new(3);
/// The slots of the centre, which are all that the ways along a ring leave free.
const OF_CENTRE: [u8; 6] = [0, 2, 4, 6, 5, 7];

pub(super) struct Rings;

/// The cells of a ring. They double wherever one would be over one and a half units wide.
pub(super) fn ring_len(ring: usize) -> usize {
    if ring == 0 { 1 } else { 6usize.saturating_mul(1 << (ring.saturating_mul(88) / 63).ilog2()) }
}

pub(super) fn is_along_ring(side: Side) -> bool {
    side == CLOCKWISE || side == ANTICLOCKWISE
}

/// The slots that lead outwards from `cell`, clockwise.
fn outward(cell: Point) -> &'static [u8] {
    let slots: &[u8] = match cell.y {
        0 => &OF_CENTRE,
        // The usual two are taken, as one of them leads to the centre.
        1 if [2, 4].contains(&(OF_CENTRE[cell.x] ^ 2)) => &[5, 7],
        _ => &[2, 4],
    };
    &slots[..ring_len(cell.y + 1) / ring_len(cell.y)]
}

/// The curve at `radius` between two places in `ring`, which are counted in cells.
fn curve(tiling: Tiling, radius: f64, ring: usize, start: f64, end: f64) -> Curve {
    let middle = tiling.size().height as f64;
    let angle = TAU / ring_len(ring) as f64;
    Curve { centre: (middle, middle), radius, start: start * angle, end: end * angle }
}

impl Geometry for Rings {
    fn extent(&self, tiling: Tiling) -> Xy {
        (2.0 * tiling.size().height as f64, 2.0 * tiling.size().height as f64)
    }

    fn centre(&self, tiling: Tiling, Point { x, y }: Point) -> Xy {
        let middle = curve(tiling, if y == 0 { 0.0 } else { y as f64 + 0.5 }, y, x as f64 + 0.5, 0.0);
        middle.at(middle.start)
    }

    fn near(&self, tiling: Tiling, place: Xy) -> Point {
        let (angle, radius) = curve(tiling, 0.0, 0, 0.0, 0.0).polar(place);
        let ring = (radius as usize).min(tiling.size().height - 1);
        Point { x: (angle / TAU * ring_len(ring) as f64) as usize, y: ring }
    }

    fn around(&self, _: Tiling, cell @ Point { x, y }: Point) -> Around {
        let slots = outward(cell);
        let len = ring_len(y);
        let beyond = (x * slots.len()..).map(|x| Point { x, y: y + 1 });
        let mut around: Around = slots.iter().map(|&slot| Side::new(slot)).zip(beyond).collect();
        if y > 0 {
            let split = len / ring_len(y - 1);
            let inner = Point { x: x / split, y: y - 1 };
            around.push((CLOCKWISE, Point { x: (x + 1) % len, y }));
            around.push((Side::new(outward(inner)[x % split]).opposite(), inner));
            around.push((ANTICLOCKWISE, Point { x: (x + len - 1) % len, y }));
        }
        around
    }

    fn corners(&self, tiling: Tiling, cell: Point) -> ArrayVec<(Xy, Option<Curve>), 8> {
        let x = cell.x as f64;
        let radius = cell.y as f64;
        let parts = outward(cell).len();
        let place = |part: usize| x + part as f64 / parts as f64;
        let outer = (0..parts).map(|part| curve(tiling, radius + 1.0, cell.y, place(part), place(part + 1)));
        let mut corners: ArrayVec<_, 8> = outer.map(|outer| (outer.at(outer.start), Some(outer))).collect();
        if cell.y > 0 {
            let inner = curve(tiling, radius, cell.y, x + 1.0, x);
            corners.push((Curve { radius: radius + 1.0, ..inner }.at(inner.start), None));
            corners.push((inner.at(inner.start), Some(inner)));
            corners.push((inner.at(inner.end), None));
        }
        corners
    }
}
