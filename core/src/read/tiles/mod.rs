//! Mazes in which each character, or each value of a matrix, is a whole tile of wall or floor.
//!
//! A text is read in these steps:
//!
//! 1. `layout` finds the rows of the map. It asks `spelling` how a row is cut into tiles, and `legend` what
//!    each tile means. A tile is known by one character, its glyph.
//! 2. `reading` turns the rows into a [`MarkedMap`], unless `second_map` finds that they are several maps.
//!    `margin` and `outside` decide which of the spaces round the walls are floor.
//! 3. `lattice` makes a maze of that. A map of 2w+1 by 2h+1 tiles is usually a lattice: w by h cells with
//!    walls between them, which users know as the format `blocks`. In any other map each tile is a cell.

mod lattice;
mod layout;
mod legend;
mod margin;
mod outside;
mod reading;
mod second_map;
mod spelling;
mod stretch;

use std::collections::HashSet;
use std::ops::Range;

#[cfg(feature = "formats")]
pub(crate) use self::lattice::is_cell_tile;
use self::layout::MapLayout;
use self::legend::Meaning;
pub(crate) use self::reading::MarkedMap;
use self::spelling::{Spelling, without_labels};
use super::hex;
use super::marks::{Marks, TileOffset};
use super::text_line::numbered_lines;
use crate::formats::InputFormat;
use crate::key;
use crate::maze::{FloorMap, ParsedMaze, Point, Size};
use crate::problem::{Notice, Problem, Remedy, Result};

/// Whether most of these first lines are rows of tiles.
pub(super) fn recognises(lines: &[&str]) -> bool {
    /// Only this many bytes of each line are looked at.
    const LONGEST_LINE: usize = 1 << 14;

    // An array that has a line for each value has no whole row among its first lines.
    if lines.iter().take(2).all(|line| *line == "[") && lines.len() > 2 {
        return true;
    }
    let starts: Vec<_> = lines.iter().map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)]).collect();
    let text = starts.join("\n");
    let text = without_labels(&text);
    let layout = MapLayout::find(&text, None);
    let glyphs =
        || layout.rows.iter().flat_map(|row| layout.spelling.tiles(row.text)).map(|(glyph, _)| glyph);
    let count = |meaning| glyphs().filter(|&glyph| layout.legend.meaning(glyph) == meaning).count();

    // A hex file with a typo in it must still be read as hex, so that the typo is pointed at. It shows by
    // its digits, or by a line that could be an endpoint.
    let is_like_endpoint =
        |line: &&str| line.matches(',').count() == 1 && line.len() < 24 && !line.contains("11");
    let is_hex = matches!(layout.spelling, Spelling::Characters { .. })
        && layout.legend.walls == "1"
        && (glyphs().any(|glyph| hex::HEX_ONLY_DIGITS.contains(glyph)) || lines.iter().any(is_like_endpoint));

    // A map has only a few marks, so any more of their letters count as unknown.
    let mark_letters = glyphs().filter(|&glyph| "SEGFAB".contains(glyph)).count();
    let strange = count(Meaning::Unknown) + mark_letters.saturating_sub(8);
    let is_mostly_known = 5 * strange <= glyphs().count();

    let rows = layout.rows.len();
    let has_only_rows = layout.left_out.is_empty();
    let has_enough_rows = rows > 4 || rows > 1 && rows >= layout.left_out.len();
    let has_marks = count(Meaning::Start) > 0 && count(Meaning::Goal) > 0;
    let looks_like_map =
        has_enough_rows && (count(Meaning::Wall) > 0 || has_only_rows) || has_marks && has_only_rows;
    layout.is_movingai || looks_like_map && !is_hex && is_mostly_known
}

/// A map, with how it was read from its text.
struct FoundMap<'a> {
    layout: MapLayout<'a>,
    marked: MarkedMap,
    notices: Vec<Notice>,
    is_lattice: bool,
}

