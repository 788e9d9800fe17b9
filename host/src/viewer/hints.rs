//! What an algorithm has only just looked at, shown over the maze for a few steps.

use std::collections::HashMap;

use mazehost_core::draw::{Phase, Tile};
use mazehost_core::{Action, Step};

use super::camera::Pair;
use super::playback::Playback;

/// The share of the carving for which a hint stays, so that it is seen however fast that is played.
const STAYS_FOR: usize = 40;
const STEPS_SHOWN: std::ops::RangeInclusive<usize> = 12..=2000;

impl Playback {
    /// The steps of the carving that were played last.
    fn recent(&self) -> &[Step] {
        let carving = self.timeline.span(Phase::Carving);
        let shown = (carving.len() / STAYS_FOR).clamp(*STEPS_SHOWN.start(), *STEPS_SHOWN.end());
        let steps = &self.timeline.steps[self.position.saturating_sub(shown)..self.position];
        if carving.contains(&self.position) { steps } else { &[] }
    }

    /// The tiles of the walls that were kept, and of the cells that were scanned or erased from a trail.
    pub(super) fn hints(&self) -> HashMap<Pair, Tile> {
        let hint = |step: &Step| {
            let (x, y) = self.tiles.centre(step.cell());
            let (place, tile) = match step.action {
                Action::Reject(side) => {
                    let beyond = self.tiles.centre(self.maze.neighbour(step.cell(), side)?);
                    ((x.midpoint(beyond.0), y.midpoint(beyond.1)), Tile::Fault)
                }
                Action::Scan => ((x, y), Tile::Searched),
                Action::Erase => ((x, y), Tile::Discarded),
                _ => return None,
            };
            let under = self.tiles.at(place.0, place.1);
            matches!(under, Tile::Wall | Tile::Floor | Tile::Uncarved).then_some((place, tile))
        };
        self.recent().iter().filter_map(hint).collect()
    }

    /// What the last step of the carving did.
    pub(super) fn caption(&self) -> Option<String> {
        let step = self.recent().last()?;
        let deed = match step.action {
            Action::Carve(_) => "removes a wall of",
            Action::Build(_) => "builds a wall of",
            Action::OpenAll => return Some("removes every inner wall".into()),
            Action::Frontier => "adds to its frontier",
            Action::Reject(_) => "keeps a wall (X) of",
            Action::Scan => "scans",
            Action::Trail => "extends its trail to",
            Action::Erase => "erases a loop of its trail at",
            Action::Pop => "takes off its trail",
            _ => "moves to",
        };
        Some(format!("{deed} cell {}", step.cell()))
    }
}
