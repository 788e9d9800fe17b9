//! What a maze may be expected to be, beyond the rules.

use super::{Report, Rule, forty_two, micromouse};
use crate::maze::{ParsedMaze, Point, Region, Routes, Side};
use crate::problem::NoticeKind;
use crate::text::counted;

/// The fewest independent loops on a playable board.
pub(crate) const PLAYABLE_LOOPS: usize = 2;
/// The most dead ends on a playable board, of those that opening a wall would remove.
const PLAYABLE_DEAD_ENDS: usize = 2;

/// What a maze may be expected to be, beyond the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expect {
    /// No loop.
    Perfect,
    /// At least one loop.
    Loops,
    /// At least 2 loops, at most 2 removable dead ends, and on squares the corners and the centre reachable.
    Playable,
    /// The rules of a micromouse contest, which runs from the bottom left to the centre.
    Micromouse,
}

/// What is forgiven in a maze that is graded against the config that it was made from.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    /// The config asks for a share of the loops that there could be, which is none if there is no room.
    pub loops_need_room: bool,
    /// The config has a mask of its own, which may well cover a corner or the centre.
    pub landmarks_may_be_solid: bool,
}

impl Expect {
    /// `closed` is `parsed` with no one-sided walls and no gaps. The first of its `regions` is the entry's.
    pub(super) fn check(
        self,
        parsed: &ParsedMaze,
        closed: &ParsedMaze,
        regions: &[Region],
        leeway: Leeway,
        report: &mut Report,
    ) {
        let Some(reached) = regions.first() else { return };
        match self {
            Self::Perfect => check_no_loops(closed, regions, report),
            Self::Loops => {
                let least = if leeway.loops_need_room { room_for_loops(closed).min(1) } else { 1 };
                check_enough_loops(reached, least, report);
            }
            Self::Micromouse => micromouse::check(parsed, closed, report),
            Self::Playable => {
                check_enough_loops(reached, PLAYABLE_LOOPS.min(room_for_loops(closed)), report);
                let flooded = flood(closed, reached);
                check_dead_ends(closed, &flooded, report);
                if Rule::Landmark.applies_to(closed.tiling()) {
                    check_landmarks(closed, &flooded, leeway, report);
                }
            }
        }
    }
}

/// Reaches every cell of `region`, and no other.
fn flood(closed: &ParsedMaze, region: &Region) -> Routes {
    let mut routes = Routes::from(closed.cells.clone());
    routes.farthest(region.first);
    routes
}

fn check_no_loops(closed: &ParsedMaze, regions: &[Region], report: &mut Report) {
    report.note_checked(&[Rule::Loop]);
    let Some(looped) = regions.iter().find(|region| region.loops > 0) else { return };
    let cell = cell_on_loop(closed, &flood(closed, looped));
    let loops = regions.iter().map(|region| region.loops).sum();
    report.add_violation(Rule::Loop, cell, || {
        format!("it has {}, and a perfect maze has none", counted(loops, "loop"))
    });
}

fn check_enough_loops(reached: &Region, least: usize, report: &mut Report) {
    report.note_checked(&[Rule::TooFewLoops]);
    if reached.loops < least {
        report.add_violation(Rule::TooFewLoops, None, || {
            format!("it has {}, and needs at least {least}", counted(reached.loops, "independent loop"))
        });
    }
}

/// The loops that there would be with no wall between any two open cells.
fn room_for_loops(closed: &ParsedMaze) -> usize {
    let mut opened = closed.cells.blank();
    closed.cells.inner_sides().for_each(|(cell, side)| opened.set_wall(cell, side, true));
    opened.regions(None).iter().map(|region| region.loops).sum()
}

/// Finds a cell on a loop. A passage that the flood took from neither side closes one.
fn cell_on_loop(closed: &ParsedMaze, flooded: &Routes) -> Option<Point> {
    let closes_loop =
        |cell: usize, side: Side| flooded.way_back(cell) != Some(side) && !flooded.leads_on(cell, side);
    let mut reached = closed.cells.indexes().filter(|&cell| flooded.is_reached(cell));
    reached
        .find(|&cell| flooded.sides(cell).iter().any(|side| closes_loop(cell, side)))
        .map(|cell| Point::at(closed.size(), cell))
}

fn check_dead_ends(closed: &ParsedMaze, flooded: &Routes, report: &mut Report) {
    report.note_checked(&[Rule::DeadEnd]);
    let cells = &closed.cells;
    let size = closed.size();
    let is_reached = |cell: usize| flooded.is_reached(cell);
    let has_spare_wall = |cell: usize| {
        cells.neighbours(cell).any(|(side, next)| !cells[cell].has(side) && !cells[next].is_empty())
    };
    let dead_ends =
        cells.indexes().filter(|&cell| is_reached(cell) && cells[cell].len() == 1 && has_spare_wall(cell));
    let count = dead_ends.clone().count();
    if count <= PLAYABLE_DEAD_ENDS {
        return;
    }
    for cell in dead_ends.map(|cell| Point::at(size, cell)) {
        report.add_violation(Rule::DeadEnd, cell, || {
            format!(
                "{cell} is one of {count} removable dead ends, \
                 and a playable board has at most {PLAYABLE_DEAD_ENDS}"
            )
        });
    }
}

fn check_landmarks(closed: &ParsedMaze, flooded: &Routes, leeway: Leeway, report: &mut Report) {
    report.note_checked(&[Rule::Landmark]);
    let cells = &closed.cells;
    let size = closed.size();
    let is_excused = |cell: Point| leeway.landmarks_may_be_solid && cells.at(cell).is_empty();
    let is_missed = |cell: &Point| !flooded.is_reached(cell.index(size)) && !is_excused(*cell);
    let right = size.width - 1;
    let bottom = size.height - 1;
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(Point::from);
    for corner in corners.into_iter().filter(is_missed) {
        report.add_violation(Rule::Landmark, corner, || format!("the corner {corner} can't be reached"));
    }
    // Where a side is even, the centre lies between cells, and any of them will do.
    let middles = [
        (right / 2, bottom / 2),
        (size.width / 2, bottom / 2),
        (right / 2, size.height / 2),
        (size.width / 2, size.height / 2),
    ]
    .map(Point::from);
    if middles.iter().all(is_missed) {
        report.add_violation(Rule::Landmark, middles[0], || {
            format!("the centre {} can't be reached", middles[0])
        });
    }
    let centre = Point { x: size.width / 2, y: size.height / 2 };
    if cells.at(centre).is_empty() {
        let remedy = forty_two::corner_that_frees(closed, centre)
            .map(|corner| format!("; `mask_at = {corner}` frees it"))
            .unwrap_or_default();
        let message = format!(
            "the cell {centre} is solid, \
             and one version of the 42 school's analyser needs it open as the centre{remedy}"
        );
        report.add_notice(NoticeKind::Unusual, message);
    }
}
