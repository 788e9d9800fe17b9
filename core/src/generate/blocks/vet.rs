//! Checks the settings of a maze in blocks. What needs the whole maze at once is refused.

use std::ops::RangeInclusive;

use crate::backend::Info;
use crate::generate::MazeSpec;
use crate::key;
use crate::mask::Mask;
use crate::maze::{Area, GridKind, LONGEST_SIDE, MAX_CELLS, Point, Size, checked_size};
use crate::problem::{Problem, ProblemKind, Remedy, Result};

pub(crate) const BLOCK_SIDES: RangeInclusive<usize> = 16..=1024;
/// A hex file takes a byte for each cell, and no disk holds 100 TB.
const TOO_MANY_CELLS_FOR_HEX: u64 = 100_000_000_000_000;

/// The refusal of whatever makes its mazes whole, if it is asked for blocks.
pub(in crate::generate) fn blocks_need_a_world() -> Problem {
    Problem::conflict("only `mazehost` with no command, and a `World`, make a maze in blocks")
        .about(key::BLOCK)
        .remedy("leave `block` out")
}

/// It works whether the blocks were asked for in a config or over it.
pub(super) fn without_blocks() -> Remedy {
    Remedy::set(key::BLOCK, "none")
}

/// The advice to make less than `area`, of a maze that has the size `whole`.
pub(crate) fn smaller_part(area: Area, whole: Size) -> Remedy {
    if area.size == whole { Remedy::set(key::WINDOW, "X,Y,WxH") } else { "take a smaller window".into() }
}

pub(super) fn needs_whole_maze(key: &'static str, what: &str, remedy: Remedy) -> Problem {
    let problem =
        Problem::conflict(format!("{what} needs the whole maze at once, so it can't go with blocks"));
    problem.about(key).remedy(remedy).remedy(without_blocks())
}

pub(super) fn block_side(spec: &MazeSpec) -> Result<usize, Problem> {
    let problem = match spec.block {
        Some(side) if BLOCK_SIDES.contains(&side) => return Ok(side),
        Some(side) => {
            Problem::bad_value(format!("{side} is not from {} to {}", BLOCK_SIDES.start(), BLOCK_SIDES.end()))
        }
        None => Problem::new(ProblemKind::Missing, "it is missing, and a `World` is made of blocks"),
    };
    Err(problem.about(key::BLOCK).remedy(Remedy::set(key::BLOCK, 64)))
}

pub(super) fn size(&MazeSpec { width, height, .. }: &MazeSpec) -> Result<Size, Problem> {
    if let Some((key, side)) =
        [(key::WIDTH, width), (key::HEIGHT, height)].into_iter().find(|&(_, side)| side > LONGEST_SIDE)
    {
        let problem = Problem::past_limit(format!("{side} is past the limit of {LONGEST_SIDE}"));
        return Err(problem.about(key).remedy(Remedy::Lower(key)));
    }
    if width.saturating_mul(height) < 2 {
        checked_size(width, height).map_err(|problem| problem.about(key::WIDTH))?;
    }
    Ok(Size { width, height })
}

/// A problem for each setting that no maze in blocks can have.
pub(super) fn conflicts(spec: &MazeSpec) -> Vec<Problem> {
    let mut problems = Vec::new();
    if spec.grid != GridKind::Square {
        let problem =
            Problem::conflict(format!("blocks are made of squares, and this grid is {}", spec.grid));
        problems.push(problem.about(key::GRID).remedy(Remedy::Unset(key::GRID)).remedy(without_blocks()));
    }
    if spec.mask.as_ref().is_some_and(|mask| *mask != Mask::None) {
        problems.push(needs_whole_maze(key::MASK, "a mask", Remedy::set(key::MASK, "none")));
    }
    let others = [
        (key::MASK_INVERT, "a mask", spec.mask_invert),
        (key::MASK_SCALE, "a mask", spec.mask.is_none() && spec.mask_scale.is_some()),
        (key::MASK_AT, "a mask", spec.mask.is_none() && spec.mask_at.is_some()),
        (key::OUTLINE, "an outline", spec.outline.is_some()),
        (key::ADD, "an add-on", !spec.add_ons.is_empty()),
    ];
    for (key, what, _) in others.into_iter().filter(|&(.., is_set)| is_set) {
        problems.push(needs_whole_maze(key, what, Remedy::Unset(key)));
    }
    if !spec.more_exits.is_empty() {
        problems.push(needs_whole_maze(key::EXIT, "finding the nearest exit", "name only one".into()));
    }
    problems
}

/// Refuses an algorithm whose blocks would not make a perfect maze, or not the one that it stands for.
pub(super) fn algorithm(name: &str, info: &Info) -> Result<(), Problem> {
    let reason = if info.makes_tile_map {
        "makes a tile map"
    } else if info.may_make_loops {
        "makes loops or rooms"
    } else if !info.pictures.is_empty() {
        "follows a picture across the whole maze"
    } else if info.walls_are_final {
        "allows no change to its walls"
    } else {
        return Ok(());
    };
    let message = format!("{name} {reason}, and blocks are trees that are joined by doors");
    let problem = Problem::new(ProblemKind::Declined, message).about(key::ALGO);
    Err(problem.remedy("choose another algorithm").remedy(without_blocks()))
}

/// Refuses a window that is empty, or that doesn't lie within a maze of this size.
pub(crate) fn vet_window(window: Area, size: Size) -> Result<(), Problem> {
    if window.cell_count() == 0 {
        let problem = Problem::bad_value(format!("{window} has no cells"));
        return Err(problem.about(key::WINDOW).remedy("give it at least one column and one row"));
    }
    if window.columns().end <= size.width && window.rows().end <= size.height {
        return Ok(());
    }
    let width = window.size.width.min(size.width);
    let height = window.size.height.min(size.height);
    let corner =
        Point { x: window.corner.x.min(size.width - width), y: window.corner.y.min(size.height - height) };
    let problem =
        Problem::bad_value(format!("{window} reaches past the edge of the {size} maze")).about(key::WINDOW);
    let problem =
        problem.remedy(format!("the nearest that fits is {}", Area { corner, size: Size { width, height } }));
    let has_room = window.columns().end.max(window.rows().end) <= LONGEST_SIDE;
    Err(if has_room { problem.remedy(Remedy::Raise(key::SIZE)) } else { problem })
}

/// Refuses an area that can't be held in memory as one maze.
pub(crate) fn vet_held_size(area: Area) -> Result<(), Problem> {
    if area.cell_count() <= MAX_CELLS as u64 && area.size.checked_buffer_len().is_ok() {
        return Ok(());
    }
    let message = format!("{} is past the limit of 2^30 cells that can be held at once", area.size);
    Err(Problem::past_limit(message).remedy("take a smaller part of the maze"))
}

/// Refuses an area whose hex file no disk could hold.
pub(crate) fn vet_hex_size(area: Area, whole: Size) -> Result<(), Problem> {
    if area.cell_count() < TOO_MANY_CELLS_FOR_HEX {
        return Ok(());
    }
    let terabytes = area.cell_count() / 1_000_000_000_000;
    let message = format!("{} would take {terabytes} TB as hex, which no disk could hold", area.size);
    Err(Problem::past_limit(message).remedy(smaller_part(area, whole)))
}
