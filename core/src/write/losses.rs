//! What a format has no place for.

use crate::formats::{OutputFormat, keeps};
use crate::maze::AnyMaze;

/// What `maze` has that `format` has no place for, apart from its seed and its settings.
pub(super) fn losses(format: OutputFormat, maze: &AnyMaze) -> Vec<&'static str> {
    let lacks = |what: u8| format.facts().keeps & what == 0;
    let mut losses = Vec::new();
    if lacks(keeps::ENDPOINTS) {
        losses.push("the entry and the exit");
    } else {
        if lacks(keeps::EXITS) && maze.exits.len() > 1 {
            losses.push("all exits but the nearest");
        }
        if lacks(keeps::SHARED_CELL) && maze.exits.contains(&maze.entry) {
            losses.push("the exit that is also the entry");
        }
    }
    if lacks(keeps::GAPS) && !maze.gaps.is_empty() {
        losses.push("the gaps in the border");
    }
    losses
}
