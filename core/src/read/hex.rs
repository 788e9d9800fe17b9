//! Hex files, as other programs write them.

use super::column_of;
use crate::maze::{Direction, ParsedMaze, Point, Sides};
use crate::problem::{Notice, NoticeKind, Problem, Result};
use crate::text::{pair, quoted};

const NO_PATH: [&str; 7] = ["none", "null", "", "nopath", "nosolution", "nopathfound", "unsolvable"];
/// The digits that mean nothing in a matrix of tiles. Any sound maze that has a 0 or a 1 has one of these.
pub(super) const NO_TILES: &str = "456789CDcd";

fn is_comment(line: &str) -> bool {
    line.starts_with('#')
}

/// Whether these lines are hex with no slip, and no map of tiles. Some digits are marks in a map, so
/// a small maze may pass for either.
pub(super) fn is_certain(lines: &[&str]) -> bool {
    let rest = &lines[lines.iter().take_while(|line| is_comment(line)).count()..];
    let is_row = |line: &&&str| line.len() == rest[0].len() && line.bytes().all(|c| c.is_ascii_hexdigit());
    let (rows, footer) = rest.split_at(rest.iter().take_while(is_row).count());
    let has_any = |digits: &str| rows.iter().any(|row| row.contains(|c| digits.contains(c)));
    // The rows of a map of `#` pass for comments, and a number or a mark beside them for a row.
    let drawn = |lines: &[&str]| {
        let is_written = |c: char| c.is_lowercase() || c.is_numeric();
        lines.iter().filter(|line| is_comment(line) && !line.contains(is_written)).count()
    };
    match footer.iter().find(|line| !is_comment(line)).map(|line| labelled(line).1) {
        _ if rows.is_empty() => false,
        Some(value) if pair(value).is_some() => drawn(footer) < 2,
        Some(value) if !value.chars().all(|c| "NESW".contains(c)) => false,
        _ => drawn(lines) == 0 && (has_any(NO_TILES) || !has_any("01")),
    }
}

/// A row with a slip or two in it still counts, so that the slip is pointed at.
pub(super) fn recognises(lines: &[&str]) -> bool {
    let digits = |line: &str| line.bytes().filter(u8::is_ascii_hexdigit).count();
    lines
        .iter()
        .filter(|line| !is_comment(line))
        .take(2)
        .any(|line| !line.contains(['=', ',']) && 4 * digits(line) >= 3 * line.replace(' ', "").len())
}

/// Writes the passages of a row of digits into `cells`. `malformed` is told where the first bad digit is.
pub(super) fn decode_row(
    row: &str,
    cells: &mut [Sides],
    malformed: impl Fn(usize, String) -> Problem,
) -> Result<(), Problem> {
    let mut is_hex = true;
    for (cell, digit) in cells.iter_mut().zip(row.bytes()) {
        is_hex &= digit.is_ascii_hexdigit();
        *cell = Sides::from_walls((digit & 0xF) + if digit > b'9' { 9 } else { 0 });
    }
    if is_hex && row.len() == cells.len() {
        return Ok(());
    }
    Err(match row.chars().enumerate().find(|(_, c)| !c.is_ascii_hexdigit()) {
        Some((at, stray)) => malformed(
            at,
            format!(
                "{} is not a hex digit; a row holds one digit, 0 to F, for each cell",
                quoted(&stray.to_string())
            ),
        ),
        None => malformed(
            row.len().min(cells.len()),
            format!(
                "this row has {} cells, and the first has {}; all rows must be equally long",
                row.len(),
                cells.len()
            ),
        ),
    })
}

