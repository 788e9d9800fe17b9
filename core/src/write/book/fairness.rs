//! Makes a level as hard for one pupil as for another, though their mazes are shaped as their names.
//!
//! A long name needs many cells to be read, and the paper has no room for it to have many more. A short name can
//! have nearly any number. So the longest name of a level that fits the paper decides for all of that level.

use super::Level;
use super::listed::PuzzleDetails;
use super::sizing::{Capacity, open_cells};
use crate::generate::MazeSpec;
use crate::problem::{Notice, NoticeKind};
use crate::text::quoted;

/// A level has at least this many times the cells of the one below it, as far as the paper allows.
const STEP_BETWEEN_LEVELS: f64 = 1.25;
/// To keep that step for a long name, walls come as near as this many millimetres. A pencil still fits between them.
const TIGHTEST_CORRIDOR: f64 = 2.35;
/// With walls nearer than this many millimetres, a sheet can't be solved even with a fine pen.
const UNUSABLE_CORRIDOR: f64 = 1.5;

/// A puzzle whose size is being chosen.
pub(super) struct Sizing {
    pub index: usize,
    pub spec: MazeSpec,
    pub capacity: Capacity,
    /// How many cells it is to have.
    pub cells: f64,
}

impl Sizing {
    fn fewest_cells(&self) -> f64 {
        let mut smallest = self.spec.clone();
        self.capacity.size_to(&mut smallest, 1.0);
        open_cells(&smallest).unwrap_or(0.0)
    }

    /// Whether it can be recognised only with corridors that nobody could draw in.
    fn is_too_long(&self) -> bool {
        self.fewest_cells() > self.capacity.cells_at(UNUSABLE_CORRIDOR)
    }

    fn most_cells(&self) -> f64 {
        self.capacity.cells_at(TIGHTEST_CORRIDOR)
    }
}

/// Gives all pupils of a level as many cells. Returns a notice for each level that a long name changes much.
pub(super) fn even_out_levels(sizings: &mut [Sizing], details: &[PuzzleDetails]) -> Vec<Notice> {
    let mut notices = Vec::new();
    let mut cells_below = 0.0;
    let owner =
        |index: usize| details[index].name.as_deref().map_or_else(|| format!("puzzle {}", index + 1), quoted);
    let notice = |message| {
        Notice::new(NoticeKind::Output, message).remedy("give that row a shorter `outline`, such as text:Mo")
    };
    for level in Level::ALL {
        let of_level = sizings.iter_mut().filter(|sizing| details[sizing.index].level == Some(level));
        // A name that the paper has no room for must not spoil the other sheets too.
        let (too_long, pupils): (Vec<_>, Vec<_>) = of_level.partition(|sizing| sizing.is_too_long());
        for sizing in too_long {
            notices.push(notice(format!("the outline of {} is too long for the paper", owner(sizing.index))));
        }
        let needs = pupils.iter().map(|sizing| (sizing.fewest_cells(), sizing.index));
        let Some((fewest, longest)) = needs.max_by(|(one, _), (other, _)| one.total_cmp(other)) else {
            continue;
        };
        let usual = pupils.iter().map(|sizing| sizing.cells).fold(f64::INFINITY, f64::min);
        let most = pupils.iter().map(|sizing| sizing.most_cells()).fold(f64::INFINITY, f64::min);
        let above_the_last = STEP_BETWEEN_LEVELS * cells_below;
        let cells = usual.max(fewest).max(above_the_last.min(most));

        let owner = owner(longest);
        if fewest > STEP_BETWEEN_LEVELS * usual.max(above_the_last) {
            notices.push(notice(format!(
                "the outline of {owner} needs {fewest} cells to be recognised, so every {level} worksheet has about that many"
            )));
        } else if cells < cells_below.midpoint(above_the_last) {
            let message = format!(
                "the outline of {owner} fills the paper, so {level} is hardly harder than the level below"
            );
            notices.push(notice(message).remedy("choose a larger paper"));
        }
        for sizing in pupils {
            sizing.cells = cells;
        }
        cells_below = cells;
    }
    notices
}
