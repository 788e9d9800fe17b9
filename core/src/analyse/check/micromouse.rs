//! The rules of a micromouse contest.

use super::{Report, Rule};
use crate::maze::{Direction, MouseEnds, ParsedMaze, Point, points};
use crate::problem::NoticeKind;
use crate::text::counted;

/// `closed` is `parsed` with no one-sided walls and no gaps.
pub(super) fn check(parsed: &ParsedMaze, closed: &ParsedMaze, report: &mut Report) {
    report.note_checked(&[Rule::MouseGrid]);
    if !closed.tiling().is_square() || closed.is_tile_map() {
        let found = if closed.is_tile_map() { "a map of tiles".into() } else { closed.tiling().to_string() };
        report.add_violation(Rule::MouseGrid, None, || {
            format!("it is {found}, and a contest maze has squares with walls between them")
        });
        return;
    }
    let ends = MouseEnds::of(closed.size());
    if !ends.agree_with(closed.entry, &closed.exits) {
        let message = "its own endpoints are not a contest's, which runs from the bottom left to the centre";
        report.add_notice(NoticeKind::Assumed, message);
    }
    check_doors(parsed, report);
    check_solid_cells(closed, report);
    check_start(closed, ends.start, report);
    check_goal(closed, &ends.goal, report);
    check_posts(closed, &ends.goal, report);
    check_wall_followers(closed, &ends, report);
}

fn is_open(closed: &ParsedMaze, cell: Point, side: Direction) -> bool {
    closed.cells.at(cell).has(side)
}

/// Other mazes may have a gap in the border at an endpoint, so that has not been reported yet.
fn check_doors(parsed: &ParsedMaze, report: &mut Report) {
    let doors = super::basics::doors(parsed);
    for (cell, side) in parsed.gaps().into_iter().filter(|(cell, _)| doors.contains(cell)) {
        report.add_violation(Rule::BorderGap, cell, || {
            format!("the border is open to the {side} of {cell}, and a contest maze is closed")
        });
    }
}

/// In other mazes, such a cell counts as mask.
fn check_solid_cells(closed: &ParsedMaze, report: &mut Report) {
    for cell in points(closed.size()).filter(|&cell| closed.cells.at(cell).is_empty()) {
        report.add_violation(Rule::Unreachable, cell, || {
            format!("{cell} is walled in, and all of a contest maze can be reached")
        });
    }
}

fn check_start(closed: &ParsedMaze, start: Point, report: &mut Report) {
    report.note_checked(&[Rule::MouseStart]);
    let walls = Direction::ALL.into_iter().filter(|&side| !is_open(closed, start, side)).count();
    if walls != 3 {
        report.add_violation(Rule::MouseStart, start, || {
            format!("the start {start} has {walls} walls, and needs exactly 3")
        });
    }
}

fn check_goal(closed: &ParsedMaze, goal: &[Point], report: &mut Report) {
    report.note_checked(&[Rule::MouseCentre, Rule::MouseEntrance]);
    let mut entrances = Vec::new();
    for &cell in goal {
        for side in Direction::ALL {
            let is_inside = goal.contains(&cell.step(side));
            let is_open = is_open(closed, cell, side);
            if is_open && !is_inside {
                entrances.push(cell);
            }
            // A wall inside the goal is met from both of its cells, and is reported from the first.
            if !is_open && is_inside && matches!(side, Direction::East | Direction::South) {
                report.add_violation(Rule::MouseCentre, cell, || {
                    format!("{cell} has a wall to the {side}, and the centre must have none inside")
                });
            }
        }
    }
    if entrances.len() != 1 {
        report.add_violation(Rule::MouseEntrance, *entrances.last().unwrap_or(&goal[0]), || {
            format!("the centre has {}, and needs exactly 1", counted(entrances.len(), "entrance"))
        });
    }
}

fn check_posts(closed: &ParsedMaze, goal: &[Point], report: &mut Report) {
    report.note_checked(&[Rule::MousePost]);
    // Each inner post is known by the cell at its north-west, and `opposite` is the one at its south-east.
    for cell in points(closed.size()) {
        let opposite = Point { x: cell.x + 1, y: cell.y + 1 };
        let is_bare = is_open(closed, cell, Direction::East)
            && is_open(closed, cell, Direction::South)
            && is_open(closed, opposite, Direction::North)
            && is_open(closed, opposite, Direction::West);
        let is_central = goal.contains(&cell) && goal.contains(&opposite);
        if is_bare && !is_central {
            report.add_violation(Rule::MousePost, cell, || {
                format!("the post at the south-east corner of {cell} has no wall, as only the centre's may")
            });
        }
    }
}

fn check_wall_followers(closed: &ParsedMaze, ends: &MouseEnds, report: &mut Report) {
    report.note_checked(&[Rule::WallFollower]);
    // The ways that each tries in turn, as quarter turns clockwise from its heading.
    for (hand, turns) in [("left", [3, 0, 1, 2]), ("right", [1, 0, 3, 2])] {
        if let Some((moves, cell)) = follow_wall(closed, ends, turns) {
            report.add_violation(Rule::WallFollower, cell, || {
                format!(
                    "a mouse that follows the {hand} wall reaches the centre in {}",
                    counted(moves, "move")
                )
            });
            // The other hand would only walk round the same wall the other way.
            return;
        }
    }
}

/// After how many moves, and in which cell, a wall follower reaches the goal, if it ever does.
fn follow_wall(closed: &ParsedMaze, ends: &MouseEnds, turns: [usize; 4]) -> Option<(usize, Point)> {
    let mut cell = ends.start;
    let mut heading = Direction::North;
    // After so many moves, it has been in some cell twice with the same heading, and so goes in circles.
    let most_moves = closed.tiling().cell_count() * Direction::ALL.len();
    for moves in 0..=most_moves {
        if ends.goal.contains(&cell) {
            return Some((moves, cell));
        }
        let mut ways = turns.into_iter().map(|quarters| heading.turned(quarters));
        heading = ways.find(|&way| is_open(closed, cell, way))?;
        cell = cell.step(heading);
    }
    None
}