pub(super) fn read(text: &str, _: Option<usize>) -> Result<ParsedMaze, Problem> {
    let mut lines =
        (1..).zip(text.lines()).skip_while(|(_, line)| line.trim().is_empty() || is_comment(line.trim()));
    let rows = lines.clone().take_while(|(_, line)| !line.trim().is_empty() && !line.contains(','));
    let width = rows.clone().next().map_or(0, |(_, row)| row.trim().chars().count());
    // The size is checked first, or one long row over many short ones would claim a huge grid.
    let (height, has_misfit) =
        rows.fold((0, false), |(height, any), (_, row)| (height + 1, any || row.trim().len() != width));
    let mut parsed =
        ParsedMaze::new(width.max(if has_misfit { 2 } else { 0 }), if has_misfit { 1 } else { height })?;
    for (y, (number, line)) in lines.by_ref().take(height).enumerate() {
        let row = &mut parsed.cells.row_mut(if has_misfit { 0 } else { y })[..width];
        decode_row(line.trim(), row, |at, message| {
            Problem::malformed_at(number, column_of(line.trim(), line) + at, message)
        })?;
    }
    for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty() && !is_comment(line.trim())) {
        read_footer_line(&mut parsed, number, line)?;
    }
    Ok(parsed)
}

/// The label, if any, and the value of a line of the footer, such as `Entry: 1,2  # x,y`.
fn labelled(line: &str) -> (String, &str) {
    let bare = line.split('#').next().unwrap_or(line);
    let (label, value) = bare.split_once([':', '=']).unwrap_or(("", bare));
    (label.to_lowercase(), value.trim())
}

fn read_footer_line(parsed: &mut ParsedMaze, number: usize, line: &str) -> Result<(), Problem> {
    let (label, value) = labelled(line);
    let malformed =
        |part: &str, message: String| Err(Problem::malformed_at(number, column_of(part, line), message));
    let is_filler = |c: char| c.is_whitespace() || ",[]'\"->".contains(c);
    let moves = value.split(is_filler);

    if let Some((x, y)) = pair(value).filter(|_| !label.contains("size")) {
        let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y)) else {
            return malformed(value, "coordinates start at 0, and can't be negative".into());
        };
        match (parsed.entry, parsed.exits.first()) {
            (None, _) if !label.contains("exit") && !label.contains("end") => {
                parsed.entry = Some(Point { x, y });
            }
            (_, None) => parsed.exits.push(Point { x, y }),
            _ => {
                return malformed(
                    value,
                    "this is a third cell; a hex file names one entry and one exit".into(),
                );
            }
        }
    } else if value.len() < 32 && NO_PATH.contains(&moves.clone().collect::<String>().to_lowercase().as_str())
    {
    } else if let Some(path) =
        moves.clone().flat_map(str::chars).map(Direction::from_letter).collect::<Option<Vec<_>>>()
    {
        let width = parsed.size().width;
        match &mut parsed.path {
            Some(earlier) => earlier.extend(path),
            None if parsed.entry.is_none()
                && value.len() == width
                && value.bytes().all(|digit| digit.is_ascii_hexdigit()) =>
            {
                return malformed(value, AFTER_GAP.into());
            }
            None => parsed.path = Some(path),
        }
    } else if parsed.entry.is_none() && value.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return malformed(value, AFTER_GAP.into());
    } else if parsed.exits.is_empty() {
        return malformed(
            value,
            format!("{} is not a cell; write the entry and then the exit as `x,y`", quoted(value)),
        );
    } else if parsed.path.is_none() && (label.is_empty() || label.contains("path")) {
        let stray =
            value.matches(|c| !is_filler(c) && Direction::from_letter(c).is_none()).next().unwrap_or(value);
        return malformed(stray, format!("{} is not a move; a path holds only N, E, S and W", quoted(stray)));
    } else if label.is_empty()
        && value.len() == parsed.size().width
        && value.bytes().all(|digit| digit.is_ascii_hexdigit())
    {
        return malformed(value, "a second maze starts here; keep one maze in a file".into());
    } else {
        parsed.notices.push(Notice::new(
            NoticeKind::Ignored,
            format!("line {number} is ignored: {}", quoted(line.trim())),
        ));
    }
    Ok(())
}

const AFTER_GAP: &str = "a row follows the empty line that ends the grid; remove empty lines between rows";
