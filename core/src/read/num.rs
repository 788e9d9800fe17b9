//! Micromouse `.num`: a line `X Y N E S W` for each cell, counted from the bottom left.

use std::collections::HashSet;

use super::column_of;
use crate::maze::{ParsedMaze, Sides};
use crate::problem::{Problem, Result};
use crate::text::quoted;

/// What one line says.
struct ListedCell {
    x: u32,
    /// The row, counted from the bottom.
    y: u32,
    /// A bit for each wall, with north as the lowest.
    walls: u8,
    line_number: usize,
}

fn has_six_numbers(line: &str) -> bool {
    line.split_whitespace().count() == 6 && line.split_whitespace().all(|word| word.parse::<u32>().is_ok())
}

pub(super) fn recognises(lines: &[&str]) -> bool {
    if !lines.iter().take(2).any(|line| has_six_numbers(line)) {
        return false;
    }
    // A matrix of tiles may be six wide too, but it has only these values.
    let has_only_tiles =
        |line: &&str| line.split_whitespace().all(|word| ["0", "1", "2", "3"].contains(&word));
    let could_be_matrix = lines.iter().skip_while(|line| !has_six_numbers(line)).all(has_only_tiles);
    !could_be_matrix || lists_cells_of_grid(lines)
}

/// Whether each line names another cell, `0 0` among them, and goes on with four walls.
fn lists_cells_of_grid(lines: &[&str]) -> bool {
    let column = |at| lines.iter().filter_map(move |line| line.split_whitespace().nth(at));
    let cells: HashSet<_> = column(0).zip(column(1)).collect();
    let has_walls =
        |line: &&str| has_six_numbers(line) && line.split_whitespace().skip(2).all(|wall| wall < "2");
    // A few lines may all differ by chance, so those must fill a whole rectangle too.
    let distinct = |at| column(at).collect::<HashSet<_>>().len();
    lines.iter().all(has_walls)
        && cells.len() == lines.len()
        && cells.contains(&("0", "0"))
        && (lines.len() > 4 || distinct(0) * distinct(1) == cells.len())
}

pub(super) fn read(text: &str, _width: Option<usize>) -> Result<ParsedMaze, Problem> {
    let mut cells = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let words: Vec<_> = line.split_whitespace().take(7).collect();
        let [x, y, ref walls @ ..] = words[..] else { return Err(wrong_length(number)) };
        if walls.len() != 4 {
            return Err(wrong_length(number));
        }
        let malformed = |word, what| {
            Problem::malformed_at(number, column_of(word, line), format!("{} is not {what}", quoted(word)))
        };
        let coordinate = |word| {
            str::parse::<u32>(word).map_err(|_| malformed(word, "a coordinate; use a whole number from 0"))
        };
        let walls = walls.iter().rev().try_fold(0, |walls, &word| match word {
            "0" | "1" => Ok(2 * walls + u8::from(word == "1")),
            _ => Err(malformed(word, "a wall; use 1 for a wall and 0 for none")),
        })?;
        cells.push(ListedCell { x: coordinate(x)?, y: coordinate(y)?, walls, line_number: number });
    }
    cells.sort_by_key(|cell| (cell.x, cell.y));
    if let Some([first, again]) = cells.array_windows().find(|[a, b]| (a.x, a.y) == (b.x, b.y)) {
        let message =
            format!("the cell {} {} is on line {} too; keep only one", first.x, first.y, first.line_number);
        return Err(Problem::malformed_at(again.line_number, 1, message));
    }
    let width = cells.iter().map(|cell| cell.x as usize + 1).max().unwrap_or(0);
    let height = cells.iter().map(|cell| cell.y as usize + 1).max().unwrap_or(0);
    if width.saturating_mul(height) != cells.len() {
        // The cells are sorted column by column, so the first that is out of place follows a missing one.
        let missing = cells
            .iter()
            .enumerate()
            .take_while(|(at, cell)| (cell.x as usize, cell.y as usize) == (at / height, at % height))
            .count();
        return Err(Problem::malformed(format!(
            "no line gives the cell {} {} of this {width}x{height} maze; add one",
            missing / height,
            missing % height
        )));
    }
    let mut parsed = ParsedMaze::new(width, height)?;
    for cell in cells {
        parsed.cells.row_mut(height - 1 - cell.y as usize)[cell.x as usize] = Sides::from_walls(cell.walls);
    }
    parsed.ambiguity = Some("the .num format holds no endpoints".into());
    Ok(parsed)
}

fn wrong_length(number: usize) -> Problem {
    Problem::malformed_at(number, 1, "each line needs six numbers: X Y N E S W")
}
