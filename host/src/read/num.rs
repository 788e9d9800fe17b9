//! Micromouse `.num`: a line `X Y N E S W` for each cell, counted from the bottom left.

use super::{Flaw, ParsedMaze, column_of};
use crate::text::quoted;

pub(super) fn recognises(lines: &[&str]) -> bool {
    let is_cell = |line: &&str| {
        line.split_whitespace().count() == 6
            && line.split_whitespace().all(|word| word.parse::<u32>().is_ok())
    };
    lines.iter().take(2).any(is_cell)
}

pub(super) fn read(text: &str, _: Option<usize>) -> Result<ParsedMaze, Flaw> {
    let mut cells = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let words: Vec<_> = line.split_whitespace().take(7).collect();
        let [x, y, ref walls @ ..] = words[..] else { return Err(wrong_length(number)) };
        if walls.len() != 4 {
            return Err(wrong_length(number));
        }
        let flaw =
            |word, what| Flaw::at(number, column_of(word, line), format!("{} is not {what}", quoted(word)));
        let coordinate =
            |word| str::parse::<u32>(word).map_err(|_| flaw(word, "a coordinate; use a whole number from 0"));
        let passages = walls.iter().rev().try_fold(0, |passages, &word| match word {
            "0" | "1" => Ok(2 * passages + u8::from(word == "0")),
            _ => Err(flaw(word, "a wall; use 1 for a wall and 0 for none")),
        })?;
        cells.push((coordinate(x)?, coordinate(y)?, passages, number));
    }
    cells.sort_by_key(|&(x, y, ..)| (x, y));
    if let Some([first, again]) = cells.array_windows().find(|[a, b]| (a.0, a.1) == (b.0, b.1)) {
        return Err(Flaw::at(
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
        return Err(format!(
            "no line gives the cell {} {} of this {width}x{height} maze; add one",
            missing / height,
            missing % height
        )
        .into());
    }
    let mut parsed = ParsedMaze::new(width, height)?;
    for (x, y, passages, _) in cells {
        parsed.cells[parsed.size.index(x as usize, height - 1 - y as usize)] = passages;
    }
    parsed.doubt = Some("the .num format holds no endpoints".into());
    Ok(parsed)
}

fn wrong_length(number: usize) -> Flaw {
    Flaw::at(number, 1, "each line needs six numbers: X Y N E S W")
}
