//! Text as a shape, in a bold font.

mod row;
mod ties;
mod tracing;
mod welds;

use unicode_normalization::UnicodeNormalization;

use self::row::{Row, Spacing};
use self::ties::ties;
use self::welds::has_weld;
use super::Role;
use super::shape::Shape;
use crate::mask::bridges::Bridging;
use crate::problem::{Problem, Result};
use crate::text::quoted;
use crate::text::shaping::{Ligatures, Shaper};

const MOST_CHARACTERS: usize = 200;
/// The fewest corridors to an em. The thinnest strokes are then two corridors wide.
const LEAST_SCALE: f64 = 16.0;
/// The fewest at which the ties of wide letters hang clear of them.
const CLEAR_SCALE: f64 = 21.0;
/// The usual corridors to an em. The thinnest strokes are then four wide.
const USUAL_SCALE: f64 = 28.0;
/// Hebrew and Arabic tell letters apart by small gaps and dots, so they take this many times the corridors.
const RIGHT_TO_LEFT_DETAIL: f64 = 1.5;

/// The lines of `text`, each centred.
pub(super) fn shape(text: &str, role: Role) -> Result<Shape, Problem> {
    if text.chars().count() > MOST_CHARACTERS {
        let message = format!("the text is past the limit of {MOST_CHARACTERS} characters");
        return Err(Problem::past_limit(message).remedy("shorten it"));
    }
    let lines: Vec<String> = text.lines().map(|line| line.trim().nfc().collect()).collect();
    let shaper = Shaper::new(vec![dejavu::sans::bold().into()], Ligatures::Required);
    if let Some(letter) = lines.iter().find_map(|line| shaper.missing_letter(line)) {
        return Err(missing(letter));
    }
    let rows = |spacing| -> Vec<Row> {
        lines.iter().enumerate().map(|(number, line)| Row::set(&shaper, line, number, spacing)).collect()
    };
    let close_rows = rows(Spacing::CLOSE);
    if close_rows.iter().all(|row| row.pieces.is_empty()) {
        return Err(
            Problem::bad_value("the text is empty").remedy("write it after the colon, as in `text:Emma`")
        );
    }
    let close = shape_of(&close_rows);
    // A seed keeps its maze, so only text that would be garbled otherwise is set wide.
    let needs_room = lines.iter().any(|line| has_weld(line) || is_rearranged(&shaper, line));
    if role == Role::Shading || !needs_room {
        return Ok(close);
    }
    let wide_rows = rows(Spacing::WIDE);
    let mut wide = shape_of(&wide_rows);
    wide.clear_scale = CLEAR_SCALE;
    if lines.iter().any(|line| shaper.line(line).glyphs.iter().any(|glyph| glyph.is_right_to_left)) {
        wide.clear_scale *= RIGHT_TO_LEFT_DETAIL;
        wide.usual_scale *= RIGHT_TO_LEFT_DETAIL;
    }
    wide.tie(wide_rows.iter().flat_map(ties).collect());
    wide.bridging = Bridging::Midway;
    // Any grid that would hold the close letters is still taken.
    wide.least_scale *= (close.size.0 / wide.size.0).min(close.size.1 / wide.size.1);
    Ok(wide)
}

fn missing(letter: char) -> Problem {
    let shown = quoted(&letter.to_string());
    let number = u32::from(letter);
    Problem::bad_value(format!("the font has no {shown} (U+{number:04X}), and outlines take no other font"))
        .remedy("use Latin, Greek, Cyrillic, Hebrew or Arabic text, or a picture of it as the outline")
}

/// Whether `line` shows as anything but a glyph for each of its letters, from left to right.
fn is_rearranged(shaper: &Shaper, line: &str) -> bool {
    let face = shaper.face(0);
    let has_ink = |&glyph: &_| face.glyph_bounding_box(glyph).is_some();
    let typed = line.chars().filter_map(|letter| face.glyph_index(letter)).filter(has_ink);
    !shaper.line(line).glyphs.iter().map(|glyph| glyph.id).filter(has_ink).eq(typed)
}

fn shape_of(rows: &[Row]) -> Shape {
    let edges = rows.iter().flat_map(|row| &row.pieces).flatten().cloned().collect();
    Shape::within(edges, LEAST_SCALE, USUAL_SCALE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shaping_leaves_european_letters_as_they_are() {
        let shaper = Shaper::new(vec![dejavu::sans::bold().into()], Ligatures::Required);
        let blocks = ('!'..'\u{250}').chain('\u{386}'..'\u{483}').chain('\u{1E00}'..'\u{1EFA}');
        let letters: String = blocks.filter(|letter| letter.is_alphanumeric()).nfc().collect();
        assert!(!is_rearranged(&shaper, &format!("{letters} office flat (1/2) I❤\u{FE0F}U")));
    }
}
