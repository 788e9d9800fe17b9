//! The rules that every maze keeps.

use std::collections::HashSet;

use super::{Report, Rule};
use crate::formats::InputFormat;
use crate::maze::{AnyMaze, Direction, ParsedMaze, Point, Region, Sides};
use crate::problem::{Notice, NoticeKind};
use crate::text::counted;

pub(super) fn walls(parsed: &ParsedMaze, report: &mut Report) {
    if !Rule::WallMismatch.applies_to(parsed.tiling()) {
        return;
    }
    report.checks(&[Rule::WallMismatch, Rule::BorderGap]);
    for (cell, side) in parsed.one_sided_walls() {
        report.broken(Rule::WallMismatch, cell, || {
            let is_open = parsed.cells.at(cell).has(side);
            let (closed, side, open) = if is_open {
                (cell.step(side), side.opposite(), cell)
            } else {
                (cell, side, cell.step(side))
            };
            format!("{closed} has a wall to the {side}, and its neighbour {open} has none there")
        });
    }
    // A gap in the border is right at an endpoint, except in a hex file.
    let endpoints = parsed.endpoints().map(|(_, cell)| cell).chain(parsed.replaced.iter().copied());
    let doors: HashSet<_> = endpoints.filter(|_| parsed.format != InputFormat::Hex).collect();
    for (cell, side) in parsed.gaps().into_iter().filter(|(cell, _)| !doors.contains(cell)) {
        report.broken(Rule::BorderGap, cell, || format!("the border is open to the {side} of {cell}"));
    }
}

pub(super) fn open_areas(closed: &ParsedMaze, report: &mut Report) {
    report.checks(&[Rule::OpenArea]);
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
            report.broken(Rule::OpenArea, centre, || {
                format!("the 3x3 block around {centre} has no wall inside")
            });
        }
    }
}

/// Checks the endpoints and that the entry reaches everything. Returns the regions, the entry's first.
pub(super) fn reach(closed: &ParsedMaze, report: &mut Report) -> Vec<Region> {
    let size = closed.size();
    let tiling = closed.tiling();
    let all_sides = if tiling.has_compass() { "all four sides" } else { "all sides" };
    report.checks(&[Rule::Unreachable]);
    for (role, cell) in closed.endpoints() {
        report.checks(&[Rule::Endpoint]);
        if !tiling.has(cell) {
            report.broken(Rule::Endpoint, cell, || {
                format!("the {role} {cell} {}", tiling.explain_outside(cell.y as i64))
            });
        } else if closed.cells.at(cell).is_empty() {
            report.broken(Rule::Endpoint, cell, || format!("the {role} {cell} is walled in on {all_sides}"));
        }
    }
    if closed.entry.is_none() || closed.exits.is_empty() {
        let reason = closed.doubt.clone().unwrap_or_else(|| "the entry or the exit is missing".into());
        report.notice(NoticeKind::Unusual, format!("{reason}, so the way through is not checked"));
    } else if closed.entry.is_some_and(|entry| closed.exits.contains(&entry)) {
        report.notice(NoticeKind::Unusual, "the entry is the exit too");
    }
    let start = closed
        .entry
        .filter(|entry| entry.is_in(size))
        .map(|entry| entry.index(size))
        .filter(|&entry| !closed.cells[entry].is_empty());
    let regions = closed.cells.regions(start);
    if regions.is_empty() {
        report.broken(Rule::Unreachable, None, || format!("every cell is walled in on {all_sides}"));
    }
    for region in regions.iter().skip(1) {
        let cell = Point::at(size, region.first);
        let from = Point::at(size, regions[0].first);
        report.broken(Rule::Unreachable, cell, || {
            format!("{} at {cell} can't be reached from {from}", counted(region.len, "cell"))
        });
    }
    for &cell in closed.isolated.iter().filter(|&&cell| closed.endpoints().all(|(_, end)| end != cell)) {
        report.broken(Rule::Unreachable, cell, || format!("{cell} is among the cells, and has no passage"));
    }
    regions
}

pub(super) fn path(closed: &ParsedMaze, report: &mut Report) {
    let Ok(maze) = closed.clone().into_maze() else { return };
    let entry = maze.entry();
    let exit = maze.exit();
    report.checks(&[Rule::ExitUnreachable]);
    if maze.solution().is_none() {
        report.broken(Rule::ExitUnreachable, exit, || {
            format!("there is no way from the entry {entry} to the exit {exit}")
        });
    }
    let (followed, moves) = match (&closed.path, &closed.path_cells) {
        (Some(path), _) => {
            let blocked = |(at, cell)| {
                (cell, format!("move {} of the path goes {} from {cell}, through a wall", at + 1, path[at]))
            };
            (closed.follow(entry, path.iter().copied()).map_err(blocked), path.len())
        }
        (_, Some(cells)) => (follow_cells(&maze, cells), cells.len().saturating_sub(1)),
        _ => {
            let is_expected = matches!(closed.format, InputFormat::Hex | InputFormat::Json);
            return report
                .notices
                .extend(is_expected.then(|| Notice::new(NoticeKind::NoPath, "it has no path")));
        }
    };
    report.checks(&[Rule::PathBlocked, Rule::PathAstray, Rule::PathNotShortest]);
    match (followed, maze.solution()) {
        (Err((cell, message)), _) => report.broken(Rule::PathBlocked, cell, || message),
        (Ok(end), _) if !closed.exits.contains(&end) => {
            report.broken(Rule::PathAstray, end, || {
                format!("the path ends at {end}, and not at the exit {exit}")
            });
        }
        (Ok(_), Some(shortest)) if shortest.len() < moves => {
            let claimed = closed.path.iter().flat_map(|path| entry.along(path));
            let claimed = claimed.chain(closed.path_cells.iter().flatten().copied());
            let fork = claimed.zip(maze.path()).take_while(|(a, b)| a == b).last().map(|(cell, _)| cell);
            report.broken(Rule::PathNotShortest, fork, || {
                format!("the path takes {moves} moves, and a shortest takes {}", shortest.len())
            });
        }
        _ => {}
    }
}

/// Where a path of these cells ends, or where it goes wrong and how.
fn follow_cells(maze: &AnyMaze, cells: &[Point]) -> Result<Point, (Point, String)> {
    if let Some(&first) = cells.first().filter(|&&first| first != maze.entry()) {
        return Err((first, format!("the path starts at {first}, and not at the entry {}", maze.entry())));
    }
    cells.iter().enumerate().skip(1).try_fold(maze.entry(), |cell, (at, &next)| {
        let is_open = maze.ways_from(cell).any(|(_, beyond)| beyond == next);
        let blocked =
            || (cell, format!("move {at} of the path goes from {cell} to {next}, which no passage joins"));
        is_open.then_some(next).ok_or_else(blocked)
    })
}
