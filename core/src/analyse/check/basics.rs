//! Checks the rules that every maze keeps.
//!
//! A maze called `closed` has had its gaps and its one-sided walls closed.

use std::collections::HashSet;

use super::{Report, Rule};
use crate::formats::InputFormat;
use crate::maze::{AnyMaze, Direction, ParsedMaze, Point, Region, Sides};
use crate::problem::NoticeKind;
use crate::text::counted;

/// Checks that neighbours agree on their walls, and that the border is closed.
pub(super) fn check_walls(parsed: &ParsedMaze, report: &mut Report) {
    if !Rule::WallMismatch.applies_to(parsed.tiling()) {
        return;
    }
    report.note_checked(&[Rule::WallMismatch, Rule::BorderGap]);
    for (cell, side) in parsed.one_sided_walls() {
        report.add_violation(Rule::WallMismatch, cell, || {
            let is_open = parsed.cells.at(cell).has(side);
            let (closed, side, open) = if is_open {
                (cell.step(side), side.opposite(), cell)
            } else {
                (cell, side, cell.step(side))
            };
            format!("{closed} has a wall to the {side}, and its neighbour {open} has none there")
        });
    }
    let doors = doors(parsed);
    for (cell, side) in parsed.gaps().into_iter().filter(|(cell, _)| !doors.contains(cell)) {
        report.add_violation(Rule::BorderGap, cell, || format!("the border is open to the {side} of {cell}"));
    }
}

/// The cells at which a gap in the border is right: the endpoints, except in a hex file.
pub(super) fn doors(parsed: &ParsedMaze) -> HashSet<Point> {
    let endpoints = parsed.endpoints().map(|(_, cell)| cell).chain(parsed.replaced.iter().copied());
    endpoints.filter(|_| parsed.format != InputFormat::Hex).collect()
}

/// Finds each 3x3 block of cells that has no wall inside.
pub(super) fn check_open_areas(closed: &ParsedMaze, report: &mut Report) {
    report.note_checked(&[Rule::OpenArea]);
    let cells = &closed.cells;
    let size = closed.size();
    let corners = [
        (Direction::North, Direction::East),
        (Direction::North, Direction::West),
        (Direction::South, Direction::East),
        (Direction::South, Direction::West),
    ];
    for centre in cells.indexes().filter(|&centre| cells[centre] == Sides::ALL) {
        let is_open = |(up, side): (Direction, Direction)| {
            let corner = cells[side.beyond(up.beyond(centre, size), size)];
            corner.has(up.opposite()) && corner.has(side.opposite())
        };
        if corners.into_iter().all(is_open) {
            let centre = Point::at(size, centre);
            report.add_violation(Rule::OpenArea, centre, || {
                format!("the 3x3 block around {centre} has no wall inside")
            });
        }
    }
}

/// Checks the endpoints and that the entry reaches everything. Returns the regions, the entry's first.
pub(super) fn check_reach(closed: &ParsedMaze, report: &mut Report) -> Vec<Region> {
    let size = closed.size();
    let tiling = closed.tiling();
    let all_sides = if tiling.has_compass() { "all four sides" } else { "all sides" };
    report.note_checked(&[Rule::Unreachable]);
    for (role, cell) in closed.endpoints() {
        report.note_checked(&[Rule::Endpoint]);
        if !tiling.has(cell) {
            report.add_violation(Rule::Endpoint, cell, || {
                format!("the {role} {cell} {}", tiling.explain_outside(cell.y as i64))
            });
        } else if closed.cells.at(cell).is_empty() {
            report.add_violation(Rule::Endpoint, cell, || {
                format!("the {role} {cell} is walled in on {all_sides}")
            });
        }
    }
    if closed.entry.is_none() || closed.exits.is_empty() {
        let reason = closed.ambiguity.clone().unwrap_or_else(|| "the entry or the exit is missing".into());
        report.add_notice(NoticeKind::Unusual, format!("{reason}, so the way through is not checked"));
    } else if closed.entry.is_some_and(|entry| closed.exits.contains(&entry)) {
        report.add_notice(NoticeKind::Unusual, "the entry is the exit too");
    }
    let start = closed
        .entry
        .filter(|entry| entry.is_in(size))
        .map(|entry| entry.index(size))
        .filter(|&entry| !closed.cells[entry].is_empty());
    let regions = closed.cells.regions(start);
    if regions.is_empty() {
        report.add_violation(Rule::Unreachable, None, || format!("every cell is walled in on {all_sides}"));
    }
    // A generated tile map says that it is meant as it is, and may have floor that is out of reach.
    let may_be_apart = closed.is_tile_map() && closed.annotations.has_rooms;
    for region in regions.iter().skip(1).filter(|_| !may_be_apart) {
        let cell = Point::at(size, region.first);
        let from = Point::at(size, regions[0].first);
        report.add_violation(Rule::Unreachable, cell, || {
            format!("{} at {cell} can't be reached from {from}", counted(region.len, "cell"))
        });
    }
    // An endpoint with no passage has been reported above.
    let is_endpoint = |cell: Point| closed.endpoints().any(|(_, endpoint)| endpoint == cell);
    for &cell in closed.isolated.iter().filter(|&&cell| !is_endpoint(cell)) {
        report.add_violation(Rule::Unreachable, cell, || {
            format!("{cell} is among the cells, and has no passage")
        });
    }
    regions
}

