//! Octagons and small squares, laid like a chessboard with an octagon at the top left.

use std::f64::consts::SQRT_2;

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
use crate::problem::{Problem, Result};

/// Half the length of any side, which is also the distance from the centre of a square to its sides.
const NEAR: f64 = 0.375;
/// The distance from the centre of an octagon to its sides.
const FAR: f64 = NEAR * (1.0 + SQRT_2);

pub(super) struct Octagons;

fn is_octagon(cell: Point) -> bool {
    (cell.x + cell.y).is_multiple_of(2)
}

impl GridDefinition for Octagons {
    fn geometry(&self) -> &'static dyn Geometry {
        &Self
    }

    fn sizing(&self) -> &'static dyn Sizing {
        &Rectangle::Linked
    }

    fn settings(&self) -> &'static [&'static str] {
        &[key::WIDTH, key::HEIGHT]
    }

    fn vet_size(&self, _: Bounds) -> Result<(), Problem> {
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
            symbols: MaskSquares::Cells(2, 2),
            pictures: PictureFit::ToDrawing(1.0),
            outline_coarseness: 1.4,
            fewest_neighbours_in_outline: 0,
        }
    }

    fn look(&self) -> Look {
        Look {
            walls: Walls::RoundLines,
            narrowest: 2.0 * NEAR,
            cell_pixels: 4..=24,
            unit_to_wall: 8,
            unit_to_wall_on_paper: 10,
            terminal_dots: 6.0,
            way_through: DOWNWARDS,
            labels_floors: false,
            page_sizes: [(13, 9), (21, 15), (35, 25)],
        }
    }

    fn model(&self) -> Option<Model> {
        Some(Model { narrowest: |_| 2.0 * NEAR, wall_ends: WallEnds::Faceted(8) })
    }

    fn trial(&self) -> Trial {
        Trial::Briefly
    }
}

impl Geometry for Octagons {
    fn extent(&self, bounds: Bounds) -> Xy {
        let (x, y) = self.centre(bounds, Point { x: bounds.size.width - 1, y: bounds.size.height - 1 });
        (x + FAR, y + FAR)
    }

    fn centre(&self, _: Bounds, cell: Point) -> Xy {
        (FAR + (NEAR + FAR) * cell.x as f64, FAR + (NEAR + FAR) * cell.y as f64)
    }

    fn near(&self, _: Bounds, (x, y): Xy) -> Point {
        let [x, y] = [x, y].map(|length| ((length - FAR) / (NEAR + FAR)).round() as usize);
        Point { x, y }
    }

    fn around(&self, cell: Point) -> Around {
        let mut around = by_steps(
            cell,
            &[(0, 0, -1), (5, 1, -1), (1, 1, 0), (6, 1, 1), (2, 0, 1), (7, -1, 1), (3, -1, 0), (4, -1, -1)],
        );
        // Slots 4 to 7 are the diagonals, which a small square lacks.
        around.retain(|(side, _)| is_octagon(cell) || side.number() < 4);
        around
    }

    fn corners(&self, bounds: Bounds, cell: Point) -> Corners {
        let centre = self.centre(bounds, cell);
        if !is_octagon(cell) {
            return polygon(centre, &[(-NEAR, -NEAR), (NEAR, -NEAR), (NEAR, NEAR), (-NEAR, NEAR)]);
        }
        let first_half = [(-NEAR, -FAR), (NEAR, -FAR), (FAR, -NEAR), (FAR, NEAR)];
        let second_half = first_half.map(|(x, y)| (-x, -y));
        polygon(centre, [first_half, second_half].as_flattened())
    }

    fn are_in_line(&self, one: Side, other: Side) -> bool {
        one == other.opposite()
    }

    fn waypoints(&self, bounds: Bounds, _: Option<Point>, cell: Point, _: Option<Point>) -> Waypoints {
        through_centre(self.centre(bounds, cell))
    }
}
