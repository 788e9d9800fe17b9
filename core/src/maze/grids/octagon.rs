//! Octagons and small squares, laid like a chessboard with an octagon at the top left.

use std::f64::consts::SQRT_2;

use arrayvec::ArrayVec;

use super::{Around, Curve, Geometry, Tiling, Xy, by_steps, polygon};
use crate::maze::Point;

/// Half of any side, which is also from the centre of a square to its sides.
const NEAR: f64 = 0.375;
/// From the centre of an octagon to its sides.
const FAR: f64 = NEAR * (1.0 + SQRT_2);

pub(super) struct Octagons;

fn is_octagon(cell: Point) -> bool {
    (cell.x + cell.y).is_multiple_of(2)
}

impl Geometry for Octagons {
    fn extent(&self, tiling: Tiling) -> Xy {
        let (x, y) = self.centre(tiling, Point { x: tiling.size().width - 1, y: tiling.size().height - 1 });
        (x + FAR, y + FAR)
    }

    fn centre(&self, _: Tiling, cell: Point) -> Xy {
        (FAR + (NEAR + FAR) * cell.x as f64, FAR + (NEAR + FAR) * cell.y as f64)
    }

    fn near(&self, _: Tiling, (x, y): Xy) -> Point {
        let [x, y] = [x, y].map(|length| ((length - FAR) / (NEAR + FAR)).round() as usize);
        Point { x, y }
    }

    fn around(&self, _: Tiling, cell: Point) -> Around {
        let mut around = by_steps(
            cell,
            &[(0, 0, -1), (5, 1, -1), (1, 1, 0), (6, 1, 1), (2, 0, 1), (7, -1, 1), (3, -1, 0), (4, -1, -1)],
        );
        around.retain(|(side, _)| is_octagon(cell) || side.number() < 4);
        around
    }

    fn corners(&self, tiling: Tiling, cell: Point) -> ArrayVec<(Xy, Option<Curve>), 8> {
        let square = [(-NEAR, -NEAR), (NEAR, -NEAR), (NEAR, NEAR), (-NEAR, NEAR)];
        let right = [(-NEAR, -FAR), (NEAR, -FAR), (FAR, -NEAR), (FAR, NEAR)];
        let octagon = [right, right.map(|(x, y)| (-x, -y))];
        polygon(self.centre(tiling, cell), if is_octagon(cell) { octagon.as_flattened() } else { &square })
    }
}
