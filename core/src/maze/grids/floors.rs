//! Square levels, joined by stairs. The host places the stairs, and the plugin decides which are used.

use mazehost_plugin_api::Rng;
use mazehost_plugin_api::harness::{Board, Task};

use super::bounds::Bounds;
use super::definition::{GridDefinition, Look, MaskFit, Model, Trial, Walls};
use super::geometry::Geometry;
use super::overpasses::{
    Feature, Features, Offsets, Opener, OverpassWords, Overpasses, PlacedFeatures, feature_in,
};
use super::sizing::{Rectangle, Sizing};
use super::square::Squares;
use crate::key;
use crate::maze::{Point, Side};
use crate::problem::{Problem, Result};

/// Fewer stairs would make the floors separate puzzles, and more would clutter them.
const CELLS_FOR_EACH_STAIR: usize = 30;

pub(super) struct Floors;

impl GridDefinition for Floors {
    fn geometry(&self) -> &'static dyn Geometry {
        &Squares
    }

    fn sizing(&self) -> &'static dyn Sizing {
        &Rectangle::Stacked
    }

    fn settings(&self) -> &'static [&'static str] {
        &[key::WIDTH, key::HEIGHT, key::FLOORS]
    }

    fn vet_size(&self, _: Bounds) -> Result<(), Problem> {
        Ok(())
    }

    fn overpasses(&self) -> Option<&'static dyn Overpasses> {
        Some(&Self)
    }

    fn has_compass(&self) -> bool {
        false
    }

    fn masks(&self) -> MaskFit {
        Squares.masks()
    }

    fn look(&self) -> Look {
        Look {
            walls: Walls::SquareLines,
            narrowest: 1.0,
            cell_pixels: 4..=24,
            unit_to_wall: 8,
            unit_to_wall_on_paper: 10,
            terminal_dots: 2.0,
            // The doors are on the left and the right, as the label of a floor takes the room above it.
            way_through: (1.0, 0.2),
            labels_floors: true,
            page_sizes: [(5, 7), (9, 13), (14, 22)],
        }
    }

    fn model(&self) -> Option<Model> {
        None
    }

    fn trial(&self) -> Trial {
        Trial::Briefly
    }
}

impl Overpasses for Floors {
    fn place(
        &self,
        bounds: Bounds,
        board: &Board,
        task: Task,
        _: Option<f64>,
        rng: &mut Rng,
    ) -> PlacedFeatures {
        let size = bounds.size;
        let width = bounds.floor_size().width;
        let mut features = vec![None; size.buffer_len()];
        // Every floor has the same open cells.
        let first_floor: Vec<_> =
            board.runs().flatten().filter(|&cell| Point::at(size, cell).x < width).collect();
        let count = (first_floor.len() / CELLS_FOR_EACH_STAIR).max(1);
        let is_endpoint = |cell: usize| cell == task.entry || Some(cell) == task.exit;
        for floor in 0..bounds.floors - 1 {
            let mut cells: Vec<_> = first_floor.iter().map(|cell| cell + floor * width).collect();
            rng.shuffle(&mut cells);
            // A cell has room for one mark, so stairs keep clear of other stairs, and of endpoints if
            // they can.
            cells.retain(|&cell| floor == 0 || features[cell - width].is_none());
            cells.sort_by_key(|&cell| is_endpoint(cell) || is_endpoint(cell + width));
            for &cell in &cells[..count] {
                features[cell] = Some(Feature::Stairs);
            }
        }
        PlacedFeatures { features, notice: None }
    }

    fn trial_feature(&self, bounds: Bounds, _: &Board, cell: Point) -> Option<Feature> {
        let has_floor_above = bounds.floor_of(cell) + 1 < bounds.floors;
        // This picks every fifth cell, in a pattern in which no two touch.
        (has_floor_above && (cell.x + 2 * cell.y).is_multiple_of(5)).then_some(Feature::Stairs)
    }

    fn relink(&self, bounds: Bounds, features: &Features, cell: Point, offsets: &mut Offsets) {
        let width = bounds.floor_size().width;
        let has_stairs = |&at: &Point| feature_in(features, bounds, at) == Some(Feature::Stairs);
        let below = cell.x.checked_sub(width).map(|x| Point { x, ..cell });
        offsets[usize::from(Side::UP.number())] = if has_stairs(&cell) { width as i32 } else { 0 };
        offsets[usize::from(Side::DOWN.number())] = below.filter(has_stairs).map_or(0, |_| -(width as i32));
    }

    fn opener(&self) -> Option<Opener> {
        None
    }

    fn feature_at(&self, _: Bounds, beyond: &dyn Fn(usize, Side) -> usize, cell: usize) -> Option<Feature> {
        // A side with no link leads to index 0, which lies in the border.
        (beyond(cell, Side::UP) != 0).then_some(Feature::Stairs)
    }

    fn feature_between(&self, bounds: Bounds, one: Point, other: Point) -> Option<(Point, Feature)> {
        let lower = if one.x < other.x { one } else { other };
        let is_one_floor_apart = one.y == other.y && one.x.abs_diff(other.x) == bounds.floor_size().width;
        is_one_floor_apart.then_some((lower, Feature::Stairs))
    }

    fn stairs(&self) -> &'static [Side] {
        &[Side::UP, Side::DOWN]
    }

    fn words(&self) -> OverpassWords {
        OverpassWords {
            maze: "a maze of floors",
            passages: "stairs",
            rule: "A triangle is a stair to the same place on the next floor, up or down.",
        }
    }
}