/// Reads the map in `text`, as a lattice if it fits one. `from` and `walls` are as for [`read`].
fn find_map<'a>(
    text: &'a str,
    from: Option<InputFormat>,
    walls: Option<&str>,
) -> Result<FoundMap<'a>, Problem> {
    let layout = MapLayout::find(text, walls);
    if layout.rows.is_empty() {
        return Err(
            Problem::malformed_at(1, 1, "no line is a row of tiles").remedy(Remedy::set(key::WALL, "CHARS"))
        );
    }
    let doubt = layout.check_single(text)?;
    let (marked, notices) = layout.read()?;
    // A benchmark and a matrix of costs are addressed tile by tile, even if they happen to fit a lattice.
    let counts_tiles = layout.is_movingai || layout.legend.has_costs();
    let is_tiles = from == Some(InputFormat::Tiles) || counts_tiles && from.is_none();
    let mut found = FoundMap { layout, marked, notices, is_lattice: false };
    found = if is_tiles { found.with_outer_floor() } else { found.into_best_reading() };
    found.notices.extend(doubt);
    if from == Some(InputFormat::Blocks)
        && let Some((tile, why)) = found.marked.lattice_misfit()
    {
        let row = found.layout.rows[tile.y];
        return Err(Problem::malformed_at(row.number, found.layout.column(row, tile.x), why)
            .remedy(Remedy::set(key::FROM, "tiles")));
    }
    Ok(found)
}

impl FoundMap<'_> {
    /// Makes a lattice of the map if it fits one in any way, and else leaves it tiles.
    fn into_best_reading(mut self) -> Self {
        if self.marked.lattice_misfit().is_none() {
            return Self { is_lattice: true, ..self };
        }
        if let Some(lattice) = self.tidier_lattice() {
            return lattice;
        }
        if !self.marked.wall_up_outside() {
            return self.with_outer_floor();
        }
        let whole = self.with_whole_grid();
        Self { is_lattice: whole.marked.lattice_misfit().is_none(), ..whole }
    }

    /// A lattice is often drawn with two characters for a block, or has a stray empty line.
    fn tidier_lattice(&self) -> Option<Self> {
        let mut layout = self.layout.clone();
        layout.rows.retain(|row| !row.text.is_empty());
        let had_empty_lines = layout.rows.len() < self.layout.rows.len();
        let is_halved = layout.try_double_width();
        if !is_halved && !had_empty_lines {
            return None;
        }
        let (marked, mut notices) =
            layout.read().ok().filter(|(marked, _)| marked.lattice_misfit().is_none())?;
        if had_empty_lines {
            let message = "its empty lines are taken for no rows";
            notices.push(Notice::guess(message, Remedy::set(key::FROM, "tiles")));
        }
        Some(Self { layout, marked, notices, is_lattice: true })
    }
}

/// Reads a maze. `from` may insist on tiles or on blocks, and `walls` are the characters that the user
/// says are walls.
pub(super) fn read(
    text: &str,
    from: Option<InputFormat>,
    walls: Option<&str>,
) -> Result<ParsedMaze, Problem> {
    let plain = without_labels(text);
    let FoundMap { layout, marked, mut notices, is_lattice } = find_map(&plain, from, walls)?;
    if walls.is_none() && layout.legend.walls == "1" && has_open_border(&marked.map) {
        notices.push(Notice::guess("`1` is taken for wall, and `0` for floor", Remedy::set(key::WALL, "0")));
    }
    let has_ones =
        || layout.rows.iter().any(|row| layout.spelling.tiles(row.text).any(|(glyph, _)| glyph == '1'));
    if walls.is_none() && layout.legend.has_costs() && (has_open_border(&marked.map) || has_ones()) {
        let message = "`-1` is taken for wall, and every other value for floor";
        notices.push(Notice::guess(message, Remedy::set(key::WALL, "CHARS")));
    }
    let marks = find_labels(text, &plain, &layout);
    let mut parsed = if is_lattice { marked.into_lattice(marks)? } else { marked.into_tiles(marks) };
    parsed.notices.splice(..0, notices);
    Ok(parsed)
}

