//! Mazes in which each character, or each value of a matrix, is a whole tile of wall or floor.

mod lattice;
mod layout;
mod legend;
mod outside;
mod reading;
mod spelling;

use std::collections::HashSet;
use std::ops::Range;

use self::layout::Layout;
use self::legend::Meaning;
pub(crate) use self::reading::MarkedMap;
use self::spelling::{Spelling, without_labels};
use super::hex;
use super::marks::Marks;
use crate::formats::InputFormat;
use crate::key;
use crate::maze::{ParsedMaze, Point, Size};
use crate::problem::{Notice, Problem, Remedy, Result};

/// Whether most of these first lines are rows of tiles.
pub(super) fn recognises(lines: &[&str]) -> bool {
    let text =
        lines.iter().map(|line| &line[..line.floor_char_boundary(1 << 14)]).collect::<Vec<_>>().join("\n");
    // An array that has a line for each value has no whole row among its first lines.
    if lines.iter().take(2).all(|line| *line == "[") && lines.len() > 2 {
        return true;
    }
    let text = without_labels(&text);
    let layout = Layout::find(&text, None);
    let glyphs =
        || layout.rows.iter().flat_map(|row| layout.spelling.tiles(row.text)).map(|(glyph, _)| glyph);
    let count = |meaning| glyphs().filter(|&glyph| layout.legend.meaning(glyph) == meaning).count();
    let has_marks = count(Meaning::Start) > 0 && count(Meaning::Goal) > 0;
    // A hex file with a slip in it is still hex, so that the slip is pointed at.
    let is_hex = matches!(layout.spelling, Spelling::Characters { .. })
        && layout.legend.walls == "1"
        && (glyphs().any(|glyph| hex::NO_TILES.contains(glyph))
            || lines
                .iter()
                .any(|line| line.matches(',').count() == 1 && line.len() < 24 && !line.contains("11")));
    let strange = count(Meaning::Unknown)
        + glyphs().filter(|&glyph| "SEGFAB".contains(glyph)).count().saturating_sub(8);
    let rows = layout.rows.len();
    let is_all = layout.left_out.is_empty();
    let has_rows = rows > 4 || rows > 1 && rows >= layout.left_out.len();
    let looks_like_map = has_rows && (count(Meaning::Wall) > 0 || is_all) || has_marks && is_all;
    layout.is_movingai || looks_like_map && !is_hex && 5 * strange <= glyphs().count()
}

/// The layout, its tiles, and whether they are read as a lattice.
fn find<'a>(
    text: &'a str,
    from: Option<InputFormat>,
    walls: Option<&str>,
) -> Result<(Layout<'a>, MarkedMap, Vec<Notice>, bool), Problem> {
    let layout = Layout::find(text, walls);
    if layout.rows.is_empty() {
        return Err(
            Problem::malformed_at(1, 1, "no line is a row of tiles").remedy(Remedy::set(key::WALL, "CHARS"))
        );
    }
    let (mut marked, notices) = layout.read()?;
    if from == Some(InputFormat::Tiles) || layout.is_movingai && from.is_none() {
        return Ok((layout, marked, notices, false));
    }
    marked.shut_out();
    let Some((tile, why)) = marked.misfit() else { return Ok((layout, marked, notices, true)) };

    // A lattice is often drawn with two characters for a block, or has a stray empty line.
    let mut other = Layout::find(text, walls);
    other.rows.retain(|row| !row.text.is_empty());
    if (other.halve() || other.rows.len() < layout.rows.len())
        && let Ok((marked, mut notices)) = other.read()
        && marked.misfit().is_none()
    {
        if other.rows.len() < layout.rows.len() {
            notices.push(Notice::guess(
                "its empty lines are taken for no rows",
                Remedy::set(key::FROM, "tiles"),
            ));
        }
        return Ok((other, marked, notices, true));
    }
    if from == Some(InputFormat::Blocks) {
        let row = layout.rows[tile.y];
        return Err(Problem::malformed_at(row.number, layout.column(row, tile.x), why)
            .remedy(Remedy::set(key::FROM, "tiles")));
    }
    Ok((layout, marked, notices, false))
}

