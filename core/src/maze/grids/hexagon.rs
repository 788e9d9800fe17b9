//! Hexagons that stand on a corner. Odd rows lie half a cell to the right.

use arrayvec::ArrayVec;

use super::{Around, Curve, Geometry, Tiling, Xy, by_steps, polygon};
use crate::maze::Point;

/// Such that neighbours are one unit apart.
const SIDE: f64 = 0.577_350_269_189_625_8;

pub(super) struct Hexagons;

impl Geometry for Hexagons {
    fn extent(&self, tiling: Tiling) -> Xy {
        let size = tiling.size();
        (size.width as f64 + if size.height > 1 { 0.5 } else { 0.0 }, SIDE * (1.5 * size.height as f64 + 0.5))
    }

    fn centre(&self, _: Tiling, cell: Point) -> Xy {
        (cell.x as f64 + 0.5 + 0.5 * (cell.y % 2) as f64, SIDE * (1.5 * cell.y as f64 + 1.0))
    }

    fn near(&self, _: Tiling, (x, y): Xy) -> Point {
        let row = ((y / SIDE - 0.25) / 1.5) as usize;
        Point { x: (x - 0.5 * (row % 2) as f64) as usize, y: row }
    }

    fn around(&self, _: Tiling, cell: Point) -> Around {
        let right = (cell.y % 2).cast_signed();
        by_steps(
            cell,
            &[(0, right, -1), (1, 1, 0), (6, right, 1), (2, right - 1, 1), (3, -1, 0), (4, right - 1, -1)],
        )
    }

    fn corners(&self, tiling: Tiling, cell: Point) -> ArrayVec<(Xy, Option<Curve>), 8> {
        let half = SIDE / 2.0;
        let corners = [(0.0, -SIDE), (0.5, -half), (0.5, half), (0.0, SIDE), (-0.5, half), (-0.5, -half)];
        polygon(self.centre(tiling, cell), &corners)
    }
}
