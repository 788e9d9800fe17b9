//! Hexagons that stand on a corner. Odd rows lie half a cell to the right.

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

/// The length of a side, which puts the centres of neighbours one unit apart.
const SIDE: f64 = 0.577_350_269_189_625_8;

pub(super) struct Hexagons;

impl GridDefinition for Hexagons {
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
            outline_coarseness: 1.0,
            fewest_neighbours_in_outline: 0,
        }
    }

    fn look(&self) -> Look {
        Look {
            walls: Walls::RoundLines,
            narrowest: 1.0,
            cell_pixels: 4..=24,
            unit_to_wall: 8,
            unit_to_wall_on_paper: 10,
            terminal_dots: 6.0,
            way_through: DOWNWARDS,
            labels_floors: false,
            page_sizes: [(13, 11), (23, 17), (36, 27)],
        }
    }

    fn model(&self) -> Option<Model> {
        Some(Model { narrowest: |_| 0.577, wall_ends: WallEnds::Faceted(6) })
    }

    fn trial(&self) -> Trial {
        Trial::Briefly
    }
}

impl Geometry for Hexagons {
    fn extent(&self, bounds: Bounds) -> Xy {
        let size = bounds.size;
        let odd_rows_overhang = if size.height > 1 { 0.5 } else { 0.0 };
        (size.width as f64 + odd_rows_overhang, SIDE * (1.5 * size.height as f64 + 0.5))
    }

    fn centre(&self, _: Bounds, cell: Point) -> Xy {
        (cell.x as f64 + 0.5 + 0.5 * (cell.y % 2) as f64, SIDE * (1.5 * cell.y as f64 + 1.0))
    }

    fn near(&self, _: Bounds, (x, y): Xy) -> Point {
        let row = ((y / SIDE - 0.25) / 1.5) as usize;
        Point { x: (x - 0.5 * (row % 2) as f64) as usize, y: row }
    }

    fn around(&self, cell: Point) -> Around {
        // These are added to the column, to reach the two neighbours in the row above or below.
        let right = (cell.y % 2).cast_signed();
        let left = right - 1;
        by_steps(cell, &[(0, right, -1), (1, 1, 0), (6, right, 1), (2, left, 1), (3, -1, 0), (4, left, -1)])
    }

    fn corners(&self, bounds: Bounds, cell: Point) -> Corners {
        let half = SIDE / 2.0;
        let corners = [(0.0, -SIDE), (0.5, -half), (0.5, half), (0.0, SIDE), (-0.5, half), (-0.5, -half)];
        polygon(self.centre(bounds, cell), &corners)
    }

    fn are_in_line(&self, one: Side, other: Side) -> bool {
        one == other.opposite()
    }

    fn waypoints(&self, bounds: Bounds, _: Option<Point>, cell: Point, _: Option<Point>) -> Waypoints {
        through_centre(self.centre(bounds, cell))
    }
}
