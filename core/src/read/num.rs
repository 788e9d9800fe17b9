//! Micromouse `.num`: a line `X Y N E S W` for each cell, counted from the bottom left.

use std::collections::HashSet;

use super::column_of;
use crate::maze::{ParsedMaze, Sides};
use crate::problem::{Problem, Result};
use crate::text::quoted;

pub(super) fn recognises(lines: &[&str]) -> bool {
    let is_cell = |line: &&str| {
        line.split_whitespace().count() == 6
            && line.split_whitespace().all(|word| word.parse::<u32>().is_ok())
    };
    // A matrix may be six wide too, but its first two columns don't count off the cells of a grid.
    let is_small = |line: &&str| line.split_whitespace().all(|word| ["0", "1", "2", "3"].contains(&word));
    let counts_cells = || {
        let column = |at| lines.iter().filter_map(move |line| line.split_whitespace().nth(at));
        let cells: HashSet<_> = column(0).zip(column(1)).collect();
        let has_walls = |line: &&str| is_cell(line) && line.split_whitespace().skip(2).all(|wall| wall < "2");
        lines.iter().all(has_walls)
            && cells.len() == lines.len()
            && cells.contains(&("0", "0"))
            && (lines.len() > 4
                || column(0).collect::<HashSet<_>>().len() * column(1).collect::<HashSet<_>>().len()
                    == cells.len())
    };
    lines.iter().take(2).any(is_cell)
        && (!lines.iter().skip_while(|line| !is_cell(line)).all(is_small) || counts_cells())
}

pub(super) fn read(text: &str, _: Option<usize>) -> Result<ParsedMaze, Problem> {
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
        cells.push((coordinate(x)?, coordinate(y)?, walls, number));
    }
    cells.sort_by_key(|&(x, y, ..)| (x, y));
    if let Some([first, again]) = cells.array_windows().find(|[a, b]| (a.0, a.1) == (b.0, b.1)) {
        return Err(Problem::malformed_at(
            again.3,
            1,
            format!("the cell {} {} is on line {} too; keep only one", first.0, first.1, first.3),
        ));
    }
    let (width, height) = cells.iter().fold((0, 0), |(width, height), cell| {
        (width.max(cell.0 as usize + 1), height.max(cell.1 as usize + 1))
    });
    if width.saturating_mul(height) != cells.len() {
        let missing = cells
            .iter()
            .enumerate()
            .take_while(|(at, cell)| (cell.0 as usize, cell.1 as usize) == (at / height, at % height))
            .count();
        return Err(Problem::malformed(format!(
            "no line gives the cell {} {} of this {width}x{height} maze; add one",
            missing / height,
            missing % height
        )));
    }
    let mut parsed = ParsedMaze::new(width, height)?;
    for (x, y, walls, _) in cells {
        parsed.cells.row_mut(height - 1 - y as usize)[x as usize] = Sides::from_walls(walls);
    }
    parsed.doubt = Some("the .num format holds no endpoints".into());
    Ok(parsed)
}

fn wrong_length(number: usize) -> Problem {
    Problem::malformed_at(number, 1, "each line needs six numbers: X Y N E S W")
}
