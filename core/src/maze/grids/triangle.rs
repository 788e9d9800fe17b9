//! Triangles in rows. One points up if the two parts of its address add up to an even number.

use arrayvec::ArrayVec;

use super::{Around, Curve, Geometry, Tiling, Xy, by_steps, polygon};
use crate::maze::Point;

/// Of a side of 1.5, which leaves a triangle about the area of a square.
const HALF_SIDE: f64 = 0.75;
const HEIGHT: f64 = 1.299_038_105_676_658;

pub(super) struct Triangles;

fn points_up(cell: Point) -> bool {
    (cell.x + cell.y).is_multiple_of(2)
}

impl Geometry for Triangles {
    fn extent(&self, tiling: Tiling) -> Xy {
        (HALF_SIDE * (tiling.size().width + 1) as f64, HEIGHT * tiling.size().height as f64)
    }

    fn centre(&self, _: Tiling, cell: Point) -> Xy {
        let thirds = if points_up(cell) { 2.0 } else { 1.0 };
        (HALF_SIDE * (cell.x + 1) as f64, HEIGHT * (cell.y as f64 + thirds / 3.0))
    }

    fn near(&self, _: Tiling, (x, y): Xy) -> Point {
        Point { x: (x / HALF_SIDE - 0.5) as usize, y: (y / HEIGHT) as usize }
    }

    fn around(&self, _: Tiling, cell: Point) -> Around {
        if points_up(cell) {
            by_steps(cell, &[(1, 1, 0), (2, 0, 1), (3, -1, 0)])
        } else {
            by_steps(cell, &[(0, 0, -1), (1, 1, 0), (3, -1, 0)])
        }
    }

    fn corners(&self, tiling: Tiling, cell: Point) -> ArrayVec<(Xy, Option<Curve>), 8> {
        let top = (self.centre(tiling, cell).0, HEIGHT * cell.y as f64);
        if points_up(cell) {
            polygon(top, &[(0.0, 0.0), (HALF_SIDE, HEIGHT), (-HALF_SIDE, HEIGHT)])
        } else {
            polygon(top, &[(-HALF_SIDE, 0.0), (HALF_SIDE, 0.0), (0.0, HEIGHT)])
        }
    }
}
