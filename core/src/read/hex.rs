//! Hex files, as other programs write them.

use super::column_of;
use crate::maze::{Direction, ParsedMaze, Point, Sides};
use crate::problem::{Notice, NoticeKind, Problem, Result};
use crate::text::{number_pair, quoted};

/// What programs write in place of a path when there is none, in lower case and without spaces.
const NO_PATH: [&str; 7] = ["none", "null", "", "nopath", "nosolution", "nopathfound", "unsolvable"];
/// The hex digits that mean nothing in a matrix of tiles. A sound hex maze that has a 0 or a 1 has one of
/// these too, which tells it from such a matrix.
pub(super) const HEX_ONLY_DIGITS: &str = "456789CDcd";
const ROW_AFTER_GAP: &str =
    "a row follows the empty line that ends the grid; remove empty lines between rows";

fn is_comment(line: &str) -> bool {
    line.starts_with('#')
}

fn is_all_hex(text: &str) -> bool {
    text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// Whether these lines are hex with no typo, and can't be a map of tiles. Some hex digits are marks in a
/// map, so a small maze may pass for either.
pub(super) fn is_certain(lines: &[&str]) -> bool {
    let comments = lines.iter().take_while(|line| is_comment(line)).count();
    let rest = &lines[comments..];
    let height = rest.iter().take_while(|line| line.len() == rest[0].len() && is_all_hex(line)).count();
    // One digit alone is no maze, but may be a mark in a row of blank floor.
    if height == 0 || height == 1 && rest[0].len() == 1 {
        return false;
    }
    let (rows, footer) = rest.split_at(height);
    let has_any = |digits: &str| rows.iter().any(|row| row.contains(|c| digits.contains(c)));
    // In a map whose walls are `#`, the rows pass for comments, and a number or a mark beside the map passes
    // for a row of hex. A real comment has words or numbers in it.
    let rows_of_walls = |lines: &[&str]| {
        let is_written = |c: char| c.is_lowercase() || c.is_numeric();
        lines.iter().filter(|line| is_comment(line) && !line.contains(is_written)).count()
    };
    if let Some(line) = footer.iter().find(|line| !is_comment(line)) {
        let (_, value) = label_and_value(line);
        if number_pair(value).is_some() {
            return rows_of_walls(footer) < 2;
        }
        let is_path = value.chars().all(|c| "NESW".contains(c));
        if !is_path {
            return false;
        }
    }
    rows_of_walls(lines) == 0 && (has_any(HEX_ONLY_DIGITS) || !has_any("01"))
}

/// Whether one of the first two rows is mostly hex digits. A row with a typo or two still counts, so that
/// the reader gets to point at the typo.
pub(super) fn recognises(lines: &[&str]) -> bool {
    let digits = |line: &str| line.bytes().filter(u8::is_ascii_hexdigit).count();
    let is_size = |line: &str| {
        line.split_once(' ')
            .is_some_and(|(one, other)| [one, other].iter().all(|len| len.parse::<u32>().is_ok()))
    };
    lines
        .iter()
        .filter(|line| !is_comment(line) && !is_size(line))
        .take(2)
        .any(|line| !line.contains(['=', ',']) && 4 * digits(line) >= 3 * line.replace(' ', "").len())
}

/// Writes the passages of a row of digits into `cells`. If the row is wrong, `malformed` makes the problem
/// from the place of the first wrong character, counted from 0, and a message.
pub(super) fn decode_row(
    row: &str,
    cells: &mut [Sides],
    malformed: impl Fn(usize, String) -> Problem,
) -> Result<(), Problem> {
    let mut is_hex = true;
    for (cell, digit) in cells.iter_mut().zip(row.bytes()) {
        is_hex &= digit.is_ascii_hexdigit();
        // The low four bits of `A` and of `a` are 1, so adding 9 gives the value of a letter.
        *cell = Sides::from_walls((digit & 0xF) + if digit > b'9' { 9 } else { 0 });
    }
    if is_hex && row.len() == cells.len() {
        return Ok(());
    }
    if let Some((at, stray)) = row.chars().enumerate().find(|(_, c)| !c.is_ascii_hexdigit()) {
        let stray = quoted(&stray.to_string());
        let message = format!("{stray} is not a hex digit; a row holds one digit, 0 to F, for each cell");
        return Err(malformed(at, message));
    }
    let message = format!(
        "this row has {} cells, and the first has {}; all rows must be equally long",
        row.len(),
        cells.len()
    );
    Err(malformed(row.len().min(cells.len()), message))
}

/// Reads the rows, and then the footer, which may hold the entry, the exit and a path.
pub(super) fn read(text: &str, _width: Option<usize>) -> Result<ParsedMaze, Problem> {
    let is_skipped = |line: &str| line.trim().is_empty() || is_comment(line.trim());
    let mut lines = (1..).zip(text.lines()).skip_while(|(_, line)| is_skipped(line));
    let rows = lines.clone().take_while(|(_, line)| !line.trim().is_empty() && !line.contains(','));
    let width = rows.clone().next().map_or(0, |(_, row)| row.trim().chars().count());
    let mut height = 0;
    let mut is_ragged = false;
    for (_, row) in rows {
        height += 1;
        is_ragged |= row.trim().len() != width;
    }
    // Ragged rows are sure to fail below, and are decoded only to find the first mistake. They all share one
    // row of cells, or one long row over many short ones would claim the memory for a huge grid.
    let mut parsed =
        if is_ragged { ParsedMaze::new(width.max(2), 1)? } else { ParsedMaze::new(width, height)? };
    for (y, (number, line)) in lines.by_ref().take(height).enumerate() {
        let row = &mut parsed.cells.row_mut(if is_ragged { 0 } else { y })[..width];
        decode_row(line.trim(), row, |at, message| {
            Problem::malformed_at(number, column_of(line.trim(), line) + at, message)
        })?;
    }
    for (number, line) in lines.filter(|(_, line)| !is_skipped(line)) {
        read_footer_line(&mut parsed, number, line)?;
    }
    Ok(parsed)
}

/// Splits a line of the footer, such as `Entry: 1,2  # x,y`. The label is in lower case, and may be empty.
fn label_and_value(line: &str) -> (String, &str) {
    let bare = line.split('#').next().unwrap_or(line);
    let (label, value) = bare.split_once([':', '=']).unwrap_or(("", bare));
    (label.to_lowercase(), value.trim())
}

/// Whether `c` may stand between the moves of a path, as in `['N', 'E']` or `N -> E`.
fn is_filler(c: char) -> bool {
    c.is_whitespace() || ",[]'\"->".contains(c)
}

/// Reads an endpoint or a part of the path into `parsed`. `number` is the number of the line.
fn read_footer_line(parsed: &mut ParsedMaze, number: usize, line: &str) -> Result<(), Problem> {
    let (label, value) = label_and_value(line);
    let malformed = |part: &str, message: &str| Problem::malformed_at(number, column_of(part, line), message);

    if let Some((x, y)) = number_pair(value).filter(|_| !label.contains("size")) {
        return add_endpoint(parsed, &label, x, y).map_err(|message| malformed(value, message));
    }

    let moves = || value.chars().filter(|&c| !is_filler(c));
    if value.len() < 32 && NO_PATH.contains(&moves().collect::<String>().to_lowercase().as_str()) {
        return Ok(());
    }

    let is_like_row = value.len() == parsed.size().width && is_all_hex(value);
    if let Some(path) = moves().map(Direction::from_letter).collect::<Option<Vec<_>>>() {
        match &mut parsed.path {
            Some(earlier) => earlier.extend(path),
            // `E` is both a move and a hex digit.
            None if parsed.entry.is_none() && is_like_row => return Err(malformed(value, ROW_AFTER_GAP)),
            None => parsed.path = Some(path),
        }
        return Ok(());
    }

    // The line is not understood. What is still missing from the maze shows what it was meant to be.
    if parsed.entry.is_none() && is_all_hex(value) {
        return Err(malformed(value, ROW_AFTER_GAP));
    }
    if parsed.exits.is_empty() {
        let message = format!("{} is not a cell; write the entry and then the exit as `x,y`", quoted(value));
        return Err(malformed(value, &message));
    }
    if parsed.path.is_none() && (label.is_empty() || label.contains("path")) {
        let is_stray = |c| !is_filler(c) && Direction::from_letter(c).is_none();
        let stray = value.matches(is_stray).next().unwrap_or(value);
        let message = format!("{} is not a move; a path holds only N, E, S and W", quoted(stray));
        return Err(malformed(stray, &message));
    }
    if label.is_empty() && is_like_row {
        return Err(malformed(value, "a second maze starts here; keep one maze in a file"));
    }
    let message = format!("line {number} is ignored: {}", quoted(line.trim()));
    parsed.notices.push(Notice::new(NoticeKind::Ignored, message));
    Ok(())
}

/// The first cell of the footer is the entry and the second is the exit, unless `label` says otherwise.
fn add_endpoint(parsed: &mut ParsedMaze, label: &str, x: i64, y: i64) -> Result<(), &'static str> {
    let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y)) else {
        return Err("coordinates start at 0, and can't be negative");
    };
    let is_called_exit = label.contains("exit") || label.contains("end");
    if parsed.entry.is_none() && !is_called_exit {
        parsed.entry = Some(Point { x, y });
    } else if parsed.exits.is_empty() {
        parsed.exits.push(Point { x, y });
    } else {
        return Err("this is a third cell; a hex file names one entry and one exit");
    }
    Ok(())
}
