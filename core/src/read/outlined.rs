//! Our own line drawings of a maze in an outline, such as a heart. They have no rectangular border, from
//! which other drawings are measured.

use std::sync::Arc;

use crate::maze::{Direction, Outside, ParsedMaze, Point, points};

/// Returns `None` unless the edge is ragged, and every character is where one of our own drawings has it.
pub(super) fn read(text: &str) -> Option<ParsedMaze> {
    let first = text.lines().find(|line| !line.trim().is_empty())?;
    let width = first.chars().count();
    let is_ragged = text.lines().step_by(2).any(|line| line.starts_with(' ') || line.ends_with(' '));
    if !is_ragged || text.lines().any(|line| line.chars().count() != width) {
        return None;
    }
    let lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    // A cell with one wall is 3 characters wide in ASCII, and 4 in box characters.
    let pitch = if text.contains('+') { 3 } else { 4 };
    if width % pitch != 1 || lines.len() % 2 != 1 {
        return None;
    }
    let mut parsed = ParsedMaze::new(width / pitch, lines.len() / 2).ok()?;
    for (row, line) in lines.iter().enumerate() {
        for (x, piece) in line.chunks(pitch).enumerate() {
            let cell = Point { x, y: row / 2 };
            let rest = String::from_iter(&piece[1..]);
            if row % 2 == 0 {
                read_north_wall(&rest, cell, &mut parsed)?;
            } else {
                read_cell(piece[0], &rest, cell, &mut parsed)?;
            }
        }
    }
    if parsed.entry.is_none() || parsed.exits.is_empty() {
        return None;
    }
    wall_up_outside(&mut parsed).then_some(parsed)
}

/// Reads what follows a post, which is nothing after the last. Returns `None` if we would not have drawn it.
fn read_north_wall(wall: &str, cell: Point, parsed: &mut ParsedMaze) -> Option<()> {
    match wall.trim() {
        "--" | "---" | "───" | "███" => {}
        "" if wall.is_empty() => {}
        // The dots are those of a path.
        "" | ".." | "•" => parsed.open(cell, Direction::North),
        _ => return None,
    }
    Some(())
}

/// Reads the west wall and the inside of `cell`. Returns `None` if we would not have drawn them.
fn read_cell(west_wall: char, inside: &str, cell: Point, parsed: &mut ParsedMaze) -> Option<()> {
    match west_wall {
        '|' | '│' | '█' => {}
        ' ' | '.' | '•' => parsed.open(cell, Direction::West),
        _ => return None,
    }
    match inside.trim() {
        "S" if parsed.entry.is_none() => parsed.entry = Some(cell),
        "E" | "G" => parsed.exits.push(cell),
        "" | ".." | "•" | "##" | "███" => {}
        _ => return None,
    }
    Some(())
}

/// Makes the open ground round a maze and in its holes solid, and shuts the doors that lead there.
/// Returns false, and changes nothing, unless there is such ground and a maze within it.
fn wall_up_outside(parsed: &mut ParsedMaze) -> bool {
    let size = parsed.size();
    let ends: Vec<_> = parsed.endpoints().map(|(_, cell)| cell).collect();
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
    // The ground around the maze is flooded from the edge of the text. The endpoints keep it out of the
    // doors.
    let edge_cells = parsed.gaps().into_iter().map(|(cell, _)| cell).collect();
    let is_around = flood(edge_cells, &|cell| ends.contains(&cell));
    let is_inside = flood(ends.clone(), &|cell| is_around[cell.index(size)]);
    // Open ground has no walls in it. If the flooded cells have one, they are an ordinary maze that was
    // flooded through a spare gap in its border.
    let is_bare = |cell: Point| {
        let is_walled_off = |side: Direction| {
            let next = cell.step(side);
            !parsed.cells.at(cell).has(side) && (!next.is_in(size) || is_around[next.index(size)])
        };
        !Direction::ALL.into_iter().any(is_walled_off)
    };
    let around = || points(size).filter(|cell| is_around[cell.index(size)]);
    let has_ground = around().next().is_some() && around().all(is_bare);
    let cells_inside = is_inside.iter().filter(|&&is_reached| is_reached).count();
    if !has_ground || cells_inside <= ends.len() {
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
