//! What a format has no place for.

use crate::formats::{OutputFormat, keeps};
use crate::maze::{AnyMaze, MouseEnds};
#[cfg(feature = "files")]
use crate::problem::{Notice, NoticeKind};

const ENDPOINTS: &str = "the entry and the exit";
const ENDS_OF_NO_CONTEST: &str = "other endpoints than the bottom left and the centre";
const MORE_EXITS: &str = "all exits but the nearest";

/// What `maze` has that `format` has no place for, apart from its seed and its settings.
pub(super) fn losses(format: OutputFormat, maze: &AnyMaze) -> Vec<&'static str> {
    let lacks = |what: u8| format.facts().keeps & what == 0;
    let mut losses = Vec::new();
    if maze.excerpt().is_some() {
        // A window keeps its gaps in every format, and has no ends of its own to lose.
        return losses;
    }
    if format == OutputFormat::Maz {
        if !MouseEnds::of(maze.size()).are_those_of(maze) {
            losses.push(ENDS_OF_NO_CONTEST);
        }
    } else if lacks(keeps::ENDPOINTS) {
        losses.push(ENDPOINTS);
    } else {
        if lacks(keeps::EXITS) && maze.exits.len() > 1 {
            losses.push(MORE_EXITS);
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

/// A notice if `maze` has items, and `format` has no place for them. A cut is only lines.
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
    Some(loss(format!("{name} has no place for items, so they are left out{path}")))
}

/// A notice if the main file of `format` wouldn't say where `maze` starts and ends.
#[cfg(feature = "files")]
pub(super) fn lost_endpoints(format: OutputFormat, maze: &AnyMaze) -> Option<Notice> {
    // A `map` keeps them in the file that goes beside it.
    let lost = if format == OutputFormat::Map { vec![ENDPOINTS] } else { losses(format, maze) };
    let lost = lost.into_iter().find(|lost| [ENDPOINTS, ENDS_OF_NO_CONTEST].contains(lost))?;
    Some(loss(format!("{} has no place for {lost}", format.facts().name)))
}

/// A notice for each thing that a generated maze may have and `format` has no place for: its items, its
/// further exits, and endpoints that a reader would replace with its own.
#[cfg(feature = "files")]
pub(super) fn lost_contents(format: OutputFormat, maze: &AnyMaze, is_cut: bool) -> Vec<Notice> {
    let ends =
        losses(format, maze).into_iter().filter(|lost| [MORE_EXITS, ENDS_OF_NO_CONTEST].contains(lost));
    let ends = ends.map(|lost| loss(format!("{} has no place for {lost}", format.facts().name)));
    lost_items(format, maze, is_cut).into_iter().chain(ends).collect()
}

#[cfg(feature = "files")]
fn loss(message: String) -> Notice {
    Notice::new(NoticeKind::Output, message).remedy("write JSON or a picture to keep them")
}
