//! Squares, where passages cross over and under. The crossings are placed before the plugin runs, which
//! sees each as two links, and are opened after it.

mod crossings;

use mazehost_plugin_api::Rng;
use mazehost_plugin_api::harness::{Board, Task};

use super::bounds::Bounds;
use super::definition::{DOWNWARDS, GridDefinition, Look, MaskFit, Model, Trial, Walls};
use super::geometry::Geometry;
use super::overpasses::{Feature, Features, Offsets, Opener, OverpassWords, Overpasses, PlacedFeatures};
use super::sizing::{Rectangle, Sizing};
use super::square::Squares;
use crate::key;
use crate::maze::{Direction, Point, Side};
use crate::problem::{Notice, NoticeKind, Problem, Result};

/// The share of the cells that cross, unless the user names one.
const USUAL_SHARE: f64 = 0.15;
/// The share of a cell that its corridor takes. The rest shows what passes underneath.
const CORRIDOR: f64 = 2.0 / 3.0;

pub(super) struct Weave;

impl GridDefinition for Weave {
    fn geometry(&self) -> &'static dyn Geometry {
        &Squares
    }

    fn sizing(&self) -> &'static dyn Sizing {
        &Rectangle::Linked
    }

    fn settings(&self) -> &'static [&'static str] {
        &[key::WIDTH, key::HEIGHT, key::CROSSINGS]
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
            walls: Walls::Corridors(CORRIDOR),
            narrowest: CORRIDOR,
            cell_pixels: 8..=30,
            unit_to_wall: 12,
            unit_to_wall_on_paper: 14,
            terminal_dots: 6.0,
            way_through: DOWNWARDS,
            labels_floors: false,
            page_sizes: [(13, 9), (21, 15), (35, 25)],
        }
    }

    fn model(&self) -> Option<Model> {
        None
    }

    fn trial(&self) -> Trial {
        Trial::Briefly
    }
}

impl Overpasses for Weave {
    fn place(
        &self,
        _: Bounds,
        board: &Board,
        task: Task,
        share: Option<f64>,
        rng: &mut Rng,
    ) -> PlacedFeatures {
        let wanted = (share.unwrap_or(USUAL_SHARE) * board.cell_count() as f64).round() as usize;
        let features = crossings::place(board, task, wanted, rng);
        let placed = features.iter().flatten().count();
        let notice = (share.is_some() && placed < wanted).then(|| {
            let message = format!("there is room for only {placed} of the {wanted} crossings asked for");
            Notice::new(NoticeKind::FewerCrossings, message)
        });
        PlacedFeatures { features, notice }
    }

    fn trial_feature(&self, Bounds { size, .. }: Bounds, board: &Board, cell: Point) -> Option<Feature> {
        let Point { x, y } = cell;
        let has_room =
            || Direction::ALL.iter().all(|side| board.is_open(side.beyond(cell.index(size), size)));
        let feature = if (x + y) % 4 == 0 { Feature::BridgeAcross } else { Feature::BridgeDown };
        (x % 2 == 1 && y % 2 == 1 && has_room()).then_some(feature)
    }

    fn relink(&self, bounds: Bounds, features: &Features, cell: Point, offsets: &mut Offsets) {
        let index = cell.index(bounds.size);
        for (way, offset) in Direction::ALL.into_iter().zip(offsets) {
            let is_bridge = |index: usize| features[index].is_some_and(|feature| feature.is_above(way));
            // The passage underneath doesn't stop at a bridge. It goes twice as far, and none starts there.
            let reach = i32::from(!is_bridge(index)) << u8::from(is_bridge(way.beyond(index, bounds.size)));
            *offset *= reach;
        }
    }

    fn opener(&self) -> Option<Opener> {
        Some(crossings::open)
    }

    fn feature_at(
        &self,
        bounds: Bounds,
        beyond: &dyn Fn(usize, Side) -> usize,
        cell: usize,
    ) -> Option<Feature> {
        let passes_under = |way: Direction| {
            let before = way.opposite().beyond(cell, bounds.size);
            let after = way.beyond(cell, bounds.size);
            beyond(before, way.into()) == after
        };
        if passes_under(Direction::South) {
            Some(Feature::BridgeAcross)
        } else {
            passes_under(Direction::East).then_some(Feature::BridgeDown)
        }
    }

    fn feature_between(&self, _: Bounds, one: Point, other: Point) -> Option<(Point, Feature)> {
        let between = Point { x: one.x.midpoint(other.x), y: one.y.midpoint(other.y) };
        match (one.x.abs_diff(other.x), one.y.abs_diff(other.y)) {
            (0, 2) => Some((between, Feature::BridgeAcross)),
            (2, 0) => Some((between, Feature::BridgeDown)),
            _ => None,
        }
    }

    fn stairs(&self) -> &'static [Side] {
        &[]
    }

    fn words(&self) -> OverpassWords {
        OverpassWords {
            maze: "a weave",
            passages: "bridges",
            rule: "Where two paths cross, one goes under the other, and you can't turn.",
        }
    }
}
