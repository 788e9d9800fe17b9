//! Squares in rows. A weave and floors have the same cells, so the geometry allows for several floors,
//! which are drawn side by side.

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

/// The room between two floors.
const GAP: f64 = 1.5;

pub(super) struct Squares;

impl GridDefinition for Squares {
    fn geometry(&self) -> &'static dyn Geometry {
        &Self
    }

    fn sizing(&self) -> &'static dyn Sizing {
        &Rectangle::Plain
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
        true
    }

    fn masks(&self) -> MaskFit {
        MaskFit {
            silhouette: Silhouette::Rectangle,
            drawn_mask: MaskSquares::Cells(1, 1),
            symbols: MaskSquares::Cells(1, 1),
            pictures: PictureFit::ToCells,
            outline_coarseness: 1.0,
            fewest_neighbours_in_outline: 0,
        }
    }

    fn look(&self) -> Look {
        Look {
            walls: Walls::Lattice,
            narrowest: 1.0,
            cell_pixels: 2..=24,
            unit_to_wall: 8,
            unit_to_wall_on_paper: 10,
            terminal_dots: 2.0,
            way_through: DOWNWARDS,
            labels_floors: false,
            page_sizes: [(13, 9), (24, 16), (40, 28)],
        }
    }

    fn model(&self) -> Option<Model> {
        Some(Model { narrowest: |_| 1.0, wall_ends: WallEnds::Square })
    }

    fn trial(&self) -> Trial {
        Trial::AtLength
    }
}

impl Geometry for Squares {
    fn extent(&self, bounds: Bounds) -> Xy {
        (bounds.size.width as f64 + GAP * (bounds.floors - 1) as f64, bounds.size.height as f64)
    }

    fn centre(&self, bounds: Bounds, cell: Point) -> Xy {
        (cell.x as f64 + 0.5 + GAP * bounds.floor_of(cell) as f64, cell.y as f64 + 0.5)
    }

    fn near(&self, bounds: Bounds, (x, y): Xy) -> Point {
        let width = bounds.floor_size().width;
        let floor = ((x + GAP / 2.0) / (width as f64 + GAP)) as usize;
        let column = ((x - floor as f64 * (width as f64 + GAP)) as usize).min(width - 1);
        Point { x: floor * width + column, y: y as usize }
    }

    fn around(&self, cell: Point) -> Around {
        by_steps(cell, &[(0, 0, -1), (1, 1, 0), (2, 0, 1), (3, -1, 0)])
    }

    fn corners(&self, bounds: Bounds, cell: Point) -> Corners {
        polygon(self.centre(bounds, cell), &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
    }

    fn are_in_line(&self, one: Side, other: Side) -> bool {
        one == other.opposite()
    }

    fn waypoints(&self, bounds: Bounds, _: Option<Point>, cell: Point, _: Option<Point>) -> Waypoints {
        through_centre(self.centre(bounds, cell))
    }
}
