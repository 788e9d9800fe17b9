//! Passages between cells that don't touch: the crossings of a weave, and the stairs between floors.
//!
//! A grid that has them is a plan of plain squares. For each maze the host builds [features](Feature)
//! into some cells of that plan, and those change which cells are linked.

use mazehost_plugin_api::Rng;
use mazehost_plugin_api::harness::{Board, Task};

use super::bounds::Bounds;
use crate::maze::{Direction, Point, Side};
use crate::problem::Notice;

/// What the host has built into a cell of a weave or of several floors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// The cell leads east and west, and its other two neighbours are linked underneath it.
    BridgeAcross,
    /// The cell leads north and south, and its other two neighbours are linked underneath it.
    BridgeDown,
    /// The cell is linked by [`Side::UP`] to the same cell of the next floor.
    Stairs,
}

impl Feature {
    /// Whether a move this way passes underneath.
    pub fn is_above(self, direction: Direction) -> bool {
        match direction {
            Direction::East | Direction::West => self == Self::BridgeDown,
            Direction::North | Direction::South => self == Self::BridgeAcross,
        }
    }
}

/// The feature in each cell, by index. It is empty if there are none at all.
pub(crate) type Features = [Option<Feature>];

/// For each of a cell's eight slots, the index of the neighbour less its own, or 0 if there is none.
pub(super) type Offsets = [i32; 8];

/// Opens the passages of features that must be open, whether or not the plugin has used them. The `bool`
/// says whether the maze must stay a tree.
pub(crate) type Opener = fn(&mut mazehost_plugin_api::Grid, &Features, bool, &mut Rng);

/// The features of one maze.
#[derive(Default)]
pub(crate) struct PlacedFeatures {
    pub features: Vec<Option<Feature>>,
    /// Says so if there was no room for as many as were asked for.
    pub notice: Option<Notice>,
}

/// What a user is told of a grid's overpasses.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only pictures and books need words"))]
pub(crate) struct OverpassWords {
    /// What such a maze is called, such as "a weave".
    pub maze: &'static str,
    /// What its overpasses are called, such as "bridges".
    pub passages: &'static str,
    /// How they work, for the rules in a book of puzzles.
    pub rule: &'static str,
}

/// The passages of a grid that lead over or under other cells.
pub(crate) trait Overpasses {
    /// Chooses the features of one maze. `share` is the setting `crossings`. The random draws must never
    /// change, or a seed would give another maze.
    fn place(
        &self,
        bounds: Bounds,
        board: &Board,
        task: Task,
        share: Option<f64>,
        rng: &mut Rng,
    ) -> PlacedFeatures;

    /// The feature at `cell` in a fixed pattern, so that all the seeds of a trial can share a board.
    fn trial_feature(&self, bounds: Bounds, board: &Board, cell: Point) -> Option<Feature>;

    /// Changes the `offsets` of `cell`, which lead to the cells that touch it, to what `features` make of them.
    fn relink(&self, bounds: Bounds, features: &Features, cell: Point, offsets: &mut Offsets);

    /// What the host must open once the plugin has carved, or `None` if the plugin decides all.
    fn opener(&self) -> Option<Opener>;

    /// The feature at the index `cell`. It is worked out from `beyond`, which says where a side of a
    /// cell leads.
    fn feature_at(
        &self,
        bounds: Bounds,
        beyond: &dyn Fn(usize, Side) -> usize,
        cell: usize,
    ) -> Option<Feature>;

    /// The feature that a passage between these cells would need, and the cell that would have it.
    fn feature_between(&self, bounds: Bounds, one: Point, other: Point) -> Option<(Point, Feature)>;

    /// The sides that lead to other floors, and so are no part of a cell's outline.
    fn stairs(&self) -> &'static [Side];

    #[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only pictures and books need words"))]
    fn words(&self) -> OverpassWords;
}

/// The feature in `cell`, which may lie in the border.
#[inline]
pub(super) fn feature_in(features: &Features, bounds: Bounds, cell: Point) -> Option<Feature> {
    features.get(cell.index(bounds.size)).copied().flatten()
}
