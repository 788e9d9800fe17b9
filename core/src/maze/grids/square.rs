//! Squares, on one floor or on several that are drawn side by side.

use arrayvec::ArrayVec;

use super::{Around, Curve, Geometry, Tiling, Xy, by_steps, polygon};
use crate::maze::Point;

/// The room between two floors.
const GAP: f64 = 1.5;

pub(super) struct Squares;

impl Geometry for Squares {
    fn extent(&self, tiling: Tiling) -> Xy {
        (tiling.size().width as f64 + GAP * (tiling.floor_count() - 1) as f64, tiling.size().height as f64)
    }

    fn centre(&self, tiling: Tiling, cell: Point) -> Xy {
        (cell.x as f64 + 0.5 + GAP * tiling.floor_of(cell) as f64, cell.y as f64 + 0.5)
    }

    fn near(&self, tiling: Tiling, (x, y): Xy) -> Point {
        let width = tiling.floor_size().width;
        let floor = ((x + GAP / 2.0) / (width as f64 + GAP)) as usize;
        let column = ((x - floor as f64 * (width as f64 + GAP)) as usize).min(width - 1);
        Point { x: floor * width + column, y: y as usize }
    }

    fn around(&self, _: Tiling, cell: Point) -> Around {
        by_steps(cell, &[(0, 0, -1), (1, 1, 0), (2, 0, 1), (3, -1, 0)])
    }

    fn corners(&self, tiling: Tiling, cell: Point) -> ArrayVec<(Xy, Option<Curve>), 8> {
        polygon(self.centre(tiling, cell), &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
    }
}
