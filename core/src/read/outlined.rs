//! Our own line drawings of a maze in an outline, such as a heart. They have no rectangular border, from
//! which other drawings are measured.

use std::sync::Arc;

use super::outside;
use crate::maze::{Direction, ParsedMaze, Point};

/// Returns `None` unless the edge is ragged, and every character is where one of our own drawings has it.
pub(super) fn read(text: &str) -> Option<ParsedMaze> {
    // The blank rows of the drawing itself hold spaces, so an empty line is none of them.
    let text = text.trim_matches(['\r', '\n']);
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
    let ends: Vec<_> = parsed.endpoints().map(|(_, cell)| cell).collect();
    let ground = outside::find(&parsed.cells, &ends)?;
    outside::wall_up(&mut parsed.cells, &ground);
    parsed.annotations.outline = Some(Arc::new(ground));
    Some(parsed)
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