/// Checks that an exit can be reached, and that the file's own path is a shortest way there.
pub(super) fn check_path(closed: &ParsedMaze, report: &mut Report) {
    // This fails only for a missing or misplaced endpoint, which `check_reach` reports.
    let Ok(maze) = closed.clone().into_maze() else { return };
    let entry = maze.entry();
    let exit = maze.exit();
    report.note_checked(&[Rule::ExitUnreachable]);
    if maze.solution().is_none() {
        report.add_violation(Rule::ExitUnreachable, exit, || {
            let reason = maze.explain_lockout().map(|reason| format!(": {reason}")).unwrap_or_default();
            format!("there is no way from the entry {entry} to the exit {exit}{reason}")
        });
    }
    let (followed, moves) = if let Some(path) = &closed.path {
        (follow_directions(closed, entry, path), path.len())
    } else if let Some(cells) = &closed.path_cells {
        (follow_cells(&maze, cells), cells.len().saturating_sub(1))
    } else {
        let can_hold_path = matches!(closed.format, InputFormat::Hex | InputFormat::Json);
        if can_hold_path {
            report.add_notice(NoticeKind::NoPath, "it has no path");
        }
        return;
    };
    report.note_checked(&[Rule::PathBlocked, Rule::PathAstray, Rule::PathNotShortest]);
    let claimed = || {
        let by_moves = closed.path.iter().flat_map(|path| entry.along(path));
        by_moves.chain(closed.path_cells.iter().flatten().copied())
    };
    if followed.is_ok() && maze.has_locks() {
        report.note_checked(&[Rule::PathLocked]);
        let mut keyring = maze.keyring(entry);
        if let Some((at, lock)) = claimed().enumerate().skip(1).find(|&(_, cell)| !keyring.enter(cell)) {
            report.add_violation(Rule::PathLocked, lock, || {
                format!("move {at} of the path enters the lock at {lock}, and has not fetched its key")
            });
        }
    }
    match (followed, maze.solution()) {
        (Err(Blockage { cell, message }), _) => report.add_violation(Rule::PathBlocked, cell, || message),
        (Ok(end), _) if !closed.exits.contains(&end) => {
            report.add_violation(Rule::PathAstray, end, || {
                format!("the path ends at {end}, and not at the exit {exit}")
            });
        }
        (Ok(_), Some(shortest)) if shortest.len() < moves => {
            // The violation is placed at the last cell that the two paths share from the start.
            let fork = claimed().zip(maze.path()).take_while(|(a, b)| a == b).last().map(|(cell, _)| cell);
            report.add_violation(Rule::PathNotShortest, fork, || {
                format!("the path takes {moves} moves, and a shortest takes {}", shortest.len())
            });
        }
        _ => {}
    }
}

/// Where a path goes wrong, and how.
struct Blockage {
    cell: Point,
    message: String,
}

/// Where a path of these moves ends.
fn follow_directions(closed: &ParsedMaze, entry: Point, path: &[Direction]) -> Result<Point, Blockage> {
    closed.follow(entry, path.iter().copied()).map_err(|(at, cell)| {
        let message = format!("move {} of the path goes {} from {cell}, through a wall", at + 1, path[at]);
        Blockage { cell, message }
    })
}

/// Where a path of these cells ends.
fn follow_cells(maze: &AnyMaze, cells: &[Point]) -> Result<Point, Blockage> {
    if let Some(&first) = cells.first().filter(|&&first| first != maze.entry()) {
        let message = format!("the path starts at {first}, and not at the entry {}", maze.entry());
        return Err(Blockage { cell: first, message });
    }
    let mut cell = maze.entry();
    for (at, &next) in cells.iter().enumerate().skip(1) {
        if !maze.ways_from(cell).any(|(_, beyond)| beyond == next) {
            let message = format!("move {at} of the path goes from {cell} to {next}, which no passage joins");
            return Err(Blockage { cell, message });
        }
        cell = next;
    }
    Ok(cell)
}