/// `from` may insist on tiles or on blocks, and `walls` are the user's own.
pub(super) fn read(
    text: &str,
    from: Option<InputFormat>,
    walls: Option<&str>,
) -> Result<ParsedMaze, Problem> {
    let plain = without_labels(text);
    let (layout, marked, mut notices, is_lattice) = find(&plain, from, walls)?;
    if walls.is_none() && layout.legend.walls == "1" && has_open_border(&marked) {
        notices.push(Notice::guess("`1` is taken for wall, and `0` for floor", Remedy::set(key::WALL, "0")));
    }
    let mut marks = Marks::default();
    if let Spelling::Characters { margin, pitch } = layout.spelling {
        let labelled = (1..).zip(text.lines()).zip(plain.lines()).filter(|((_, line), plain)| line != plain);
        for ((number, line), _) in labelled {
            let y = layout.rows.partition_point(|row| row.number < number).cast_signed()
                - isize::from(number < layout.rows[0].number);
            let line: Vec<_> =
                line.chars().map(|c| if layout.legend.walls.contains(c) { ' ' } else { c }).collect();
            marks.beside(&line, |column| {
                ((column.cast_signed() - margin.cast_signed()) / pitch.cast_signed(), y)
            });
        }
    }
    let mut parsed = if is_lattice { marked.into_lattice(marks)? } else { marked.into_tiles(marks) };
    parsed.notices.splice(..0, notices);
    Ok(parsed)
}

/// Whether more of the border is floor than wall, which may mean that the two are swapped.
fn has_open_border(MarkedMap { map, .. }: &MarkedMap) -> bool {
    let Size { width, height } = map.size();
    let sides = (0..height).flat_map(|y| [map.row(y)[0], map.row(y)[width - 1]]);
    let border = sides.chain([0, height - 1].into_iter().flat_map(|y| map.row(y).iter().copied()));
    border.filter(|&is_floor| is_floor).count() > width + height
}

/// Where in `text` these tiles are spelled, in order, but for the marks. Each comes with how many
/// spaces must be put before it, as a row may have been trimmed.
pub(super) fn places(
    text: &str,
    from: Option<InputFormat>,
    walls: Option<&str>,
    tiles: &[Point],
) -> Result<Vec<(Range<usize>, usize)>, Problem> {
    let plain = without_labels(text);
    let (layout, ..) = find(&plain, from, walls)?;
    let tiles: HashSet<_> = tiles.iter().copied().collect();
    let mut places = Vec::new();
    let offset = |piece: &str| piece.as_ptr().addr() - plain.as_ptr().addr();
    let width = tiles.iter().map(|tile| tile.x + 1).max().unwrap_or(0);
    for (y, row) in layout.rows.iter().enumerate() {
        let mut len = 0;
        for (glyph, piece) in layout.spelling.tiles(row.text) {
            if tiles.contains(&Point { x: len, y })
                && !matches!(layout.legend.meaning(glyph), Meaning::Start | Meaning::Goal)
            {
                places.push((offset(piece)..offset(piece) + piece.len(), 0));
            }
            len += 1;
        }
        let Spelling::Characters { margin, pitch } = layout.spelling else { continue };
        let kept = row.text.trim_end();
        let mut column = kept.chars().count();
        let mut at = offset(kept) + kept.len();
        let end = offset(row.text) + row.text.len();
        for x in (len..width).filter(|&x| tiles.contains(&Point { x, y })) {
            let spaces = margin + x * pitch - column;
            // The spaces that the row still has are used up first.
            let used = plain[at..end].bytes().take(spaces + 1).take_while(|&byte| byte == b' ').count();
            places.push((at..at + used, spaces));
            (column, at) = (column + spaces + 1, at + used);
        }
    }
    Ok(places)
}
