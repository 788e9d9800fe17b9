//! Triangles in rows. One points up if the two parts of its address add up to an even number.

use super::bounds::Bounds;
use super::definition::{
    DOWNWARDS, GridDefinition, Look, MaskFit, MaskSquares, Model, PictureFit, Silhouette, Trial, WallEnds,
    Walls,
};
use super::geometry::{Around, Corners, Geometry, Waypoints, by_steps, polygon, through_centre};
use super::lines::Xy;
use super::overpasses::Overpasses;
use super::sizing::{Rectangle, Sizing};
use crate::key;
use crate::maze::{Point, Side};
use crate::problem::{Problem, Remedy, Result};

/// A side is 1.5 units long, which gives a triangle about the area of a square.
const HALF_SIDE: f64 = 0.75;
const HEIGHT: f64 = 1.299_038_105_676_658;

pub(super) struct Triangles;

fn points_up(cell: Point) -> bool {
    (cell.x + cell.y).is_multiple_of(2)
}

impl GridDefinition for Triangles {
    fn geometry(&self) -> &'static dyn Geometry {
        &Self
    }

    fn sizing(&self) -> &'static dyn Sizing {
        &Rectangle::Linked
    }

    fn settings(&self) -> &'static [&'static str] {
        &[key::WIDTH, key::HEIGHT]
    }

    fn vet_size(&self, Bounds { size, .. }: Bounds) -> Result<(), Problem> {
        if size.width == 1 && size.height > 2 {
            let problem = Problem::bad_value("a single column of triangles falls apart");
            return Err(problem.about(key::WIDTH).remedy(Remedy::Raise(key::WIDTH)));
        }
        Ok(())
    }

    fn overpasses(&self) -> Option<&'static dyn Overpasses> {
        None
    }

    fn has_compass(&self) -> bool {
        false
    }

    fn masks(&self) -> MaskFit {
        MaskFit {
            silhouette: Silhouette::Rectangle,
            drawn_mask: MaskSquares::Cells(1, 1),
            symbols: MaskSquares::Cells(4, 2),
            pictures: PictureFit::ToDrawing(1.0),
            outline_coarseness: 1.1,
            fewest_neighbours_in_outline: 2,
        }
    }

    fn look(&self) -> Look {
        Look {
            walls: Walls::RoundLines,
            narrowest: 0.86,
            cell_pixels: 4..=24,
            unit_to_wall: 8,
            unit_to_wall_on_paper: 10,
            terminal_dots: 6.0,
            way_through: DOWNWARDS,
            labels_floors: false,
            page_sizes: [(17, 7), (37, 15), (55, 23)],
        }
    }

    fn model(&self) -> Option<Model> {
        Some(Model { narrowest: |_| 0.866, wall_ends: WallEnds::Faceted(6) })
    }

    fn trial(&self) -> Trial {
        Trial::Briefly
    }
}

impl Geometry for Triangles {
    fn extent(&self, bounds: Bounds) -> Xy {
        (HALF_SIDE * (bounds.size.width + 1) as f64, HEIGHT * bounds.size.height as f64)
    }

    fn centre(&self, _: Bounds, cell: Point) -> Xy {
        // The centre of a triangle lies two thirds of the way from its tip to its base.
        let thirds = if points_up(cell) { 2.0 } else { 1.0 };
        (HALF_SIDE * (cell.x + 1) as f64, HEIGHT * (cell.y as f64 + thirds / 3.0))
    }

    fn near(&self, _: Bounds, (x, y): Xy) -> Point {
        Point { x: (x / HALF_SIDE - 0.5) as usize, y: (y / HEIGHT) as usize }
    }

    fn around(&self, cell: Point) -> Around {
        if points_up(cell) {
            by_steps(cell, &[(1, 1, 0), (2, 0, 1), (3, -1, 0)])
        } else {
            by_steps(cell, &[(0, 0, -1), (1, 1, 0), (3, -1, 0)])
        }
    }

    fn corners(&self, bounds: Bounds, cell: Point) -> Corners {
        let (middle, _) = self.centre(bounds, cell);
        let top = (middle, HEIGHT * cell.y as f64);
        if points_up(cell) {
            polygon(top, &[(0.0, 0.0), (HALF_SIDE, HEIGHT), (-HALF_SIDE, HEIGHT)])
        } else {
            polygon(top, &[(-HALF_SIDE, 0.0), (HALF_SIDE, 0.0), (0.0, HEIGHT)])
        }
    }

    fn are_in_line(&self, one: Side, other: Side) -> bool {
        one == other.opposite()
    }

    fn waypoints(&self, bounds: Bounds, _: Option<Point>, cell: Point, _: Option<Point>) -> Waypoints {
        through_centre(self.centre(bounds, cell))
    }
}
