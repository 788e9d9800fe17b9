//! What a format has no place for.

use crate::formats::{OutputFormat, keeps};
use crate::maze::AnyMaze;
#[cfg(feature = "files")]
use crate::problem::{Notice, NoticeKind};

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

/// A notice if `maze` has items, and `format` has no place for them. A cut is only the outlines of the walls.
#[cfg(feature = "files")]
pub(super) fn lost_items(format: OutputFormat, maze: &AnyMaze, is_cut: bool) -> Option<Notice> {
    let facts = format.facts();
    let is_cut = is_cut && !facts.uses_as_cut.is_empty();
    if maze.items().is_empty() || (facts.keeps & keeps::ITEMS != 0 && !is_cut) {
        return None;
    }
    let name = if is_cut { "a cut" } else { facts.name };
    let is_path_direct = format == OutputFormat::Hex && maze.has_locks();
    let path = if is_path_direct { ", and its path fetches no key" } else { "" };
    let message = format!("{name} has no place for items, so they are left out{path}");
    Some(Notice::new(NoticeKind::Output, message).remedy("write JSON or a picture to keep them"))
}
