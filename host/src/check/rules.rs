//! The rules that every maze keeps.

use std::collections::HashSet;

use super::Report;
use crate::read::ParsedMaze;
use crate::solve::flood::{self, Region};
use crate::text::counted;
use crate::{Direction, Point};

pub(super) fn walls(parsed: &ParsedMaze, doors: &[Point], report: &mut Report) {
    report.checks(&["wall-mismatch", "border-gap"]);
    for (cell, side) in parsed.one_sided_walls() {
        report.fault("wall-mismatch", cell, || {
            let is_open = parsed.cells[cell.index(parsed.size)] & side.bit() != 0;
            let (closed, side, open) = if is_open {
                (cell.step(side), side.opposite(), cell)
            } else {
                (cell, side, cell.step(side))
            };
            format!("{closed} has a wall to the {side}, and its neighbour {open} has none there")
        });
    }
    let doors: HashSet<_> = doors.iter().filter(|_| parsed.format != "hex").collect();
    for (cell, side) in parsed.gaps().into_iter().filter(|(cell, _)| !doors.contains(cell)) {
        report.fault("border-gap", cell, || format!("the border is open to the {side} of {cell}"));
    }
}

pub(super) fn open_areas(closed: &ParsedMaze, report: &mut Report) {
    report.checks(&["open-area"]);
    let (cells, size) = (&closed.cells, closed.size);
    let corners = [
        (Direction::North, Direction::East),
        (Direction::North, Direction::West),
        (Direction::South, Direction::East),
        (Direction::South, Direction::West),
    ];
    for centre in (0..cells.len()).filter(|&centre| cells[centre] == 0xF) {
        let is_open = |(up, side): (Direction, Direction)| {
            let inward = up.opposite().bit() | side.opposite().bit();
            cells[side.beyond(up.beyond(centre, size), size)] & inward == inward
        };
        if corners.into_iter().all(is_open) {
            let centre = Point::at(size, centre);
            report.fault("open-area", centre, || format!("the 3x3 block around {centre} has no wall inside"));
        }
    }
}

/// Checks the endpoints and that the entry reaches everything. Returns the regions, the entry's first.
pub(super) fn reach(closed: &ParsedMaze, report: &mut Report) -> Vec<Region> {
    let size = closed.size;
    report.checks(&["unreachable"]);
    for (role, cell) in closed.endpoints() {
        report.checks(&["endpoint"]);
        if !cell.is_in(size) {
            report.fault("endpoint", cell, || {
                format!(
                    "the {role} {cell} is outside the {}x{} grid, which is counted from 0",
                    size.width, size.height
                )
            });
        } else if closed.cells[cell.index(size)] == 0 {
            report.fault("endpoint", cell, || format!("the {role} {cell} is walled in on all four sides"));
        }
    }
    if closed.entry.is_none() || closed.exits.is_empty() {
        let reason = closed.doubt.clone().unwrap_or_else(|| "the entry or the exit is missing".into());
        report.warnings.push(format!("{reason}, so the way through is not checked"));
    } else if closed.entry.is_some_and(|entry| closed.exits.contains(&entry)) {
        report.warnings.push("the entry is the exit too".into());
    }
    let start = closed
        .entry
        .filter(|entry| entry.is_in(size))
        .map(|entry| entry.index(size))
        .filter(|&entry| closed.cells[entry] != 0);
    let regions = flood::regions(&closed.cells, size, start);
    if regions.is_empty() {
        report.fault("unreachable", None, || "every cell is walled in on all four sides".into());
    }
    for region in regions.iter().skip(1) {
        let (cell, from) = (Point::at(size, region.first), Point::at(size, regions[0].first));
        report.fault("unreachable", cell, || {
            format!("{} at {cell} can't be reached from {from}", counted(region.size, "cell"))
        });
    }
    regions
}

pub(super) fn path(closed: &ParsedMaze, report: &mut Report) {
    let Ok(maze) = closed.clone().into_maze().map(crate::Maze::solved) else { return };
    let (entry, exit) = (maze.entry(), maze.exit());
    report.checks(&["exit-unreachable"]);
    if maze.solution().is_none() {
        report.fault("exit-unreachable", exit, || {
            format!("there is no way from the entry {entry} to the exit {exit}")
        });
    }
    let Some(path) = &closed.path else {
        report.warnings.extend(matches!(closed.format, "hex" | "json").then(|| "it has no path".into()));
        return;
    };
    report.checks(&["path-blocked", "path-astray", "path-not-shortest"]);
    match (closed.follow(entry, path.iter().copied()), maze.solution()) {
        (Err((at, cell)), _) => report.fault("path-blocked", cell, || {
            format!("move {} of the path goes {} from {cell}, through a wall", at + 1, path[at])
        }),
        (Ok(end), _) if !closed.exits.contains(&end) => {
            report
                .fault("path-astray", end, || format!("the path ends at {end}, and not at the exit {exit}"));
        }
        (Ok(_), Some(shortest)) if shortest.len() < path.len() => {
            let fork = entry
                .along(path)
                .zip(entry.along(shortest))
                .take_while(|(a, b)| a == b)
                .last()
                .map(|(cell, _)| cell);
            report.fault("path-not-shortest", fork, || {
                format!("the path takes {} moves, and a shortest takes {}", path.len(), shortest.len())
            });
        }
        _ => {}
    }
}
