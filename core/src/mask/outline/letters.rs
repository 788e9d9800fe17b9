//! Text as a shape, in a bold font.

use ttf_parser::{Face, OutlineBuilder};
use unicode_normalization::UnicodeNormalization;

use super::shape::{Shape, curve};
use crate::maze::Xy;
use crate::problem::{Problem, Result};
use crate::text::quoted;

const MOST_CHARACTERS: usize = 200;
/// The fewest corridors to an em. The thinnest strokes are then two corridors wide.
const LEAST_SCALE: f64 = 16.0;
/// The usual corridors to an em. The thinnest strokes are then four wide.
const USUAL_SCALE: f64 = 28.0;
/// The room between two letters, in ems. They stand close, so that their bridges are short, but never touch.
const GAP: f64 = 0.075;
/// The width of a space, in ems.
const SPACE: f64 = 0.2;
const LINE_HEIGHT: f64 = 1.05;

/// Collects the lines of glyphs, in ems.
struct GlyphLines {
    lines: Vec<Vec<Xy>>,
    /// Where the glyph's origin lies.
    origin: Xy,
    /// The font's own units to an em.
    em: f64,
    /// The last point that was drawn, from which a curve starts.
    at: Xy,
}

impl GlyphLines {
    fn place(&self, x: f32, y: f32) -> Xy {
        (self.origin.0 + f64::from(x) / self.em, self.origin.1 - f64::from(y) / self.em)
    }

    fn draw(&mut self, points: impl IntoIterator<Item = Xy>) {
        if let Some(line) = self.lines.last_mut() {
            line.extend(points);
            self.at = line[line.len() - 1];
        }
    }
}

impl OutlineBuilder for GlyphLines {
    fn move_to(&mut self, x: f32, y: f32) {
        self.lines.push(Vec::new());
        self.line_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw([self.place(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw(curve([self.at, self.place(x1, y1), self.place(x, y)]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw(curve([self.at, self.place(x1, y1), self.place(x2, y2), self.place(x, y)]));
    }

    fn close(&mut self) {}
}

/// The lines of `text`, each centred.
pub(super) fn shape(text: &str) -> Result<Shape, Problem> {
    if text.chars().count() > MOST_CHARACTERS {
        let message = format!("the text is past the limit of {MOST_CHARACTERS} characters");
        return Err(Problem::past_limit(message).remedy("shorten it"));
    }
    let face = Face::parse(dejavu::sans::bold(), 0).expect("the font is part of the program");
    let em = f64::from(face.units_per_em());
    let mut traced = GlyphLines { lines: Vec::new(), origin: (0.0, 0.0), em, at: (0.0, 0.0) };
    for (row, words) in text.lines().enumerate() {
        let first = traced.lines.len();
        let mut right = 0.0;
        for character in words.trim().nfc() {
            let glyph = face.glyph_index(character).ok_or_else(|| {
                let shown = quoted(&character.to_string());
                let number = u32::from(character);
                Problem::bad_value(format!("the font has no {shown} (U+{number:04X})"))
                    .remedy("use Latin, Greek or Cyrillic text, or a picture of it as the outline")
            })?;
            let Some(bounds) = face.glyph_bounding_box(glyph) else {
                right += SPACE;
                continue;
            };
            traced.origin = (right - f64::from(bounds.x_min) / em, row as f64 * LINE_HEIGHT);
            face.outline_glyph(glyph, &mut traced);
            right += f64::from(bounds.width()) / em + GAP;
        }
        for (x, _) in traced.lines[first..].iter_mut().flatten() {
            *x -= right / 2.0;
        }
    }
    if traced.lines.is_empty() {
        return Err(
            Problem::bad_value("the text is empty").remedy("write it after the colon, as in `text:Emma`")
        );
    }
    Ok(Shape::within(traced.lines, LEAST_SCALE, USUAL_SCALE))
}
