//! What a maze may be expected to be, beyond the rules.

use super::{Assignment, Report, Rule, forty_two};
use crate::maze::{ParsedMaze, Point, Region, Routes, Side};
use crate::problem::NoticeKind;
use crate::text::counted;

/// The fewest independent loops on a playable board.
pub(crate) const PLAYABLE_LOOPS: usize = 2;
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
}

impl Expect {
    pub(super) fn check(
        self,
        closed: &ParsedMaze,
        regions: &[Region],
        assignment: Option<&Assignment>,
        report: &mut Report,
    ) {
        let Some(reached) = regions.first() else { return };
        let flooded = |region: &Region| {
            let mut routes = Routes::from(closed.cells.clone());
            routes.farthest(region.first);
            routes
        };
        report.checks(&[if self == Self::Perfect { Rule::Loop } else { Rule::TooFewLoops }]);
        let least_loops = match self {
            Self::Playable => PLAYABLE_LOOPS.min(room_for_loops(closed)),
            // A config asks for a share of the loops that there could be.
            _ if assignment.is_some_and(|assignment| assignment.expect == Some(self)) => {
                room_for_loops(closed).min(1)
            }
            _ => 1,
        };
        match regions.iter().find(|region| region.loops > 0) {
            Some(looped) if self == Self::Perfect => {
                let cell = cell_on_loop(closed, &flooded(looped));
                let loops = regions.iter().map(|region| region.loops).sum();
                report.broken(Rule::Loop, cell, || {
                    format!("it has {}, and a perfect maze has none", counted(loops, "loop"))
                });
            }
            _ if self != Self::Perfect && reached.loops < least_loops => {
                report.broken(Rule::TooFewLoops, None, || {
                    format!(
                        "it has {}, and needs at least {least_loops}",
                        counted(reached.loops, "independent loop")
                    )
                });
            }
            _ => {}
        }
        if self == Self::Playable {
            let has_own_mask = assignment.is_some_and(|assignment| assignment.has_own_mask);
            let flooded = flooded(reached);
            check_dead_ends(closed, &flooded, report);
            if Rule::Landmark.applies_to(closed.tiling()) {
                check_landmarks(closed, &flooded, has_own_mask, report);
            }
        }
    }
}

/// The loops that there would be with no wall between any two open cells.
fn room_for_loops(closed: &ParsedMaze) -> usize {
    let mut opened = closed.cells.blank();
    closed.cells.inner_sides().for_each(|(cell, side)| opened.set_wall(cell, side, true));
    opened.regions(None).iter().map(|region| region.loops).sum()
}

/// A passage that the flood took from neither side closes a loop.
fn cell_on_loop(closed: &ParsedMaze, flooded: &Routes) -> Option<Point> {
    let closes_loop =
        |cell: usize, side: Side| flooded.way_back(cell) != Some(side) && !flooded.leads_on(cell, side);
    let mut reached = closed.cells.indexes().filter(|&cell| flooded.is_reached(cell));
    reached
        .find(|&cell| flooded.sides(cell).iter().any(|side| closes_loop(cell, side)))
        .map(|cell| Point::at(closed.size(), cell))
}

fn check_dead_ends(closed: &ParsedMaze, flooded: &Routes, report: &mut Report) {
    report.checks(&[Rule::DeadEnd]);
    let cells = &closed.cells;
    let size = closed.size();
    let is_reached = |cell: usize| flooded.is_reached(cell);
    let has_spare_wall = |cell: usize| {
        cells.neighbours(cell).any(|(side, next)| !cells[cell].has(side) && !cells[next].is_empty())
    };
    let dead_ends =
        cells.indexes().filter(|&cell| is_reached(cell) && cells[cell].len() == 1 && has_spare_wall(cell));
    let count = dead_ends.clone().count();
    for cell in dead_ends.filter(|_| count > PLAYABLE_DEAD_ENDS).map(|cell| Point::at(size, cell)) {
        report.broken(Rule::DeadEnd, cell, || {
            format!(
                "{cell} is one of {count} removable dead ends, \
                 and a playable board has at most {PLAYABLE_DEAD_ENDS}"
            )
        });
    }
}

fn check_landmarks(closed: &ParsedMaze, flooded: &Routes, has_own_mask: bool, report: &mut Report) {
    report.checks(&[Rule::Landmark]);
    let cells = &closed.cells;
    let size = closed.size();
    // A mask that the config chose may well cover a landmark.
    let is_missed =
        |cell: &Point| !(flooded.is_reached(cell.index(size)) || has_own_mask && cells.at(*cell).is_empty());
    let right = size.width - 1;
    let bottom = size.height - 1;
    for corner in
        [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(Point::from).into_iter().filter(is_missed)
    {
        report.broken(Rule::Landmark, corner, || format!("the corner {corner} can't be reached"));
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
        report.broken(Rule::Landmark, middles[0], || format!("the centre {} can't be reached", middles[0]));
    }
    let centre = middles[3];
    if cells.at(centre).is_empty() {
        let remedy = forty_two::corner_that_frees(closed, centre)
            .map(|corner| format!("; `mask_at = {corner}` frees it"));
        report.notice(NoticeKind::Unusual, format!(
            "the cell {centre} is solid, and one version of the 42 school's analyser needs it open as the centre{}",
            remedy.unwrap_or_default()
        ));
    }
}
