//! A maze and its timeline, packed for the page. `core/page/data.js` is the other side.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::draw::Timeline;
use crate::maze::{Action, AnyMaze, Direction, Point, Size, Step};
use crate::solve::Solver;

/// Where a beat happens, if not beside the beat before: in the same cell, or in one whose number follows.
const SAME_CELL: u8 = 4;
const FAR_CELL: u8 = 5;

pub(super) fn maze(maze: &AnyMaze, solver: Solver) -> Value {
    let (timeline, size) = (Timeline::new(maze, solver), maze.size());
    json!({
        "width": size.width,
        "height": size.height,
        "seed": maze.seed().map(|seed| seed.to_string()).unwrap_or_default(),
        "command": maze.command().unwrap_or_default(),
        "entry": number(maze.entry, size),
        "exits": maze.exits.iter().map(|&exit| number(exit, size)).collect::<Vec<_>>(),
        "gaps": maze.gaps.iter().map(|&(cell, side)| [number(cell, size), side as usize]).collect::<Vec<_>>(),
        "deadEnds": maze.cell_counts().dead_ends,
        "length": maze.solution().map(<[_]>::len),
        "steps": maze.history.as_ref().map(|history| history.steps_taken),
        "ends": timeline.ends,
        "hex": deflated(maze.as_square().map(crate::maze::Maze::to_hex).unwrap_or_default().as_bytes()),
        "beats": deflated(&beats(&timeline.steps, size)),
    })
}

fn number(cell: Point, size: Size) -> usize {
    cell.y * size.width + cell.x
}

/// A byte a beat: three bits for the place, two for the side and three for the act.
fn beats(steps: &[Step], size: Size) -> Vec<u8> {
    let (mut bytes, mut before) = (Vec::new(), Point::default());
    for step in steps {
        let ((act, side), cell) = (code(step.action), step.cell());
        let place = match Direction::ALL.into_iter().find(|&way| before.step(way) == cell) {
            Some(way) => way as u8,
            None if cell == before => SAME_CELL,
            None => FAR_CELL,
        };
        bytes.push(place << 5 | (side as u8) << 3 | act);
        if place == FAR_CELL {
            bytes.extend_from_slice(&(number(cell, size) as u32).to_be_bytes()[1..]);
        }
        before = cell;
    }
    bytes
}

/// The number that the page knows an action by, and its side.
fn code(action: Action) -> (u8, Direction) {
    match action {
        Action::Carve(side) => (0, side.compass()),
        Action::Build(side) => (1, side.compass()),
        Action::OpenAll => (2, Direction::North),
        Action::Frontier => (4, Direction::North),
        Action::Visit => (5, Direction::North),
        Action::Discard => (6, Direction::North),
        Action::Walk(side) => (7, side.compass()),
        // The page shows every other hint as the walker's place.
        _ => (3, Direction::North),
    }
}

fn deflated(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6))
}
