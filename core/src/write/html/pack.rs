//! A maze and its timeline, packed for the page. `core/page/data.js` is the other side.

use serde_json::{Value, json};

use super::deflated;
use super::grid::Numbers;
use crate::draw::{Style, Timeline};
use crate::maze::{Action, AnyMaze, Point, Side, Step};

/// Where a beat happens, as seen from the beat before.
enum Place {
    Same,
    /// Beyond the side of the beat before.
    Onward,
    /// Beyond the side that is packed with this beat, whose act has none of its own.
    Beside,
    /// The difference between their numbers follows.
    Far,
}

/// `grid` is the place of its grid among those of the page.
pub(super) fn maze(maze: &AnyMaze, grid: usize, style: &Style) -> Value {
    let (timeline, numbers) = (Timeline::new(maze, style.solver), Numbers::of(maze.tiling()));
    let mut packed = json!({
        "grid": grid,
        "seed": maze.seed().map(|seed| seed.to_string()).unwrap_or_default(),
        "command": maze.command().unwrap_or_default(),
        "entry": numbers.get(maze.entry),
        "exits": maze.exits.iter().map(|&exit| numbers.get(exit)).collect::<Vec<_>>(),
        "gaps": maze.gaps.iter().map(|&(cell, side)| [numbers.get(cell), side as usize]).collect::<Vec<_>>(),
        "deadEnds": maze.cell_counts().dead_ends,
        "length": maze.solution().map(<[_]>::len),
        "steps": maze.history.as_ref().map(|history| history.steps_taken),
        "ends": timeline.ends,
        "beats": deflated(&beats(maze, &timeline.steps, &numbers)),
    });
    let doors = style.doors_of(maze);
    if maze.has_outline() || !doors.is_empty() {
        let outside: Vec<_> = maze.tiling().cells().map(|cell| u8::from(maze.is_outside(cell))).collect();
        packed["outside"] = deflated(&outside).into();
        packed["doors"] =
            doors.iter().map(|&(cell, side)| json!([numbers.get(cell), side.number()])).collect();
    }
    if let Some(squares) = maze.as_square() {
        // The page reads the passages from this too.
        packed["hex"] = deflated(squares.to_hex().as_bytes()).into();
    } else {
        let mut json = Vec::new();
        crate::write::json::append(maze, None, &mut json).expect("memory takes whatever is written");
        let passages: Vec<_> = maze.tiling().cells().map(|cell| maze.cells.at(cell).bits()).collect();
        packed["json"] = deflated(&json).into();
        packed["passages"] = deflated(&passages).into();
        packed["links"] = json!(far_links(maze, &numbers));
    }
    packed
}

/// Each link between cells that don't touch, once: a cell, its side and the cell beyond.
fn far_links(maze: &AnyMaze, numbers: &Numbers) -> Vec<[usize; 3]> {
    let (tiling, mut links) = (maze.tiling(), Vec::new());
    for cell in tiling.cells() {
        for (side, beyond) in maze.cells.neighbours(cell.index(maze.size())) {
            let beyond = Point::at(maze.size(), beyond);
            let is_onward = numbers.between(cell, beyond) > 0;
            if is_onward && !tiling.around(cell).any(|touching| touching == (side, Some(beyond))) {
                links.push([numbers.get(cell), side.number().into(), numbers.get(beyond)]);
            }
        }
    }
    links
}

/// A byte a beat: two bits for the place, three for the side and three for the act.
fn beats(maze: &AnyMaze, steps: &[Step], numbers: &Numbers) -> Vec<u8> {
    let (mut bytes, mut before, mut onward) = (Vec::new(), Point::default(), None);
    for step in steps {
        let ((act, side), cell) = (code(step.action), step.cell());
        let way = || (0..8).map(Side::new).find(|&way| maze.neighbour(before, way) == Some(cell));
        let (place, shown) = if cell == before {
            (Place::Same, side)
        } else if Some(cell) == onward {
            (Place::Onward, side)
        } else if let Some(way) = side.is_none().then(way).flatten() {
            (Place::Beside, Some(way))
        } else {
            (Place::Far, side)
        };
        let is_far = matches!(place, Place::Far);
        bytes.push((place as u8) << 6 | shown.map_or(0, Side::number) << 3 | act);
        if is_far {
            push_difference(&mut bytes, numbers.between(before, cell));
        }
        (before, onward) = (cell, side.and_then(|side| maze.neighbour(cell, side)));
    }
    bytes
}

/// Seven bits a byte, the lowest first, of which the very lowest is the sign.
fn push_difference(bytes: &mut Vec<u8>, difference: isize) {
    let mut rest = difference.unsigned_abs() << 1 | usize::from(difference < 0);
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

/// The number that the page knows an action by, and its side.
fn code(action: Action) -> (u8, Option<Side>) {
    match action {
        Action::Carve(side) => (0, Some(side)),
        Action::Build(side) => (1, Some(side)),
        Action::OpenAll => (2, None),
        Action::Frontier => (4, None),
        Action::Visit => (5, None),
        Action::Discard => (6, None),
        Action::Walk(side) => (7, Some(side)),
        // The page shows every other hint as the walker's place.
        _ => (3, None),
    }
}
