//! What an algorithm has only just looked at, shown over the maze for a few steps.

use std::collections::HashMap;

use mazehost_core::draw::{Phase, Tile};
use mazehost_core::{Action, Step};

use super::playback::Playback;

/// A hint stays for one part in so many of the carving, so that it is seen however fast that is played.
const PARTS_OF_CARVING: usize = 40;
const FEWEST_STEPS_SHOWN: usize = 12;
const MOST_STEPS_SHOWN: usize = 2000;

impl Playback {
    /// The steps of the carving that were played last. There are none once the carving is over.
    fn recent_steps(&self) -> &[Step] {
        let carving = self.timeline.span(Phase::Carving);
        if !carving.contains(&self.position) {
            return &[];
        }
        let shown = (carving.len() / PARTS_OF_CARVING).clamp(FEWEST_STEPS_SHOWN, MOST_STEPS_SHOWN);
        &self.timeline.steps[self.position.saturating_sub(shown)..self.position]
    }

    /// The tiles of the walls that were kept, and of the cells that were scanned or erased from a trail.
    pub(super) fn hints(&self) -> HashMap<(usize, usize), Tile> {
        self.recent_steps().iter().filter_map(|step| self.hint_of(step)).collect()
    }

    /// Where the hint of `step` goes and how it looks, unless it has none or would hide something.
    fn hint_of(&self, step: &Step) -> Option<((usize, usize), Tile)> {
        let (mut x, mut y) = self.tiles.centre(step.cell());
        let tile = match step.action {
            Action::Reject(side) => {
                // The wall that was kept lies halfway to the neighbour.
                let (far_x, far_y) = self.tiles.centre(self.maze.neighbour(step.cell(), side)?);
                x = x.midpoint(far_x);
                y = y.midpoint(far_y);
                Tile::Fault
            }
            Action::Scan => Tile::Searched,
            Action::Erase => Tile::Discarded,
            _ => return None,
        };
        let may_be_covered = matches!(self.tiles.at(x, y), Tile::Wall | Tile::Floor | Tile::Uncarved);
        may_be_covered.then_some(((x, y), tile))
    }

    /// What the last step of the carving did.
    pub(super) fn caption(&self) -> Option<String> {
        let step = self.recent_steps().last()?;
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
            Action::Reach => "starts from",
            Action::Group(_) => "colours",
            Action::Ungroup => "takes the colour off",
            Action::Fill => "fills in",
            _ => "moves to",
        };
        Some(format!("{deed} cell {}", step.cell()))
    }
}