/// Finds each `IN` and `OUT` in `text`. `plain` is the same text without them, and `layout` is that of
/// `plain`.
fn find_labels(text: &str, plain: &str, layout: &MapLayout) -> Marks {
    let mut marks = Marks::default();
    let Spelling::Characters { margin, pitch } = layout.spelling else { return marks };
    for (line, plain_line) in numbered_lines(text).zip(plain.lines()) {
        if line.text == plain_line {
            continue;
        }
        let y = line.row_among(&layout.rows);
        // A wall may be a letter or a digit, which would run into the label as one word.
        let chars: Vec<_> =
            line.text.chars().map(|c| if layout.legend.walls.contains(c) { ' ' } else { c }).collect();
        marks.note_labels(&chars, |column| {
            let x = (column.cast_signed() - margin.cast_signed()) / pitch.cast_signed();
            TileOffset { x, y }
        });
    }
    marks
}

/// Whether more of the border is floor than wall, which may mean that the two are swapped.
fn has_open_border(map: &FloorMap) -> bool {
    let Size { width, height } = map.size();
    let sides = (0..height).flat_map(|y| [map.row(y)[0], map.row(y)[width - 1]]);
    let border = sides.chain([0, height - 1].into_iter().flat_map(|y| map.row(y).iter().copied()));
    border.filter(|&is_floor| is_floor).count() > width + height
}

/// Where in a text to write the mark for one tile of a path.
pub(super) struct PathSlot {
    /// The bytes that give way to the mark.
    pub replaced: Range<usize>,
    /// How many spaces to put before the mark, as the tile may lie past the end of a trimmed row.
    pub padding: usize,
}

/// Finds where `tiles` are spelled in `text`, in the order of the text. The start and the goal are left out,
/// so that they keep their own marks.
pub(super) fn slots_for_path(
    text: &str,
    from: Option<InputFormat>,
    walls: Option<&str>,
    tiles: &[Point],
) -> Result<Vec<PathSlot>, Problem> {
    let plain = without_labels(text);
    let FoundMap { layout, .. } = find_map(&plain, from, walls)?;
    let tiles: HashSet<_> = tiles.iter().copied().collect();
    let mut slots = Vec::new();
    // Labels were replaced byte for byte, so an offset in `plain` is the same offset in `text`.
    let offset = |piece: &str| piece.as_ptr().addr() - plain.as_ptr().addr();
    let width = tiles.iter().map(|tile| tile.x + 1).max().unwrap_or(0);
    for (y, row) in layout.rows.iter().enumerate() {
        let mut len = 0;
        for (glyph, piece) in layout.spelling.tiles(row.text) {
            if tiles.contains(&Point { x: len, y })
                && !matches!(layout.legend.meaning(glyph), Meaning::Start | Meaning::Goal)
            {
                slots.push(PathSlot { replaced: offset(piece)..offset(piece) + piece.len(), padding: 0 });
            }
            len += 1;
        }

        // The path may also cover floor that lies after the last visible character of the row.
        let Spelling::Characters { margin, pitch } = layout.spelling else { continue };
        let visible = row.text.trim_end();
        let mut column = visible.chars().count();
        let mut at = offset(visible) + visible.len();
        let end = offset(row.text) + row.text.len();
        for x in (len..width).filter(|&x| tiles.contains(&Point { x, y })) {
            let padding = margin + x * pitch - column;
            // The padding and the mark take the place of any spaces that the row still has.
            let used = plain[at..end].bytes().take(padding + 1).take_while(|&byte| byte == b' ').count();
            slots.push(PathSlot { replaced: at..at + used, padding });
            column += padding + 1;
            at += used;
        }
    }
    Ok(slots)
}
