//! What a maze may be expected to be, beyond the rules.

use super::{Assignment, Report, forty_two};
use crate::generate::PLAYABLE_LOOPS;
use crate::read::ParsedMaze;
use crate::solve::flood::{self, Region};
use crate::text::counted;
use crate::{Direction, Point};

const PLAYABLE_DEAD_ENDS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Expect {
    /// No loop
    Perfect,
    /// At least one loop
    Loops,
    /// At least 2 loops, at most 2 removable dead ends, and the corners and the centre reachable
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
            let mut cells = closed.cells.clone();
            flood::farthest(&mut cells, closed.size, region.first);
            cells
        };
        report.checks(&[if self == Self::Perfect { "loop" } else { "too-few-loops" }]);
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
                let (cell, loops) =
                    (cell_on_loop(closed, &flooded(looped)), regions.iter().map(|region| region.loops).sum());
                report.fault("loop", cell, || {
                    format!("it has {}, and a perfect maze has none", counted(loops, "loop"))
                });
            }
            _ if self != Self::Perfect && reached.loops < least_loops => {
                report.fault("too-few-loops", None, || {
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
            check_playable(closed, &flooded(reached), has_own_mask, report);
        }
    }
}

/// The loops that there would be with no wall between any two open cells.
fn room_for_loops(closed: &ParsedMaze) -> usize {
    let open_sides = |cell: usize| {
        let is_open =
            |side: &Direction| closed.cells[cell] != 0 && closed.cells[side.beyond(cell, closed.size)] != 0;
        Direction::ALL.into_iter().filter(is_open).map(Direction::bit).sum()
    };
    let opened: Vec<u8> = (0..closed.cells.len()).map(open_sides).collect();
    flood::regions(&opened, closed.size, None).iter().map(|region| region.loops).sum()
}

/// A passage that the flood took from neither side closes a loop.
fn cell_on_loop(closed: &ParsedMaze, flooded: &[u8]) -> Option<Point> {
    let came_by = |cell: usize, side: Direction| flooded[cell] >> 4 == side.bit();
    let closes_loop = |cell: usize, side: Direction| {
        flooded[cell] & side.bit() != 0
            && !came_by(cell, side)
            && !came_by(side.beyond(cell, closed.size), side.opposite())
    };
    let mut reached = (0..flooded.len()).filter(|&cell| flooded[cell] >> 4 != 0);
    reached
        .find(|&cell| Direction::ALL.into_iter().any(|side| closes_loop(cell, side)))
        .map(|cell| Point::at(closed.size, cell))
}

fn check_playable(closed: &ParsedMaze, flooded: &[u8], has_own_mask: bool, report: &mut Report) {
    report.checks(&["dead-end", "landmark"]);
    let (cells, size) = (&closed.cells, closed.size);
    let is_reached = |cell: usize| flooded[cell] >> 4 != 0;
    let has_spare_wall = |cell: usize| {
        Direction::ALL
            .into_iter()
            .any(|side| cells[cell] != side.bit() && cells[side.beyond(cell, size)] != 0)
    };
    let dead_ends = (0..cells.len())
        .filter(|&cell| is_reached(cell) && cells[cell].is_power_of_two() && has_spare_wall(cell));
    let count = dead_ends.clone().count();
    for cell in dead_ends.filter(|_| count > PLAYABLE_DEAD_ENDS).map(|cell| Point::at(size, cell)) {
        report.fault("dead-end", cell, || {
            format!(
                "{cell} is one of {count} removable dead ends, \
                 and a playable board has at most {PLAYABLE_DEAD_ENDS}"
            )
        });
    }
    // A mask that the config chose may well cover a landmark.
    let is_missed =
        |cell: &Point| !(is_reached(cell.index(size)) || has_own_mask && cells[cell.index(size)] == 0);
    let (right, bottom) = (size.width - 1, size.height - 1);
    for corner in
        [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(Point::from).into_iter().filter(is_missed)
    {
        report.fault("landmark", corner, || format!("the corner {corner} can't be reached"));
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
        report.fault("landmark", middles[0], || format!("the centre {} can't be reached", middles[0]));
    }
    let centre = middles[3];
    if cells[centre.index(size)] == 0 {
        let remedy = forty_two::corner_that_frees(closed, centre)
            .map(|corner| format!("; `mask_at = {corner}` frees it"));
        report.warnings.push(format!(
            "the cell {centre} is solid, and one version of the 42 school's analyser needs it open as the centre{}",
            remedy.unwrap_or_default()
        ));
    }
}
