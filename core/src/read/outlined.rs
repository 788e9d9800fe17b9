//! Our own line drawings of a maze in an outline, which have no frame to go by.

use std::sync::Arc;

use crate::maze::{Direction, Outside, ParsedMaze, Point, points};

/// `None` unless every character is where one of our pens would put it, and the edge is ragged.
pub(super) fn read(text: &str) -> Option<ParsedMaze> {
    let first = text.lines().find(|line| !line.trim().is_empty())?;
    let width = first.chars().count();
    let is_ragged = text.lines().step_by(2).any(|line| line.starts_with(' ') || line.ends_with(' '));
    if !is_ragged || text.lines().any(|line| line.chars().count() != width) {
        return None;
    }
    let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    let pitch = if text.contains('+') { 3 } else { 4 };
    if width % pitch != 1 || lines.len() % 2 != 1 {
        return None;
    }
    let mut parsed = ParsedMaze::new(width / pitch, lines.len() / 2).ok()?;
    for (row, line) in lines.iter().enumerate() {
        for (x, piece) in line.chunks(pitch).enumerate() {
            let cell = Point { x, y: row / 2 };
            let rest = String::from_iter(&piece[1..]);
            match (row % 2, piece[0], rest.trim()) {
                (0, _, "--" | "---" | "───" | "███") => {}
                (0, _, "" | ".." | "•") if rest.is_empty() => {}
                (0, _, "" | ".." | "•") => parsed.open(cell, Direction::North),
                (1, '|' | '│' | '█' | ' ' | '.' | '•', inside) => {
                    if matches!(piece[0], ' ' | '.' | '•') {
                        parsed.open(cell, Direction::West);
                    }
                    match inside {
                        "S" if parsed.entry.is_none() => parsed.entry = Some(cell),
                        "E" | "G" => parsed.exits.push(cell),
                        "" | ".." | "•" | "##" | "███" => {}
                        _ => return None,
                    }
                }
                _ => return None,
            }
        }
    }
    (parsed.entry.is_some() && !parsed.exits.is_empty()).then_some(())?;
    shut_out(&mut parsed).then_some(parsed)
}

/// Makes the open ground round a maze and in its holes solid, and shuts the doors that lead there.
/// Returns false, and changes nothing, unless there is such ground and a maze within it.
fn shut_out(parsed: &mut ParsedMaze) -> bool {
    let size = parsed.size();
    let ends = parsed.endpoints().map(|end| end.1).collect::<Vec<_>>();
    let flood = |mut waiting: Vec<Point>, is_barred: &dyn Fn(Point) -> bool| {
        let mut is_reached = vec![false; size.buffer_len()];
        while let Some(cell) = waiting.pop() {
            if cell.is_in(size)
                && !is_barred(cell)
                && !std::mem::replace(&mut is_reached[cell.index(size)], true)
            {
                waiting.extend(parsed.cells.at(cell).iter().map(|side| cell.step(side.compass())));
            }
        }
        is_reached
    };
    let is_around = flood(parsed.gaps().into_iter().map(|gap| gap.0).collect(), &|cell| ends.contains(&cell));
    let is_inside = flood(ends.clone(), &|cell| is_around[cell.index(size)]);
    // A maze with spare gaps in its frame is flooded whole, and has a wall among the flooded cells.
    let is_bare = |cell: Point| {
        let is_walled_off = |side: Direction| {
            let next = cell.step(side);
            !parsed.cells.at(cell).has(side) && (!next.is_in(size) || is_around[next.index(size)])
        };
        !Direction::ALL.into_iter().any(is_walled_off)
    };
    let around = || points(size).filter(|cell| is_around[cell.index(size)]);
    if around().next().is_none()
        || !around().all(is_bare)
        || is_inside.iter().filter(|&&is| is).count() <= ends.len()
    {
        return false;
    }
    let outside = Outside::from_fn(size.into(), |cell| {
        !is_inside[cell.index(size)] && !parsed.cells.at(cell).is_empty()
    });
    for cell in points(size).filter(|&cell| outside.has(cell)) {
        for side in Direction::ALL {
            parsed.cells.set_wall(cell.index(size), side, false);
        }
    }
    parsed.annotations.outline = Some(Arc::new(outside));
    true
}
