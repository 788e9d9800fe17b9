//! Mazes that get steadily harder, for `book` and `batch`.

use mazehost_core::Mask;
use mazehost_core::config::Settings;
use mazehost_core::write::{Choice, Levels};

pub(super) const MOST_PUZZLES: usize = 10_000;

/// `count` mazes that get harder, for which `algorithms` take turns. They have no mask unless `settings` have one.
pub(super) fn graded(count: usize, levels: Levels, settings: &mut Settings, algorithms: &[String]) -> Choice {
    if !settings.maze.spec.mask_invert {
        settings.maze.spec.mask.get_or_insert(Mask::None);
    }
    let mut choice = Choice::new(count, levels, settings.maze.clone());
    if !algorithms.is_empty() {
        choice.builders = algorithms.iter().map(|name| settings.for_algorithm(name.trim()).maze).collect();
    }
    choice
}
